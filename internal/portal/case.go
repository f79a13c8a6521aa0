package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

const findingsInCase = 100

type casePage struct {
	caseRow
	Owners   []option
	Notes    []finding.Note
	Findings store.List[finding.Finding]
	ShowsAll bool // of its findings, and not only the current ones
}

// Case adds the page on which a case is worked.
func (p *Portal) Case(s FindingServices) {
	const path = "/cases/{case}"
	form := func(action string, submit func(*request, ident.ID) error) {
		p.form(path+action, members, func(req *request) error {
			c, err := s.findCase(req)
			if err != nil {
				return err
			}
			return submit(req, c.ID)
		}, s.showCase)
	}

	p.page("GET "+path, viewers, s.showCase)
	form("", func(req *request, _ ident.ID) error { return s.closeTicked(req) })
	form("/work", s.saveFollowUp)
	form("/notes", s.addNote)
	form("/dismiss", s.dismissCase)
	form("/resume", s.resumeCase)
}

func casePath(id ident.ID) string { return "/cases/" + id.String() }

// findCase reads the case that the path names, and makes the page one about its hotel.
func (s FindingServices) findCase(req *request) (report.CaseView, error) {
	c, err := s.Reports.Case(req.ctx, req.Actor, req.pathID("case"))
	if err != nil {
		return report.CaseView{}, err
	}
	return c, req.loadHotel(c.Hotel)
}

func (s FindingServices) showCase(req *request) error {
	c, err := s.findCase(req)
	if err != nil {
		return err
	}
	page := casePage{caseRow: caseRowOf(&c), ShowsAll: req.Query("show") == "all" || c.Status() == finding.CaseClosed}

	filter := finding.Filter{Case: c.ID, Sort: finding.ByNight}
	switch {
	case page.ShowsAll:
	case c.Status() == finding.CaseOpen:
		filter.Status = parity.Open
	default:
		filter.Status = parity.Dismissed
		filter.From = c.Today
	}
	page.Findings, err = s.Findings.List(req.ctx, req.Actor, c.Hotel, filter, req.listPage(findingsInCase))
	if err != nil {
		return err
	}

	notes, err := s.Findings.Notes(req.ctx, req.Actor, c.ID, store.Page{Limit: store.MaxLimit})
	if err != nil {
		return err
	}
	page.Notes = notes.Items

	if page.Owners, err = s.ownerOptions(req, c.OwnerEmail); err != nil {
		return err
	}
	return req.render("case", page)
}

// ownerOptions includes the present owner, even one who could no longer be chosen.
func (s FindingServices) ownerOptions(req *request, present string) ([]option, error) {
	owners, err := s.Reports.HotelOwners(req.ctx, *req.Hotel)
	if err != nil {
		return nil, err
	}

	var options []option
	for _, owner := range owners {
		options = append(options, option{Value: owner.Name, Label: owner.Name})
	}
	if own := (option{Value: present, Label: present}); present != "" && !slices.Contains(options, own) {
		options = append(options, own)
	}
	return options, nil
}

func (s FindingServices) saveFollowUp(req *request, id ident.ID) error {
	// "Own it" posts the owner alone.
	posted := func(name string) *string {
		if !req.r.PostForm.Has(name) {
			return nil
		}
		return new(req.text(name))
	}

	change := finding.CaseChange{
		Owner:       posted("owner"),
		FollowUp:    posted("followUp"),
		TestBooking: posted("testBooking"),
	}
	if err := s.Findings.ChangeCases(req.ctx, req.Actor, []ident.ID{id}, change); err != nil {
		return err
	}
	return req.redirectWithNotice(casePath(id), "The case is saved.")
}

func (s FindingServices) addNote(req *request, id ident.ID) error {
	if _, err := s.Findings.AddNote(req.ctx, req.Actor, id, req.text("text")); err != nil {
		return err
	}
	return req.redirectWithNotice(casePath(id), "Your note is added.")
}

func (s FindingServices) dismissCase(req *request, id ident.ID) error {
	if err := s.dismissCases(req, []ident.ID{id}); err != nil {
		return err
	}
	until := decodeField[chrono.Date](req, "until")
	return req.redirectWithNotice(casePath(id), "The case is dismissed until %s.", prose.Day(until))
}

func (s FindingServices) resumeCase(req *request, id ident.ID) error {
	result, err := s.Monitor.ResumeCase(req.ctx, req.Actor, id)
	if err != nil {
		return err
	}
	return req.redirectWithNotice(casePath(id), "The dismissal has ended, and %s opened again.",
		prose.Count(result.Opened, "finding"))
}
