package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/report/calendar"
	"github.com/stayparity/stayparity/internal/store"
)

// Prices adds the routes that show a hotel's current offers.
func (a *API) Prices(calendars *calendar.Service, mappings *matching.Service) {
	g := a.group("Prices", "A hotel's current offers and its sellers'.")
	handle(g, route{pattern: "GET /hotels/{id}/calendar", id: "getCalendar", summary: "Read every current offer of some nights, and what came of it"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			From string `query:"from" format:"date" required:"true" doc:"The first night."`
			To   string `query:"to" format:"date" required:"true" doc:"The last night, within a year of the first."`
		}) (list store.List[calendar.Night], err error) {
			nights, err := finding.Query{From: in.From, To: in.To}.Filter()
			if err == nil {
				list.Items, err = calendars.Nights(ctx, actor, in.ID, nights.From, nights.To)
			}
			return list, err
		})
	handle(g, route{pattern: "GET /hotels/{id}/unmapped", id: "getUnmapped", summary: "List unmapped rooms and rate plans, with suggestions"},
		func(ctx context.Context, actor account.Actor, in *ByID) (matching.Unmapped, error) {
			return mappings.Unmapped(ctx, actor, in.ID)
		})
}
