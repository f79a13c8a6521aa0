package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/report/exports"
)

type findingsExport struct {
	InRegion
	finding.Query
	ReportFormat
}

type hotelFindingsExport struct {
	ByID
	finding.Query
	ReportFormat
}

type readingsExport struct {
	ByID
	From string `query:"from" format:"date" doc:"The first night."`
	To   string `query:"to" format:"date" doc:"The last night."`
	ReportFormat
}

type templateExport struct {
	ByID
	ReportFormat
}

// Exports adds the routes that download findings, readings and a price list's template.
func (a *API) Exports(service *exports.Service) {
	g := a.group("Exports", "Findings and readings as CSV or XLSX.")

	handleDownload(g, service, route{
		pattern: "GET /hotels/{id}/findings/export",
		id:      "exportFindings",
		summary: "Download a hotel's findings",
	}, func(ctx context.Context, actor account.Actor, in *hotelFindingsExport) (exports.Download, error) {
		filter, err := in.Filter()
		if err != nil {
			return exports.Download{}, err
		}
		return service.FindingsOf(ctx, actor, in.ID, filter, in.Format)
	})

	handleDownload(g, service, route{
		pattern: "GET /findings/export",
		id:      "exportAllFindings",
		summary: "Download the findings of all hotels",
	}, func(ctx context.Context, actor account.Actor, in *findingsExport) (exports.Download, error) {
		filter, err := in.Filter()
		if err != nil {
			return exports.Download{}, err
		}
		actor, err = g.narrowed(ctx, actor, in.InRegion)
		if err != nil {
			return exports.Download{}, err
		}
		return service.AllFindings(ctx, actor, filter, in.Format)
	})

	handleDownload(g, service, route{
		pattern: "GET /hotels/{id}/readings/export",
		id:      "exportReadings",
		summary: "Download a hotel's readings, in a file that imports again",
	}, func(ctx context.Context, actor account.Actor, in *readingsExport) (exports.Download, error) {
		nights, err := finding.Query{From: in.From, To: in.To}.Filter()
		if err != nil {
			return exports.Download{}, err
		}
		return service.Readings(ctx, actor, in.ID, nights.From, nights.To, in.Format)
	})

	handleDownload(g, service, route{
		pattern: "GET /hotels/{id}/price-list-template",
		id:      "getPriceListTemplate",
		summary: "Download a price list to fill in, with a hotel's rooms",
	}, func(ctx context.Context, actor account.Actor, in *templateExport) (exports.Download, error) {
		return service.PriceListTemplate(ctx, actor, in.ID, in.Format)
	})
}

// handleDownload adds a route that streams a file.
func handleDownload[In any](
	g group, service *exports.Service, r route,
	prepare func(context.Context, account.Actor, *In) (exports.Download, error),
) {
	op := g.reportOperation(r)
	register(g, op, func(ctx context.Context, actor account.Actor, in *In) (*huma.StreamResponse, error) {
		download, err := prepare(ctx, actor, in)
		send := func(ctx huma.Context) {
			_, w := humago.Unwrap(ctx)
			service.Send(ctx.Context(), w, download)
		}
		return &huma.StreamResponse{Body: send}, err
	})
}
