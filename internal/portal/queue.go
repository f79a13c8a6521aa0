package portal

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/report/overview"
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

const (
	toDoTab    = "todo" // the trusts that are worth acting on, one above the other
	historyTab = "all"
)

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
	Cases          []caseTable
	Sort           string // of the cases
	Findings       store.List[finding.Finding]
}

// FindingsTab is where this tab's single findings are, if it has such a list.
func (p queuePage) FindingsTab() string {
	switch {
	case p.Tab.Key == toDoTab:
		return p.surest().Key
	case p.Tab.Trust != 0 || p.Tab.Key == historyTab:
		return p.Tab.Key
	}
	return ""
}

// surest is the first trust that has open findings.
func (p queuePage) surest() tab {
	return p.Trusts[max(0, slices.IndexFunc(p.Trusts, func(t tab) bool { return t.Count > 0 }))]
}

// open turns to a tab. Unless asked for one, a hotel with nothing but single sightings gets those.
func (p *queuePage) open(asked, view string) {
	tabs := slices.Concat([]tab{{Key: toDoTab}}, p.Trusts, p.Others)
	p.Tab = tabs[max(0, slices.IndexFunc(tabs, func(t tab) bool { return t.Key == asked }))]
	if p.Tab.Key == toDoTab && (view == "findings" || asked == "" && p.surest().Trust == parity.SeenOnce) {
		p.Tab = p.surest()
	}
	p.Singly = p.FindingsTab() != "" && (view == "findings" || view == "" && p.Tab.Key == historyTab)
}

// Queue adds the list of a hotel's cases and findings.
func (p *Portal) Queue(s FindingServices, overviews *overview.Service) {
	show := func(req *request) error {
		due, err := s.Cases.CountDue(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		page := queuePage{Trusts: trustTabs(req.Hotel.Open), Others: otherTabs(due)}
		page.open(req.Query("tab"), req.Query("view"))
		if page.Singly {
			err = page.listFindings(req, s.Findings)
		} else {
			err = page.listCases(req, s.Cases)
		}
		if err != nil {
			return err
		}
		sellers, err := overviews.Sellers(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		for _, seller := range sellers {
			page.Sellers = append(page.Sellers, option{string(seller), channelName(seller)})
		}
		return req.render("queue", page)
	}
	p.addMenuLink(dailyMenu, menuLink{Label: "Queue", Icon: "queue", Also: []string{"/findings/", "/cases/", "/import", "/export"}})
	p.page("GET /hotels/{hotel}", members, show)
	p.form("/hotels/{hotel}", members, s.closeTicked, show)
}

func (p *queuePage) listCases(req *request, service *cases.Service) error {
	sections := []tab{p.Tab}
	if p.Tab.Key == toDoTab {
		sections = p.Trusts[:2]
	}
	p.Filtered, p.Sort = req.Query("ota") != "", cmp.Or(req.Query("sort"), p.Tab.cases.Sort, "size")
	for i, section := range sections {
		if section.Trust != 0 && section.Count == 0 {
			continue
		}
		query := section.cases
		query.Seller, query.Sort = req.Query("ota"), p.Sort
		list, err := service.List(req.ctx, req.Actor, req.Hotel.ID, query, req.listPage(rowsInQueue))
		if err != nil {
			return err
		}
		if i > 0 { // a case stands once, under its surest trust
			list.Items = slices.DeleteFunc(list.Items, func(c cases.Case) bool { return c.ByTrust.Confirmed > 0 })
		}
		if len(list.Items) > 0 || list.Next != nil {
			p.Cases = append(p.Cases, caseTableOf(list, section, req.Hotel.Today(req.portal.Now())))
		}
	}
	return nil
}

func (p *queuePage) listFindings(req *request, findings *finding.Service) error {
	query := finding.Query{Status: req.Query("status"), Seller: req.Query("ota"), From: req.Query("from"), To: req.Query("to")}
	p.Filtered = query != finding.Query{}
	query.Sort = finding.Sort(req.Query("sort"))
	filter, err := query.Filter()
	if err != nil {
		return err
	}
	if p.Tab.Trust != 0 {
		filter.Status, filter.Trust, filter.Sort = parity.Open, p.Tab.Trust, cmp.Or(filter.Sort, finding.ByNight)
	}
	p.Findings, err = findings.List(req.ctx, req.Actor, req.Hotel.ID, filter, req.listPage(rowsInQueue))
	return err
}
