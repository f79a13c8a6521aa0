package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/report/exports"
)

// Exports adds the routes that download findings and readings.
func (a *API) Exports(service *exports.Service) {
	g := a.group("Exports", "Findings and readings as CSV or XLSX.")
	stream := func(d exports.Download) *huma.StreamResponse {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			_, w := humago.Unwrap(ctx)
			service.Send(ctx.Context(), w, d)
		}}
	}
	register(g, g.reportOperation(route{pattern: "GET /hotels/{id}/findings/export", id: "exportFindings", summary: "Download a hotel's findings"}),
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			finding.Query
			ReportFormat
		}) (*huma.StreamResponse, error) {
			filter, err := in.Filter()
			if err != nil {
				return nil, err
			}
			d, err := service.FindingsOf(ctx, actor, in.ID, filter, in.Format)
			return stream(d), err
		})
	register(g, g.reportOperation(route{pattern: "GET /hotels/{id}/readings/export", id: "exportReadings", summary: "Download a hotel's readings, in a file that imports again"}),
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			From string `query:"from" format:"date" doc:"The first night."`
			To   string `query:"to" format:"date" doc:"The last night."`
			ReportFormat
		}) (*huma.StreamResponse, error) {
			nights, err := finding.Query{From: in.From, To: in.To}.Filter()
			if err != nil {
				return nil, err
			}
			d, err := service.Readings(ctx, actor, in.ID, nights.From, nights.To, in.Format)
			return stream(d), err
		})
}
