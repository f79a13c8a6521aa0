package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// leaksOfEachKind is how many the page of all kinds lists.
const leaksOfEachKind = 4

type leaksPage struct {
	Found []leakSection
	Clear []string // the kinds of which none was seen
}

type leakSection struct {
	report.LeakCount
	store.List[report.Leak]
}

// Leaks adds the page of what costs bookings without being an undercut.
func (p *Portal) Leaks(reports *report.Service) {
	p.addMenuLink(dailyMenu, menuLink{Label: "Other leaks", Icon: "leak", Path: "/leaks"})
	p.page("GET /hotels/{hotel}/leaks", viewers, func(req *request) error { return req.showLeaks(reports) })
}

func (req *request) showLeaks(reports *report.Service) error {
	counts, err := reports.LeakCounts(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return err
	}

	part := store.Page{Limit: leaksOfEachKind}
	if asked := parity.LeakKind(req.Query("kind")); asked != "" {
		part = req.listPage(rowsInQueue)
		counts = slices.DeleteFunc(counts, func(count report.LeakCount) bool { return count.Kind != asked })
	}
	if len(counts) == 0 {
		return fault.Field("kind", "is not a kind of leak")
	}

	var page leaksPage
	for _, count := range counts {
		if count.Stays == 0 {
			page.Clear = append(page.Clear, count.Label)
			continue
		}

		leaks, err := reports.Leaks(req.ctx, req.Actor, req.Hotel.ID, count.Kind, part)
		if err != nil {
			return err
		}
		page.Found = append(page.Found, leakSection{LeakCount: count, List: leaks})
	}
	return req.render("leaks", page)
}

// Quote words one offer of a leak.
func (v *view) Quote(channel parity.Channel, q *parity.Quote) shownQuote {
	return showQuote(channel, q, v.zone())
}
