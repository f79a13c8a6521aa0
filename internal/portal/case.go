package portal

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/offer"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/store"
)

const findingsInCase = 100

type casePage struct {
	cases.Case
	Trusts   []trustCount
	Team     []option
	Notes    []cases.CaseNote
	Findings store.List[finding.Finding]
}

// findCase reads the case that the path names, and makes the page one about its hotel.
func (s FindingServices) findCase(req *request) (cases.Case, error) {
	c, err := s.Cases.Get(req.ctx, req.Actor, req.pathID("case"))
	if err != nil {
		return c, err
	}
	return c, req.loadHotel(c.Hotel)
}

// Case adds the page on which a case is worked.
func (p *Portal) Case(s FindingServices) {
	const path = "/cases/{case}"
	form := func(action string, submit func(req *request, c cases.Case, page string) error) {
		p.form(path+action, members, func(req *request) error {
			c, err := s.findCase(req)
			if err != nil {
				return err
			}
			return submit(req, c, "/cases/"+c.ID.String())
		}, s.showCase)
	}
	p.page("GET "+path, members, s.showCase)
	form("", func(req *request, _ cases.Case, _ string) error { return s.closeTicked(req) })
	form("/work", func(req *request, c cases.Case, page string) error {
		sent := func(name string) *string {
			if !req.r.PostForm.Has(name) {
				return nil
			}
			return new(req.text(name))
		}
		if _, err := s.Cases.Change(req.ctx, req.Actor, c.ID, cases.CaseChange{Owner: sent("owner"), FollowUp: sent("followUp"), TestBooking: sent("testBooking")}); err != nil {
			return err
		}
		return req.redirectWithNotice(page, "The case is saved.")
	})
	form("/notes", func(req *request, c cases.Case, page string) error {
		if _, err := s.Cases.AddNote(req.ctx, req.Actor, c.ID, req.text("text")); err != nil {
			return err
		}
		return req.redirectWithNotice(page, "Your note is added.")
	})
	form("/dismiss", func(req *request, c cases.Case, page string) error {
		until := decodeField[chrono.Date](req, "until")
		if until == 0 {
			return fault.Field("until", "must be a date")
		}
		if _, err := s.Monitor.DismissCase(req.ctx, req.Actor, c.ID, until, req.text("reason")); err != nil {
			return err
		}
		return req.redirectWithNotice(page, "The case is dismissed until %s.", offer.Day(until))
	})
	form("/resume", func(req *request, c cases.Case, page string) error {
		result, err := s.Monitor.ResumeCase(req.ctx, req.Actor, c.ID)
		if err != nil {
			return err
		}
		return req.redirectWithNotice(page, "The dismissal has ended, and %s opened again.", prose.Count(result.Opened, "finding"))
	})
}

func (s FindingServices) showCase(req *request) error {
	c, err := s.findCase(req)
	if err != nil {
		return err
	}
	page, filter := casePage{Case: c, Trusts: trustsOf(c.ByTrust)}, finding.Filter{Case: c.ID, Sort: finding.ByNight}
	switch c.Status {
	case cases.Open:
		filter.Status = parity.Open
	case cases.Dismissed:
		filter.Status, filter.From = parity.Dismissed, req.Hotel.Today(req.portal.Now())
	}
	if page.Findings, err = s.Findings.List(req.ctx, req.Actor, c.Hotel, filter, req.listPage(findingsInCase)); err != nil {
		return err
	}
	notes, err := s.Cases.Notes(req.ctx, req.Actor, c.ID, store.Page{Limit: store.MaxLimit})
	if err != nil {
		return err
	}
	team, err := req.portal.Accounts.Team(req.ctx, req.Actor, store.Page{Limit: store.MaxLimit})
	if err != nil {
		return err
	}
	page.Notes = notes.Items
	for _, user := range team.Items {
		page.Team = append(page.Team, option{user.Email, user.Email})
	}
	return req.render("case", page)
}
