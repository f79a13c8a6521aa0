package portal

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

const patternsAboveQueue = 3

type groupQueuePage struct {
	Cases    store.List[caseRow]
	Patterns []report.Pattern
	Filtered bool

	Regions []option
	Sellers []option
	Causes  []option
	Owners  []option
}

// GroupQueue adds the one queue of all the user's hotels, and the patterns across them.
func (p *Portal) GroupQueue(s FindingServices) {
	p.page("GET /cases", viewers, s.showGroupQueue)
	p.form("/cases", members, s.changeTickedCases, s.showGroupQueue)

	p.page("GET /cases/export", viewers, func(req *request) error {
		actor, err := req.actorInRegion()
		if err != nil {
			return err
		}
		file, err := s.Reports.ExportCases(req.ctx, actor, req.caseQuery(), req.exportFormat())
		if err != nil {
			return err
		}
		return req.sendReportFile(file)
	})

	p.page("GET /patterns", viewers, func(req *request) error {
		actor, err := req.actorInRegion()
		if err != nil {
			return err
		}
		patterns, err := s.Reports.Patterns(req.ctx, actor)
		if err != nil {
			return err
		}
		return req.render("patterns", patterns)
	})
}

// actorInRegion is the user with only the hotels of the region that the URL names, if it names one.
func (req *request) actorInRegion() (account.Actor, error) {
	region := req.Query("region")
	if region == "" {
		return req.Actor, nil
	}
	return req.portal.Accounts.InRegion(req.ctx, req.Actor, ident.Parse(region))
}

func (req *request) regionOptions() ([]option, error) {
	regions, err := req.portal.Accounts.Regions(req.ctx, req.Actor)
	if err != nil {
		return nil, err
	}

	var options []option
	for _, region := range regions {
		options = append(options, option{Value: region.ID.String(), Label: region.Name})
	}
	return options, nil
}

func (req *request) caseQuery() finding.CaseQuery {
	query := finding.CaseQuery{
		Status: finding.CaseStatus(req.Query("status")),
		Trust:  req.Query("trust"),
		Seller: req.Query("ota"),
		Cause:  req.Query("cause"),
		Owner:  req.Query("ownerId"),
		Sort:   cmp.Or(finding.CaseSort(req.Query("sort")), finding.CasesBySize),
	}

	switch req.Query("due") {
	case "today":
		query.Due = true
	case "week":
		query.DueBy = (req.portal.Now().Date(time.UTC) + 7).String()
	}
	return query
}

func (s FindingServices) showGroupQueue(req *request) error {
	actor, err := req.actorInRegion()
	if err != nil {
		return err
	}
	queue, err := s.Reports.GroupQueue(req.ctx, actor, req.caseQuery(), req.listPage(rowsInQueue))
	if err != nil {
		return err
	}

	page := groupQueuePage{
		Cases:    store.MapList(queue.Cases, caseRowOf),
		Patterns: queue.Patterns,
		Filtered: queue.Filtered,
	}
	for _, owner := range queue.Owners {
		page.Owners = append(page.Owners, option{Value: owner.User.String(), Label: owner.Name})
	}
	if err := s.addFilterOptions(req, &page); err != nil {
		return err
	}
	return req.render("groupqueue", page)
}

// WorstPatterns are those that stand above the queue.
func (p groupQueuePage) WorstPatterns() []report.Pattern {
	return p.Patterns[:min(len(p.Patterns), patternsAboveQueue)]
}

func (s FindingServices) addFilterOptions(req *request, page *groupQueuePage) error {
	sellers, err := s.Reports.Sellers(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	page.Sellers = sellerOptions(sellers)

	for _, c := range cause.All() {
		page.Causes = append(page.Causes, option{Value: string(c), Label: c.Name()})
	}

	page.Regions, err = req.regionOptions()
	return err
}

// changeTickedCases does what the pressed button says to each ticked case.
func (s FindingServices) changeTickedCases(req *request) error {
	ids := req.postedIDs("ids")
	if len(ids) == 0 {
		return fault.New(fault.Invalid, "tick at least one case first")
	}

	var err error
	var outcome string
	switch req.text("action") {
	case "assign":
		outcome = "given the new owner"
		err = s.Findings.ChangeCases(req.ctx, req.Actor, ids, finding.CaseChange{Owner: new(req.text("owner"))})
	case "follow-up":
		outcome = "given the follow-up date"
		err = s.Findings.ChangeCases(req.ctx, req.Actor, ids, finding.CaseChange{FollowUp: new(req.text("followUp"))})
	case "dismiss":
		outcome = "dismissed"
		err = s.dismissCases(req, ids)
	case "resume":
		outcome = "no longer dismissed"
		err = s.Monitor.ResumeCases(req.ctx, req.Actor, ids)
	default:
		err = fault.New(fault.Invalid, "choose what to do with the ticked cases")
	}
	if err != nil {
		return err
	}
	return req.redirectWithNotice(req.r.URL.RequestURI(), "%s %s.", prose.Count(len(ids), "case"), outcome)
}

func (s FindingServices) dismissCases(req *request, ids []ident.ID) error {
	until := decodeField[chrono.Date](req, "until")
	if until == 0 {
		return fault.Field("until", "must be a date")
	}
	return s.Monitor.DismissCases(req.ctx, req.Actor, ids, until, req.text("reason"))
}

// WasTicked keeps a row ticked when its form is refused.
func (v *view) WasTicked(id ident.ID) bool { return slices.Contains(v.r.PostForm["ids"], id.String()) }
