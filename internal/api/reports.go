package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

// Arrivals is the stays that a report covers. With neither date, it is all coming stays.
type Arrivals struct {
	From string `query:"from" format:"date" doc:"The first arrival, past or coming. Today unless given."`
	To   string `query:"to" format:"date" doc:"The last arrival."`
}

// HotelReportQuery asks for one hotel's report.
type HotelReportQuery struct {
	ByID
	Arrivals
	Days int `query:"days" minimum:"1" maximum:"730" default:"90" doc:"For the trend and the time to fix."`
}

// GroupReportQuery asks for a report on several hotels.
type GroupReportQuery struct {
	InRegion
	Arrivals
}

// Reports adds the routes of the parity reports and of other leaks.
func (a *API) Reports(reports *report.Service) {
	g := a.group("Reports", "How the hotels' stays stand against their sellers, by their last prices.")
	addHotelReportRoutes(g, reports)
	addGroupReportRoutes(g, reports)
	addLeakRoutes(g, reports)
}

func addHotelReportRoutes(g group, reports *report.Service) {
	read := func(ctx context.Context, actor account.Actor, in *HotelReportQuery) (report.HotelReport, error) {
		period, err := report.ParsePeriod(in.From, in.To)
		if err != nil {
			return report.HotelReport{}, err
		}
		return reports.Hotel(ctx, actor, in.ID, period, in.Days)
	}

	handle(g, route{
		pattern: "GET /hotels/{id}/parity",
		id:      "getParity",
		summary: "Read a hotel's parity report",
	}, func(ctx context.Context, actor account.Actor, in *HotelReportQuery) (ParityReport, error) {
		r, err := read(ctx, actor, in)
		return showParityReport(&r), err
	})

	type exportInput struct {
		HotelReportQuery
		ReportFormat
	}
	handleReportFile(g, route{
		pattern: "GET /hotels/{id}/parity/export",
		id:      "exportParity",
		summary: "Download a hotel's report",
	}, func(ctx context.Context, actor account.Actor, in *exportInput) (report.File, error) {
		r, err := read(ctx, actor, &in.HotelReportQuery)
		if err != nil {
			return report.File{}, err
		}
		return r.Export(in.Format)
	})
}

func addGroupReportRoutes(g group, reports *report.Service) {
	type listInput struct {
		GroupReportQuery
		store.Page
	}
	handle(g, route{
		pattern: "GET /parity",
		id:      "listParity",
		summary: "List hotels side by side",
	}, func(ctx context.Context, actor account.Actor, in *listInput) (SideBySide, error) {
		actor, period, err := g.readGroupQuery(ctx, actor, in.GroupReportQuery)
		if err != nil {
			return SideBySide{}, err
		}
		hotels, err := reports.SideBySide(ctx, actor, period, in.Page)
		return showSideBySide(hotels), err
	})

	handle(g, route{
		pattern: "GET /report",
		id:      "getGroupReport",
		summary: "Read the report on all hotels",
	}, func(ctx context.Context, actor account.Actor, in *GroupReportQuery) (GroupReport, error) {
		actor, period, err := g.readGroupQuery(ctx, actor, *in)
		if err != nil {
			return GroupReport{}, err
		}
		r, err := reports.Group(ctx, actor, period)
		return showGroupReport(&r), err
	})

	type exportInput struct {
		GroupReportQuery
		ReportFormat
	}
	handleReportFile(g, route{
		pattern: "GET /parity/export",
		id:      "exportHotelsParity",
		summary: "Download hotels side by side",
	}, func(ctx context.Context, actor account.Actor, in *exportInput) (report.File, error) {
		actor, period, err := g.readGroupQuery(ctx, actor, in.GroupReportQuery)
		if err != nil {
			return report.File{}, err
		}
		return reports.ExportSideBySide(ctx, actor, period, in.Format)
	})

	handleReportFile(g, route{
		pattern: "GET /report/export",
		id:      "exportGroupReport",
		summary: "Download the group's report",
	}, func(ctx context.Context, actor account.Actor, in *exportInput) (report.File, error) {
		actor, period, err := g.readGroupQuery(ctx, actor, in.GroupReportQuery)
		if err != nil {
			return report.File{}, err
		}
		return reports.ExportGroup(ctx, actor, period, in.Format)
	})
}

func (a *API) readGroupQuery(
	ctx context.Context, actor account.Actor, query GroupReportQuery,
) (account.Actor, report.Period, error) {
	period, err := report.ParsePeriod(query.From, query.To)
	if err != nil {
		return account.Actor{}, report.Period{}, err
	}
	actor, err = a.narrowed(ctx, actor, query.InRegion)
	return actor, period, err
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

// reportOperation describes a call that answers with a spreadsheet.
func (g group) reportOperation(r route) huma.Operation {
	binary := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	content := map[string]*huma.MediaType{export.CSV.ContentType(): binary, export.XLSX.ContentType(): binary}

	op := g.operation(r)
	op.Responses["200"] = &huma.Response{Description: "The file.", Content: content}
	return op
}

// handleReportFile adds a route that answers with a spreadsheet made in memory.
func handleReportFile[In any](g group, r route, run func(context.Context, account.Actor, *In) (report.File, error)) {
	register(g, g.reportOperation(r), func(ctx context.Context, actor account.Actor, in *In) (*reportFile, error) {
		file, err := run(ctx, actor, in)
		if err != nil {
			return nil, err
		}
		return &reportFile{
			ContentType: file.Format.ContentType(),
			Disposition: file.ContentDisposition(),
			Body:        file.Body,
		}, nil
	})
}
