package portal

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/overview"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// tab is one part of the queue: the open findings of one trust or, with none, all findings.
type tab struct {
	Key, Label, About string
	Trust             parity.Trust
	Count             int
}

func tabsOf(open hotel.OpenCounts) []tab {
	return []tab{
		{"confirmed", label(parity.Confirmed), "The same room on the same terms costs less on the seller’s own page.", parity.Confirmed, open.Confirmed},
		{"seen_twice", label(parity.SeenTwice), "Two reads of Google Hotels agree that the seller is cheaper. Nothing is confirmed on the seller’s page.", parity.SeenTwice, open.SeenTwice},
		{"seen_once", label(parity.SeenOnce), "One sighting, or a room or terms that could not be matched. Worth a look, not yet a complaint.", parity.SeenOnce, open.SeenOnce},
		{"all", "History", "Every finding, open or closed.", 0, 0},
	}
}

type queuePage struct {
	Tabs     []tab
	Tab      tab
	Sellers  []option
	Findings store.List[finding.Finding]
	Filtered bool
}

// Queue adds the list of a hotel's findings.
func (p *Portal) Queue(findings *finding.Service, monitors *monitor.Service, overviews *overview.Service) {
	show := func(v *visit) error {
		page := queuePage{Tabs: tabsOf(v.Hotel.Open)}
		// Unless asked for another, it opens on the surest findings that there are.
		page.Tab = page.Tabs[max(0, slices.IndexFunc(page.Tabs, func(t tab) bool { return t.Key == v.Query("tab") || v.Query("tab") == "" && t.Count > 0 }))]
		query := finding.Query{Status: v.Query("status"), Seller: v.Query("ota"), From: v.Query("from"), To: v.Query("to")}
		page.Filtered = query != finding.Query{}
		query.Sort = finding.Sort(v.Query("sort"))
		filter, err := query.Filter()
		if err != nil {
			return err
		}
		if page.Tab.Trust != 0 {
			filter.Status, filter.Trust, filter.Sort = parity.Open, page.Tab.Trust, cmp.Or(filter.Sort, finding.ByNight)
		}
		if page.Findings, err = findings.List(v.ctx, v.Actor, v.Hotel.ID, filter, v.pageOf(50)); err != nil {
			return err
		}
		sellers, err := overviews.Sellers(v.ctx, v.Actor, v.Hotel.ID)
		if err != nil {
			return err
		}
		for _, seller := range sellers {
			page.Sellers = append(page.Sellers, option{string(seller), channelName(seller)})
		}
		return v.render("queue", page)
	}
	p.link(workMenu, menuLink{Label: "Queue", Icon: "queue", Also: []string{"/findings/"}})
	p.page("GET /hotels/{hotel}", members, show)
	p.form("/hotels/{hotel}", members, func(v *visit) error {
		var ids []ident.ID
		for _, id := range v.r.PostForm["ids"] {
			ids = append(ids, ident.Parse(id))
		}
		if len(ids) == 0 {
			return fault.New(fault.Invalid, "tick at least one finding first")
		}
		status := decoded[parity.Status](v, "status")
		result, err := monitors.Close(v.ctx, v.Actor, v.Hotel.ID, ids, status, v.text("reason"))
		if err != nil {
			return err
		}
		return v.done(v.r.URL.RequestURI(), "%s closed as %s.", count(result.Closed, "finding"), status)
	}, show)
}
