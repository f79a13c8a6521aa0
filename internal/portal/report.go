package portal

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

const hotelsInReport = 50

type hotelReportPage struct {
	report.HotelReport
	Periods []periodLink
	Chart   trendChart
}

type groupReportPage struct {
	report.Report
	Periods []periodLink
	Regions []option
	Rows    store.List[report.HotelScore]
}

// Report adds the parity report of a hotel and of the group, each with its download.
func (p *Portal) Report(reports *report.Service) {
	p.addMenuLink(dailyMenu, menuLink{Label: "Report", Icon: "chart", Path: "/parity"})

	p.page("GET /hotels/{hotel}/parity", viewers, func(req *request) error {
		r, err := req.hotelReport(reports)
		if err != nil {
			return err
		}
		page := hotelReportPage{HotelReport: r, Periods: req.periodLinks(r.Period), Chart: trendChartOf(r.Trend)}
		return req.render("report", page)
	})

	p.page("GET /hotels/{hotel}/parity/export", viewers, func(req *request) error {
		r, err := req.hotelReport(reports)
		if err != nil {
			return err
		}
		file, err := r.Export(req.exportFormat())
		if err != nil {
			return err
		}
		return req.sendReportFile(file)
	})

	p.page("GET /parity", viewers, func(req *request) error { return req.showGroupReport(reports) })

	p.page("GET /parity/export", viewers, func(req *request) error {
		actor, period, err := req.groupAndPeriod()
		if err != nil {
			return err
		}
		file, err := reports.ExportGroup(req.ctx, actor, period, req.exportFormat())
		if err != nil {
			return err
		}
		return req.sendReportFile(file)
	})
}

func (req *request) hotelReport(reports *report.Service) (report.HotelReport, error) {
	period, err := report.ParsePeriod(req.Query("from"), req.Query("to"))
	if err != nil {
		return report.HotelReport{}, err
	}
	daysBack, _ := strconv.Atoi(req.Query("days")) // zero is the default
	return reports.Hotel(req.ctx, req.Actor, req.Hotel.ID, period, daysBack)
}

// groupAndPeriod takes this month unless the URL asks for a period. An empty "from" asks for all coming stays.
func (req *request) groupAndPeriod() (account.Actor, report.Period, error) {
	period, err := report.ParsePeriod(req.Query("from"), req.Query("to"))
	if err != nil {
		return account.Actor{}, report.Period{}, err
	}
	if query := req.r.URL.Query(); !query.Has("from") && !query.Has("to") {
		period = req.thisMonth()
	}

	actor, err := req.actorInRegion()
	return actor, period, err
}

func (req *request) showGroupReport(reports *report.Service) error {
	actor, period, err := req.groupAndPeriod()
	if err != nil {
		return err
	}
	r, err := reports.Group(req.ctx, actor, period)
	if err != nil {
		return err
	}
	regions, err := req.regionOptions()
	if err != nil {
		return err
	}

	return req.render("groupreport", groupReportPage{
		Report:  r,
		Periods: req.periodLinks(period),
		Regions: regions,
		Rows:    pageOfHotels(r.Hotels, req.Query("cursor")),
	})
}

// pageOfHotels takes a cursor that counts the hotels before the page, or is "all" for printing.
func pageOfHotels(hotels []report.HotelScore, cursor string) store.List[report.HotelScore] {
	if cursor == "all" {
		return store.List[report.HotelScore]{Items: hotels}
	}

	skipped, _ := strconv.Atoi(cursor)
	skipped = min(max(skipped, 0), len(hotels))

	rest := hotels[skipped:]
	if len(rest) <= hotelsInReport {
		return store.List[report.HotelScore]{Items: rest}
	}
	return store.List[report.HotelScore]{
		Items: rest[:hotelsInReport],
		Next:  new(strconv.Itoa(skipped + hotelsInReport)),
	}
}

func (req *request) thisMonth() report.Period {
	return report.MonthOf(req.today())
}

// periodLink leads to the same report for a usual period.
type periodLink struct {
	Label   string
	Query   string
	Current bool
}

func (req *request) periodLinks(shown report.Period) []periodLink {
	linkTo := func(label string, period report.Period) periodLink {
		query := url.Values{"from": {""}}
		if period.IsBounded() {
			query.Set("from", period.From.String())
			query.Set("to", period.To.String())
		}
		if region := req.Query("region"); region != "" {
			query.Set("region", region)
		}
		return periodLink{Label: label, Query: "?" + query.Encode(), Current: period == shown}
	}

	thisMonth := req.thisMonth()
	return []periodLink{
		linkTo("Coming", report.Period{}),
		linkTo("Last month", thisMonth.Before()),
		linkTo("This month", thisMonth),
		linkTo("Next month", report.MonthOf(thisMonth.To+1)),
	}
}

// ParityFormula is report.ParityFormula, for templates.
func (v *view) ParityFormula() string { return report.ParityFormula }

// EstimateFormula is report.EstimateFormula, for templates.
func (v *view) EstimateFormula() string { return report.EstimateFormula }

// DownloadPath is where the list or report on this page is downloaded, with the page's own filters.
func (v *view) DownloadPath(format export.Format) string {
	return v.r.URL.Path + "/export" + v.With("format", format)
}

func (req *request) exportFormat() export.Format {
	return cmp.Or(export.Format(req.Query("format")), export.CSV)
}

func (req *request) sendReportFile(file report.File) error {
	req.w.Header().Set("Content-Type", file.Format.ContentType())
	req.w.Header().Set("Content-Disposition", file.ContentDisposition())
	_, _ = req.w.Write(file.Body) // the browser has gone
	return nil
}
