package exchange

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/store"
)

// DayRates is an account's own exchange rates of one day.
type DayRates struct {
	Date  chrono.Date                   `json:"date"`
	Rates map[money.Currency]money.Rate `json:"rates" doc:"Units for one euro, by currency."`
}

func (d DayRates) currencies() []money.Currency { return slices.Sorted(maps.Keys(d.Rates)) }

func (d DayRates) validate() error {
	for _, currency := range d.currencies() {
		if !currency.Valid() || currency == money.EUR {
			return fault.Field("rates", "%.20q is not the ISO 4217 code of a currency other than the euro", currency)
		}
		if _, err := money.ParseRate(string(d.Rates[currency])); err != nil {
			return fault.Field("rates."+string(currency), "%v", err)
		}
	}
	return nil
}

// inWords is the rates as the audit log shows them.
func (d DayRates) inWords() string {
	if len(d.Rates) == 0 {
		return "removed"
	}

	var rates []string
	for _, currency := range d.currencies() {
		rates = append(rates, fmt.Sprintf("%s %s", d.Rates[currency], currency))
	}
	return strings.Join(rates, ", ") + " for one euro"
}

// OwnRates pages through the account's rates, a day an item, newest first. The cursor is the page's first day.
func (s *Service) OwnRates(ctx context.Context, actor account.Actor, page store.Page) (store.List[DayRates], error) {
	var list store.List[DayRates]
	if err := actor.Require(account.Viewer); err != nil {
		return list, err
	}

	newest := chrono.LastDate
	if page.Cursor != "" {
		day, err := chrono.ParseDate(page.Cursor)
		if err != nil {
			return list, fault.Field("cursor", "is not one that this list gave out")
		}
		newest = day
	}

	// One day more than the page holds tells whether there is a next page.
	rows, err := store.All(ctx, s.DB, actor.Scope(), (*rateRow).columns, `
		SELECT currency, day, rate FROM own_rates
		WHERE account_id = $account AND day IN (
			SELECT DISTINCT day FROM own_rates
			WHERE account_id = $account AND day <= $1
			ORDER BY day DESC LIMIT $2)
		ORDER BY day DESC`,
		newest, page.Size()+1)
	if err != nil {
		return list, fmt.Errorf("listing the account's exchange rates: %w", err)
	}

	list.Items = groupByDay(rows)
	if len(list.Items) > page.Size() {
		list.Next = new(list.Items[page.Size()].Date.String())
		list.Items = list.Items[:page.Size()]
	}
	return list, nil
}

// groupByDay takes rows that are sorted by day.
func groupByDay(rows []rateRow) []DayRates {
	var days []DayRates
	for _, row := range rows {
		if len(days) == 0 || days[len(days)-1].Date != row.Day {
			days = append(days, DayRates{Date: row.Day, Rates: map[money.Currency]money.Rate{}})
		}
		days[len(days)-1].Rates[row.Currency] = row.rate
	}
	return days
}

// OwnRatesOn reads the account's rates of one day, which may be none.
func (s *Service) OwnRatesOn(ctx context.Context, actor account.Actor, date chrono.Date) (DayRates, error) {
	list, err := s.OwnRates(ctx, actor, store.Page{Limit: 1, Cursor: date.String()})
	if err != nil {
		return DayRates{}, err
	}
	if len(list.Items) == 0 || list.Items[0].Date != date {
		return DayRates{Date: date, Rates: map[money.Currency]money.Rate{}}, nil
	}
	return list.Items[0], nil
}

// SaveOwnRates stores an account's rates of one day in place of that day's earlier ones. It compares nothing
// again: users change rates through the monitor.
func (s *Service) SaveOwnRates(ctx context.Context, tx *store.Tx, actor account.Actor, day DayRates) error {
	if err := actor.RequireAllHotels(account.Member); err != nil {
		return err
	}
	if err := day.validate(); err != nil {
		return err
	}

	var batch store.Batch
	for _, currency := range day.currencies() {
		batch.Add(actor.Account, day.Date, currency, day.Rates[currency])
	}

	removed, err := tx.Exec(ctx, actor.Scope(),
		`DELETE FROM own_rates WHERE account_id = $account AND day = $1`, day.Date)
	if err != nil {
		return fmt.Errorf("removing a day's exchange rates: %w", err)
	}
	if removed == 0 && len(batch) == 0 {
		return nil
	}

	err = tx.ExecBatch(ctx, `
		INSERT INTO own_rates (account_id, day, currency, rate) VALUES ($1, $2, $3, $4)
		ON CONFLICT (account_id, day, currency) DO UPDATE SET rate = excluded.rate`,
		batch)
	if err != nil {
		return fmt.Errorf("storing a day's exchange rates: %w", err)
	}
	return actor.Audit(ctx, tx, s.Now(), "exchange_rates.changed", "%s: %s", day.Date, day.inWords())
}
