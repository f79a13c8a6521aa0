package hotel

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/store"
)

// DayRates is an account's own exchange rates of one day.
type DayRates struct {
	Date  chrono.Date                   `json:"date"`
	Rates map[money.Currency]money.Rate `json:"rates" doc:"Units for one euro, by currency."`
}

type rateRow struct {
	money.RateKey
	rate money.Rate
}

func (r *rateRow) columns() []any { return []any{&r.Currency, &r.Day, &r.rate} }

// OwnRates pages through the account's rates, a day an item, newest first. The cursor is the page's first day.
func (s *Service) OwnRates(ctx context.Context, actor account.Actor, page store.Page) (list store.List[DayRates], err error) {
	if err := actor.Require(account.Member); err != nil {
		return list, err
	}
	newest := chrono.Date(math.MaxInt32)
	if page.Cursor != "" {
		if newest, err = chrono.ParseDate(page.Cursor); err != nil {
			return list, fault.Field("cursor", "is not one that this list gave out")
		}
	}
	rows, err := store.All(ctx, s.DB, store.Unscoped, (*rateRow).columns, `
		SELECT currency, day, rate FROM own_rates WHERE account_id = $1 AND day IN (
			SELECT DISTINCT day FROM own_rates WHERE account_id = $1 AND day <= $2 ORDER BY day DESC LIMIT $3)
		ORDER BY day DESC`, actor.Account, newest, page.Size()+1)
	for _, row := range rows {
		if len(list.Items) == 0 || list.Items[len(list.Items)-1].Date != row.Day {
			if len(list.Items) == page.Size() {
				list.Next = new(row.Day.String())
				break
			}
			list.Items = append(list.Items, DayRates{row.Day, map[money.Currency]money.Rate{}})
		}
		list.Items[len(list.Items)-1].Rates[row.Currency] = row.rate
	}
	return list, err
}

// SaveOwnRates validates an account's rates of one day and stores them in place of that day's earlier ones.
func SaveOwnRates(ctx context.Context, tx *store.Tx, accountID ident.ID, day DayRates) error {
	var batch store.Batch
	for _, currency := range slices.Sorted(maps.Keys(day.Rates)) {
		if !currency.Valid() || currency == money.EUR {
			return fault.Field("rates", "%.20q is not the ISO 4217 code of a currency other than the euro", currency)
		}
		if _, err := money.ParseRate(string(day.Rates[currency])); err != nil {
			return fault.Field("rates."+string(currency), "%v", err)
		}
		batch.Add(accountID, day.Date, currency, day.Rates[currency])
	}
	if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM own_rates WHERE account_id = $1 AND day = $2`, accountID, day.Date); err != nil {
		return err
	}
	return tx.ExecBatch(ctx, `INSERT INTO own_rates (account_id, day, currency, rate) VALUES ($1, $2, $3, $4)
		ON CONFLICT (account_id, day, currency) DO UPDATE SET rate = excluded.rate`, batch)
}

// RateNeeds is the currencies and days that some prices must be converted from and on.
type RateNeeds struct {
	Currencies  []money.Currency
	First, Last chrono.Date
}

// Add notes a price.
func (n *RateNeeds) Add(currency money.Currency, day chrono.Date) {
	if n.First == 0 || day < n.First {
		n.First = day
	}
	n.Last = max(n.Last, day)
	if currency != money.EUR && currency != "" && !slices.Contains(n.Currencies, currency) {
		n.Currencies = append(n.Currencies, currency)
	}
}

// LoadRates reads the rates that could serve the needs.
func LoadRates(ctx context.Context, q store.Querier, accountID ident.ID, needs RateNeeds) (money.Rates, error) {
	rates := money.Rates{Own: map[money.RateKey]money.Rate{}, Published: map[money.RateKey]money.Rate{}}
	load := func(into map[money.RateKey]money.Rate, query string, args ...any) error {
		rows, err := store.All(ctx, q, store.Unscoped, (*rateRow).columns, query, args...)
		for _, row := range rows {
			into[row.RateKey] = row.rate
		}
		return err
	}
	const wanted = ` WHERE currency = $1 AND day BETWEEN $2 AND $3`
	for _, currency := range needs.Currencies {
		first := needs.First - money.RateDays
		if err := load(rates.Own, `SELECT currency, day, rate FROM own_rates`+wanted+` AND account_id = $4`, currency, first, needs.Last, accountID); err != nil {
			return rates, err
		}
		if err := load(rates.Published, `SELECT currency, day, rate FROM published_rates`+wanted, currency, first, needs.Last); err != nil {
			return rates, err
		}
	}
	return rates, nil
}
