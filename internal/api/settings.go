package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// Settings adds the routes of what a hotel's comparisons depend on.
func (a *API) Settings(hotels *hotel.Service, monitors *monitor.Service) {
	g := a.group("Settings", "What comparisons depend on. A change makes each seller's last comparisons again.")

	setting[parity.Rooms]{
		path: "rooms", id: "Rooms", what: "room types and their mappings",
		within: func(setup *hotel.Setup) *parity.Rooms { return &setup.Rooms },
	}.addRoutes(g, hotels, monitors)

	setting[parity.RatePlans]{
		path: "rate-plans", id: "RatePlans", what: "rate plans and their mappings",
		within: func(setup *hotel.Setup) *parity.RatePlans { return &setup.RatePlans },
	}.addRoutes(g, hotels, monitors)

	setting[parity.TaxRules]{
		path: "taxes", id: "Taxes", what: "taxes and fees",
		within: func(setup *hotel.Setup) *parity.TaxRules { return &setup.Taxes },
	}.addRoutes(g, hotels, monitors)

	addExchangeRateRoutes(g, monitors)
}

// setting is one part of a hotel's setup, which is read and replaced whole.
type setting[T any] struct {
	path   string // below the hotel's
	id     string // ends the operations' ids
	what   string // ends their summaries
	within func(*hotel.Setup) *T
}

func (s setting[T]) addRoutes(g group, hotels *hotel.Service, monitors *monitor.Service) {
	var none T

	handle(g, route{
		pattern: "GET /hotels/{id}/" + s.path,
		id:      "get" + s.id,
		summary: "Read " + s.what,
	}, func(ctx context.Context, actor account.Actor, in *ByID) (T, error) {
		setup, err := hotels.Setup(ctx, actor, in.ID)
		if err != nil {
			return none, err
		}
		return *s.within(setup), nil
	})

	handle(g, route{
		pattern: "PUT /hotels/{id}/" + s.path,
		id:      "set" + s.id,
		summary: "Replace " + s.what,
	}, func(ctx context.Context, actor account.Actor, in *withBody[T]) (T, error) {
		setup, err := monitors.Configure(ctx, actor, in.ID, func(setup *hotel.Setup) {
			*s.within(setup) = in.Body
		})
		if err != nil {
			return none, err
		}
		return *s.within(setup), nil
	})
}
