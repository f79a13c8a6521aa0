package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/leak"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// Reports adds the routes of the parity report and of other leaks.
func (a *API) Reports(reports *report.Service, leaks *leak.Service) {
	g := a.group("Reports", "How the hotel's coming stays stand, by their current reads.")
	handle(g, route{pattern: "GET /hotels/{id}/parity", id: "getParity", summary: "Read a hotel's parity report"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			report.Period
		}) (report.ParityReport, error) {
			return reports.Parity(ctx, actor, in.ID, in.Period)
		})
	handle(g, route{pattern: "GET /parity", id: "listParity", summary: "List hotels side by side"},
		func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[report.HotelParity], error) {
			return reports.SideBySide(ctx, actor, *in)
		})
	handle(g, route{pattern: "GET /hotels/{id}/leaks", id: "listLeaks", summary: "List a hotel's other leaks, nearest night first"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			leak.Query
			store.Page
		}) (leak.Leaks, error) {
			return leaks.List(ctx, actor, in.ID, in.Query, in.Page)
		})
}
