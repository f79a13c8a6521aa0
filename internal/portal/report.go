package portal

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

const hotelsSideBySide = 50

type reportPage struct {
	report.ParityReport
	Chart trendChart
}

// Report adds a hotel's parity report, and the account's hotels side by side. Each page's form downloads it.
func (p *Portal) Report(reports *report.Service) {
	const path = "/hotels/{hotel}/parity"
	show := func(req *request) error {
		r, err := reports.Parity(req.ctx, req.Actor, req.Hotel.ID, req.period())
		if err != nil {
			return err
		}
		return req.render("report", reportPage{r, trendChartOf(r.Trend)})
	}
	p.addMenuLink(dailyMenu, menuLink{Label: "Report", Icon: "chart", Path: "/parity"})
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		return req.sendReport(func(format export.Format, out io.Writer) error {
			return reports.Export(req.ctx, req.Actor, req.Hotel.ID, req.period(), format, out)
		})
	}, show)

	showAll := func(req *request) error {
		hotels, err := reports.AllSideBySide(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		return req.render("sidebyside", worstFirst(hotels, req.Query("cursor")))
	}
	p.page("GET /parity", members, showAll)
	p.form("/parity", members, func(req *request) error {
		return req.sendReport(func(format export.Format, out io.Writer) error {
			return reports.ExportSideBySide(req.ctx, req.Actor, format, out)
		})
	}, showAll)
}

func (req *request) period() report.Period {
	days, _ := strconv.Atoi(req.Query("days")) // zero is the usual period
	return report.Period{Days: days}
}

// sendReport holds the whole file, which is small, so that a failure is a page and not half a file.
func (req *request) sendReport(write func(export.Format, io.Writer) error) error {
	var file bytes.Buffer
	format := export.Format(req.text("format"))
	if err := write(format, &file); err != nil {
		return err
	}
	req.w.Header().Set("Content-Type", format.ContentType())
	req.w.Header().Set("Content-Disposition", `attachment; filename="parity.`+string(format)+`"`)
	_, _ = file.WriteTo(req.w) // the browser has gone
	return nil
}

// worstFirst is one page of hotels by parity, with those that have none last. Its cursor counts the hotels before it.
func worstFirst(hotels []report.HotelParity, cursor string) (page store.List[report.HotelParity]) {
	unknown := new(101 * money.Point)
	slices.SortStableFunc(hotels, func(a, b report.HotelParity) int {
		return cmp.Compare(*cmp.Or(a.ParityPct, unknown), *cmp.Or(b.ParityPct, unknown))
	})
	skip, _ := strconv.Atoi(cursor)
	skip = min(max(skip, 0), len(hotels))
	if page.Items = hotels[skip:]; len(page.Items) > hotelsSideBySide {
		page.Items, page.Next = page.Items[:hotelsSideBySide], new(strconv.Itoa(skip+hotelsSideBySide))
	}
	return page
}
