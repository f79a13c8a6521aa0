package portal

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

const rowsInQueue = 50

// tab is one part of a hotel's queue: what is open at one trust, or a list that cuts across trusts.
type tab struct {
	Key   string
	Label string
	About string
	Count int
	Trust parity.Trust // zero for a list across trusts
	cases finding.CaseQuery
}

const (
	toDoTab    = "todo" // the trusts that are worth acting on, one above the other
	historyTab = "all"
)

// trustTabs is surest first.
func trustTabs(open hotel.OpenCounts) []tab {
	tabOf := func(trust parity.Trust, findings int, about string) tab {
		return tab{
			Key:   trust.String(),
			Label: label(trust),
			About: about,
			Count: findings,
			Trust: trust,
			cases: finding.CaseQuery{Trust: trust.String()},
		}
	}

	return []tab{
		tabOf(parity.Confirmed, open.Confirmed,
			"The same room costs less on the seller’s own page, and no term differs."),
		tabOf(parity.SeenTwice, open.SeenTwice,
			"Two reads of Google Hotels agree that the seller is cheaper. Its own page has not confirmed it."),
		tabOf(parity.SeenOnce, open.SeenOnce,
			"One sighting, or a room or terms that could not be matched. Worth a look, not yet a complaint."),
	}
}

func otherTabs(due int) []tab {
	return []tab{
		{
			Key:   "due",
			Label: "Due",
			About: "Open cases whose follow-up date is today or past.",
			Count: due,
			cases: finding.CaseQuery{Due: true},
		},
		{
			Key:   "mine",
			Label: "Mine",
			About: "Open cases that you own.",
			cases: finding.CaseQuery{Mine: true},
		},
		{
			Key:   "dismissed",
			Label: "Dismissed",
			About: "Cases that are set aside until a date, with any night that joins them.",
			cases: finding.CaseQuery{Status: finding.CaseDismissed},
		},
		{
			Key:   historyTab,
			Label: "History",
			About: "Everything, open or closed.",
			cases: finding.CaseQuery{Status: finding.AnyStatus, Sort: finding.NewestCases},
		},
	}
}

type queuePage struct {
	Trusts []tab
	Others []tab
	Tab    tab

	NeedList listNeeds
	Sellers  []option
	Filtered bool

	ListsFindings bool // and not cases
	Findings      store.List[finding.Finding]
	Cases         []caseTable
	Sort          finding.CaseSort
}

// Queue adds the list of a hotel's cases and findings.
func (p *Portal) Queue(s FindingServices) {
	p.addMenuLink(dailyMenu, menuLink{
		Label: "Queue",
		Icon:  "queue",
		Also:  []string{"/findings/", "/cases/", "/import", "/export"},
	})
	p.page("GET /hotels/{hotel}", viewers, s.showQueue)
	p.form("/hotels/{hotel}", members, s.closeTicked, s.showQueue)
}

func (s FindingServices) showQueue(req *request) error {
	due, err := s.Reports.CountDue(req.ctx, *req.Hotel)
	if err != nil {
		return err
	}
	sellers, err := s.Reports.HotelSellers(req.ctx, *req.Hotel)
	if err != nil {
		return err
	}

	page := queuePage{Trusts: trustTabs(req.Hotel.Open), Others: otherTabs(due), Sellers: sellerOptions(sellers)}
	page.chooseTab(req.Query("tab"), req.Query("view"))

	if page.NeedList, err = req.listNeeds(s.Monitor); err != nil {
		return err
	}

	if page.ListsFindings {
		err = page.listFindings(req, s.Findings)
	} else {
		err = page.listCases(req, s.Reports)
	}
	if err != nil {
		return err
	}
	return req.render("queue", page)
}

func sellerOptions(sellers []parity.Channel) []option {
	var options []option
	for _, channel := range sellers {
		options = append(options, option{Value: string(channel), Label: channel.Name()})
	}
	return options
}

// chooseTab takes the tab and the view that the URL asks for, either of which may be empty.
func (p *queuePage) chooseTab(asked, view string) {
	p.Tab = tab{Key: toDoTab}
	for _, t := range slices.Concat(p.Trusts, p.Others) {
		if t.Key == asked {
			p.Tab = t
		}
	}

	// "To do" lists no single findings, and would be empty for a hotel that has only single sightings.
	onlySightings := asked == "" && p.surestTab().Trust == parity.SeenOnce
	if p.Tab.Key == toDoTab && (view == "findings" || onlySightings) {
		p.Tab = p.surestTab()
	}

	if view == "" && p.Tab.Key == historyTab {
		view = "findings"
	}
	p.ListsFindings = view == "findings" && p.FindingsTab() != ""
}

// FindingsTab is where this tab's single findings are. It is empty if it has no such list.
func (p queuePage) FindingsTab() string {
	switch {
	case p.Tab.Key == toDoTab:
		return p.surestTab().Key
	case p.Tab.Trust != 0 || p.Tab.Key == historyTab:
		return p.Tab.Key
	default:
		return ""
	}
}

// surestTab is the first trust that has open findings, or else the first.
func (p queuePage) surestTab() tab {
	for _, t := range p.Trusts {
		if t.Count > 0 {
			return t
		}
	}
	return p.Trusts[0]
}

func (p *queuePage) listCases(req *request, reports *report.Service) error {
	p.Filtered = req.Query("ota") != ""
	p.Sort = cmp.Or(finding.CaseSort(req.Query("sort")), p.Tab.cases.Sort, finding.CasesBySize)

	sections := []tab{p.Tab}
	if p.Tab.Key == toDoTab {
		sections = p.Trusts[:2]
	}

	for i, section := range sections {
		if section.Trust != 0 && section.Count == 0 {
			continue
		}

		query := section.cases
		query.Seller = req.Query("ota")
		query.Sort = p.Sort
		list, err := reports.HotelCases(req.ctx, req.Actor, req.Hotel.ID, query, req.listPage(rowsInQueue))
		if err != nil {
			return err
		}

		if i > 0 { // a case stands once, under its surest trust
			list.Items = slices.DeleteFunc(list.Items, func(c report.CaseView) bool {
				return c.Summary.ByTrust.Confirmed > 0
			})
		}
		if len(list.Items) > 0 || list.Next != nil {
			p.Cases = append(p.Cases, caseTableOf(list, section, p.Sort))
		}
	}
	return nil
}

func (p *queuePage) listFindings(req *request, findings *finding.Service) error {
	query := finding.Query{
		Status: req.Query("status"),
		Seller: req.Query("ota"),
		From:   req.Query("from"),
		To:     req.Query("to"),
	}
	p.Filtered = query != finding.Query{}

	query.Sort = finding.Sort(req.Query("sort"))
	filter, err := query.Filter()
	if err != nil {
		return err
	}
	if p.Tab.Trust != 0 {
		filter.Status = parity.Open
		filter.Trust = p.Tab.Trust
		filter.Sort = cmp.Or(filter.Sort, finding.ByNight)
	}

	p.Findings, err = findings.List(req.ctx, req.Actor, req.Hotel.ID, filter, req.listPage(rowsInQueue))
	return err
}
