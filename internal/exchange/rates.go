// Package exchange keeps exchange rates: an account's own, those that central banks publish, and the list of
// those that a check needed and could not get.
package exchange

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations on exchange rates.
type Service struct {
	DB      *store.DB
	Network *source.Network
	Now     chrono.Clock
	Log     *slog.Logger

	// Offline says that no publisher of rates can be reached, so that only the account's own are used.
	Offline bool

	fetches recentFetches
}

// Needs is the currencies that some prices are in, and the first and last day on which they were read.
type Needs struct {
	Currencies  []money.Currency
	First, Last chrono.Date
}

// Add notes a price.
func (n *Needs) Add(currency money.Currency, day chrono.Date) {
	if n.First == 0 || day < n.First {
		n.First = day
	}
	n.Last = max(n.Last, day)

	// Rates are given against the euro, and a sold-out offer has no currency.
	if currency == money.EUR || currency == "" {
		return
	}
	if !slices.Contains(n.Currencies, currency) {
		n.Currencies = append(n.Currencies, currency)
	}
}

// Load reads the stored rates that could serve the needs: the published ones, and those of the scope's account.
func Load(ctx context.Context, q store.Querier, scope store.Scope, needs Needs) (money.Rates, error) {
	rates := money.Rates{
		Own:       map[money.RateKey]money.Rate{},
		Published: map[money.RateKey]money.Rate{},
	}
	first := needs.First - money.RateDays

	for _, currency := range needs.Currencies {
		own, err := store.All(ctx, q, scope, (*rateRow).columns, `
			SELECT currency, day, rate FROM own_rates
			WHERE account_id = $account AND currency = $1 AND day BETWEEN $2 AND $3`,
			currency, first, needs.Last)
		if err != nil {
			return money.Rates{}, fmt.Errorf("loading the account's exchange rates: %w", err)
		}
		for _, row := range own {
			rates.Own[row.RateKey] = row.rate
		}

		published, err := store.All(ctx, q, store.Unscoped, (*rateRow).columns, `
			SELECT currency, day, rate FROM published_rates
			WHERE currency = $1 AND day BETWEEN $2 AND $3`,
			currency, first, needs.Last)
		if err != nil {
			return money.Rates{}, fmt.Errorf("loading the published exchange rates: %w", err)
		}
		for _, row := range published {
			rates.Published[row.RateKey] = row.rate
		}
	}
	return rates, nil
}

type rateRow struct {
	money.RateKey
	rate money.Rate
}

func (r *rateRow) columns() []any { return []any{&r.Currency, &r.Day, &r.rate} }
