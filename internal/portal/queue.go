package portal

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/cases"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/overview"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

const rowsInQueue = 50

// tab is one part of the queue: what is open at one trust, or a list that cuts across trusts.
type tab struct {
	Key, Label, About string
	Count             int
	Trust             parity.Trust
	cases             cases.Query
}

const historyTab = "all"

func trustTabs(open hotel.OpenCounts) []tab {
	of := func(trust parity.Trust, findings int, about string) tab {
		return tab{trust.String(), label(trust), about, findings, trust, cases.Query{Trust: trust.String()}}
	}
	return []tab{
		of(parity.Confirmed, open.Confirmed, "The same room on the same terms costs less on the seller’s own page."),
		of(parity.SeenTwice, open.SeenTwice, "Two reads of Google Hotels agree that the seller is cheaper. Nothing is confirmed on the seller’s page."),
		of(parity.SeenOnce, open.SeenOnce, "One sighting, or a room or terms that could not be matched. Worth a look, not yet a complaint."),
	}
}

func otherTabs(due int) []tab {
	return []tab{
		{Key: "due", Label: "Due", About: "Open cases whose follow-up date is today or past.", Count: due, cases: cases.Query{Due: true}},
		{Key: "mine", Label: "Mine", About: "Open cases that you own.", cases: cases.Query{Mine: true}},
		{Key: "dismissed", Label: "Dismissed", About: "Cases that are set aside until a date, with any night that joins them.", cases: cases.Query{Status: cases.Dismissed}},
		{Key: historyTab, Label: "History", About: "Everything, open or closed.", cases: cases.Query{Status: "all", Sort: "newest"}},
	}
}

type queuePage struct {
	Trusts, Others []tab
	Tab            tab
	Sellers        []option
	Filtered       bool
	Singly         bool // it lists findings rather than cases
	Cases          caseTable
	Findings       store.List[finding.Finding]
}

// HasFindings reports that the tab can list single findings too.
func (p queuePage) HasFindings() bool { return p.Tab.Trust != 0 || p.Tab.Key == historyTab }

// Queue adds the list of a hotel's cases and findings.
func (p *Portal) Queue(s FindingServices, overviews *overview.Service) {
	show := func(v *visit) error {
		due, err := s.Cases.CountDue(v.ctx, v.Actor, v.Hotel.ID)
		if err != nil {
			return err
		}
		page := queuePage{Trusts: trustTabs(v.Hotel.Open), Others: otherTabs(due)}
		// Unless asked for another, it opens on the surest findings that there are.
		tabs, asked := slices.Concat(page.Trusts, page.Others), v.Query("tab")
		page.Tab = tabs[max(0, slices.IndexFunc(tabs, func(t tab) bool { return t.Key == asked || asked == "" && t.Count > 0 }))]
		page.Singly = page.HasFindings() && (v.Query("view") == "findings" || v.Query("view") == "" && page.Tab.Key == historyTab)
		if page.Singly {
			err = page.listFindings(v, s.Findings)
		} else {
			err = page.listCases(v, s.Cases)
		}
		if err != nil {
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
	p.link(workMenu, menuLink{Label: "Queue", Icon: "queue", Also: []string{"/findings/", "/cases/"}})
	p.page("GET /hotels/{hotel}", members, show)
	p.form("/hotels/{hotel}", members, s.closeTicked, show)
}

func (p *queuePage) listCases(v *visit, service *cases.Service) error {
	query := p.Tab.cases
	query.Seller, query.Sort = v.Query("ota"), cmp.Or(v.Query("sort"), query.Sort, "size")
	list, err := service.List(v.ctx, v.Actor, v.Hotel.ID, query, v.pageOf(rowsInQueue))
	p.Filtered, p.Cases = query.Seller != "", caseTableOf(list, p.Tab.Trust, v.Hotel.Today(v.portal.Now()))
	p.Cases.Sort = query.Sort
	return err
}

func (p *queuePage) listFindings(v *visit, findings *finding.Service) error {
	query := finding.Query{Status: v.Query("status"), Seller: v.Query("ota"), From: v.Query("from"), To: v.Query("to")}
	p.Filtered = query != finding.Query{}
	query.Sort = finding.Sort(v.Query("sort"))
	filter, err := query.Filter()
	if err != nil {
		return err
	}
	if p.Tab.Trust != 0 {
		filter.Status, filter.Trust, filter.Sort = parity.Open, p.Tab.Trust, cmp.Or(filter.Sort, finding.ByNight)
	}
	p.Findings, err = findings.List(v.ctx, v.Actor, v.Hotel.ID, filter, v.pageOf(rowsInQueue))
	return err
}
