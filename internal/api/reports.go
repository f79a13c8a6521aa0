package api

import (
	"bytes"
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/report/leak"
	"github.com/stayparity/stayparity/internal/sheet/export"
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
	register(g, g.reportOperation(route{pattern: "GET /hotels/{id}/parity/export", id: "exportParity", summary: "Download a hotel's parity report"}),
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			report.Period
			ReportFormat
		}) (*reportFile, error) {
			return in.file(func(out io.Writer) error { return reports.Export(ctx, actor, in.ID, in.Period, in.Format, out) })
		})
	register(g, g.reportOperation(route{pattern: "GET /parity/export", id: "exportHotelsParity", summary: "Download hotels side by side"}),
		func(ctx context.Context, actor account.Actor, in *ReportFormat) (*reportFile, error) {
			return in.file(func(out io.Writer) error { return reports.ExportSideBySide(ctx, actor, in.Format, out) })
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

// ReportFormat is the kind of file that a report is downloaded as.
type ReportFormat struct {
	Format export.Format `query:"format" enum:"csv,xlsx" default:"csv"`
}

type reportFile struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// file holds the whole report, which is small, so that a failure is still a problem and not half a file.
func (f ReportFormat) file(write func(io.Writer) error) (*reportFile, error) {
	var body bytes.Buffer
	err := write(&body)
	return &reportFile{f.Format.ContentType(), `attachment; filename="parity.` + string(f.Format) + `"`, body.Bytes()}, err
}

func (g group) reportOperation(r route) huma.Operation {
	op, file := g.operation(r), &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	op.Responses = map[string]*huma.Response{
		"200": {Description: "The file.", Content: map[string]*huma.MediaType{export.CSV.ContentType(): file, export.XLSX.ContentType(): file}},
	}
	return op
}
