package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// HotelChange is the details of a hotel that are to change.
type HotelChange struct {
	Name     string         `json:"name,omitzero" minLength:"1"`
	Currency money.Currency `json:"currency,omitzero"`
	Timezone string         `json:"timezone,omitzero" minLength:"1"`
}

func (c HotelChange) applyTo(setup *hotel.Setup) {
	setup.Name = cmp.Or(c.Name, setup.Name)
	setup.Currency = cmp.Or(c.Currency, setup.Currency)
	setup.Timezone = cmp.Or(c.Timezone, setup.Timezone)
}

// Hotels adds the routes of hotels.
func (a *API) Hotels(hotels *hotel.Service, monitors *monitor.Service) {
	g := a.group("Hotels", "An account's hotels.")

	handle(g, route{
		pattern: "POST /hotels",
		id:      "createHotel",
		summary: "Add a hotel",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body hotel.Details }) (hotel.Hotel, error) {
		return hotels.Create(ctx, actor, in.Body)
	})

	handle(g, route{
		pattern: "GET /hotels",
		id:      "listHotels",
		summary: "List hotels",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[hotel.Hotel], error) {
		return hotels.List(ctx, actor, *in)
	})

	handle(g, route{
		pattern: "GET /hotels/{id}",
		id:      "getHotel",
		summary: "Read a hotel",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (hotel.Hotel, error) {
		return hotels.Get(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "PATCH /hotels/{id}",
		id:      "changeHotel",
		summary: "Change a hotel's details",
	}, func(ctx context.Context, actor account.Actor, in *withBody[HotelChange]) (hotel.Hotel, error) {
		setup, err := monitors.Configure(ctx, actor, in.ID, in.Body.applyTo)
		if err != nil {
			return hotel.Hotel{}, err
		}
		return setup.Hotel, nil
	})

	handleEmpty(g, route{
		pattern: "DELETE /hotels/{id}",
		id:      "deleteHotel",
		summary: "Delete a hotel with all its data",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return hotels.Delete(ctx, actor, in.ID)
	})
}
