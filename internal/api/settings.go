package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Settings adds the routes of what comparisons depend on.
func (a *API) Settings(hotels *hotel.Service, monitors *monitor.Service) {
	g := a.group("Settings", "What comparisons depend on. A change makes each seller's last comparisons again.")
	setting(g, hotels, monitors, "rooms", "Rooms", "room types and their mappings", func(h *hotel.Setup) *parity.Rooms { return &h.Rooms })
	setting(g, hotels, monitors, "rate-plans", "RatePlans", "rate plans and their mappings", func(h *hotel.Setup) *parity.RatePlans { return &h.RatePlans })
	setting(g, hotels, monitors, "taxes", "Taxes", "tax rules", func(h *hotel.Setup) *parity.TaxRules { return &h.Taxes })
	exchangeRates(g, hotels, monitors)
}

// setting adds the routes that read and replace one part of a hotel's setup.
func setting[T any](g group, hotels *hotel.Service, monitors *monitor.Service, path, id, what string, part func(*hotel.Setup) *T) {
	show := func(setup *hotel.Setup, err error) (T, error) {
		if err != nil {
			return *new(T), err
		}
		return *part(setup), nil
	}
	handle(g, route{pattern: "GET /hotels/{id}/" + path, id: "get" + id, summary: "Read " + what},
		func(ctx context.Context, actor account.Actor, in *ByID) (T, error) {
			return show(hotels.Setup(ctx, actor, in.ID))
		})
	handle(g, route{pattern: "PUT /hotels/{id}/" + path, id: "set" + id, summary: "Replace " + what},
		func(ctx context.Context, actor account.Actor, in *withBody[T]) (T, error) {
			return show(monitors.Configure(ctx, actor, in.ID, func(h *hotel.Setup) { *part(h) = in.Body }))
		})
}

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

func exchangeRates(g group, hotels *hotel.Service, monitors *monitor.Service) {
	handle(g, route{pattern: "GET /exchange-rates", id: "listExchangeRates", summary: "List the account's own exchange rates"},
		func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[hotel.DayRates], error) {
			return hotels.OwnRates(ctx, actor, *in)
		})
	handle(g, route{pattern: "GET /exchange-rates/{date}", id: "getExchangeRates", summary: "Read the account's own exchange rates of a day"},
		func(ctx context.Context, actor account.Actor, in *ByDate) (hotel.DayRates, error) {
			list, err := hotels.OwnRates(ctx, actor, store.Page{Limit: 1, Cursor: in.Date.String()})
			if err == nil && (len(list.Items) == 0 || list.Items[0].Date != in.Date) {
				err = fault.Missing("day among the account's exchange rates")
			}
			if err != nil {
				return hotel.DayRates{}, err
			}
			return list.Items[0], nil
		})
	handle(g, route{pattern: "PUT /exchange-rates/{date}", id: "setExchangeRates", summary: "Replace the account's own exchange rates of a day"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByDate
			Body NewRates
		}) (hotel.DayRates, error) {
			day := hotel.DayRates{Date: in.Date, Rates: in.Body.Rates}
			return day, monitors.SetRates(ctx, actor, day)
		})
	handleEmpty(g, route{pattern: "DELETE /exchange-rates/{date}", id: "deleteExchangeRates", summary: "Delete the account's own exchange rates of a day"},
		func(ctx context.Context, actor account.Actor, in *ByDate) error {
			return monitors.SetRates(ctx, actor, hotel.DayRates{Date: in.Date})
		})
}
