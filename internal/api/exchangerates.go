package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// ByDate is the input of a route with {date} in its path.
type ByDate struct {
	Text string `path:"date" doc:"YYYY-MM-DD."`
	Date chrono.Date
}

// Resolve implements huma.Resolver.
func (b *ByDate) Resolve(huma.Context) []error {
	if err := b.Date.UnmarshalText([]byte(b.Text)); err != nil {
		return []error{&huma.ErrorDetail{Location: "path.date", Message: err.Error()}}
	}
	return nil
}

// NewRates is one day's exchange rates.
type NewRates struct {
	Rates map[money.Currency]money.Rate `json:"rates" doc:"Units for one euro, by currency, as decimal strings."`
}

type setRatesInput struct {
	ByDate
	Body NewRates
}

func addExchangeRateRoutes(g group, monitors *monitor.Service) {
	handle(g, route{
		pattern: "GET /exchange-rates",
		id:      "listExchangeRates",
		summary: "List the account's own exchange rates",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[exchange.DayRates], error) {
		return monitors.Exchange.OwnRates(ctx, actor, *in)
	})

	handle(g, route{
		pattern: "GET /exchange-rates/{date}",
		id:      "getExchangeRates",
		summary: "Read the account's own exchange rates of a day",
	}, func(ctx context.Context, actor account.Actor, in *ByDate) (exchange.DayRates, error) {
		day, err := monitors.Exchange.OwnRatesOn(ctx, actor, in.Date)
		if err == nil && len(day.Rates) == 0 {
			return day, fault.Missing("day among the account's exchange rates")
		}
		return day, err
	})

	handle(g, route{
		pattern: "PUT /exchange-rates/{date}",
		id:      "setExchangeRates",
		summary: "Replace the account's own exchange rates of a day",
	}, func(ctx context.Context, actor account.Actor, in *setRatesInput) (exchange.DayRates, error) {
		day := exchange.DayRates{Date: in.Date, Rates: in.Body.Rates}
		return day, monitors.SetRates(ctx, actor, day)
	})

	handleEmpty(g, route{
		pattern: "DELETE /exchange-rates/{date}",
		id:      "deleteExchangeRates",
		summary: "Delete the account's own exchange rates of a day",
	}, func(ctx context.Context, actor account.Actor, in *ByDate) error {
		return monitors.SetRates(ctx, actor, exchange.DayRates{Date: in.Date})
	})
}
