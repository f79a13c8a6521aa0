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
func (s FindingServices) findCase(v *visit) (cases.Case, error) {
	c, err := s.Cases.Get(v.ctx, v.Actor, v.id("case"))
	if err != nil {
		return c, err
	}
	return c, v.about(c.Hotel)
}

// Case adds the page on which a case is worked.
func (p *Portal) Case(s FindingServices) {
	const path = "/cases/{case}"
	form := func(action string, submit func(v *visit, c cases.Case, page string) error) {
		p.form(path+action, members, func(v *visit) error {
			c, err := s.findCase(v)
			if err != nil {
				return err
			}
			return submit(v, c, "/cases/"+c.ID.String())
		}, s.showCase)
	}
	p.page("GET "+path, members, s.showCase)
	form("", func(v *visit, _ cases.Case, _ string) error { return s.closeTicked(v) })
	form("/work", func(v *visit, c cases.Case, page string) error {
		sent := func(name string) *string {
			if !v.r.PostForm.Has(name) {
				return nil
			}
			return new(v.text(name))
		}
		if _, err := s.Cases.Change(v.ctx, v.Actor, c.ID, cases.CaseChange{Owner: sent("owner"), FollowUp: sent("followUp"), TestBooking: sent("testBooking")}); err != nil {
			return err
		}
		return v.done(page, "The case is saved.")
	})
	form("/notes", func(v *visit, c cases.Case, page string) error {
		if _, err := s.Cases.AddNote(v.ctx, v.Actor, c.ID, v.text("text")); err != nil {
			return err
		}
		return v.done(page, "Your note is added.")
	})
	form("/dismiss", func(v *visit, c cases.Case, page string) error {
		until := decoded[chrono.Date](v, "until")
		if until == 0 {
			return fault.Field("until", "must be a date")
		}
		if _, err := s.Monitor.DismissCase(v.ctx, v.Actor, c.ID, until, v.text("reason")); err != nil {
			return err
		}
		return v.done(page, "The case is dismissed until %s.", offer.Day(until))
	})
	form("/resume", func(v *visit, c cases.Case, page string) error {
		result, err := s.Monitor.ResumeCase(v.ctx, v.Actor, c.ID)
		if err != nil {
			return err
		}
		return v.done(page, "The dismissal has ended, and %s opened again.", prose.Count(result.Opened, "finding"))
	})
}

func (s FindingServices) showCase(v *visit) error {
	c, err := s.findCase(v)
	if err != nil {
		return err
	}
	page, filter := casePage{Case: c, Trusts: trustsOf(c.ByTrust)}, finding.Filter{Case: c.ID, Sort: finding.ByNight}
	switch c.Status {
	case cases.Open:
		filter.Status = parity.Open
	case cases.Dismissed:
		filter.Status, filter.From = parity.Dismissed, v.Hotel.Today(v.portal.Now())
	}
	if page.Findings, err = s.Findings.List(v.ctx, v.Actor, c.Hotel, filter, v.pageOf(findingsInCase)); err != nil {
		return err
	}
	notes, err := s.Cases.Notes(v.ctx, v.Actor, c.ID, store.Page{Limit: store.MaxLimit})
	if err != nil {
		return err
	}
	team, err := v.portal.Accounts.Team(v.ctx, v.Actor, store.Page{Limit: store.MaxLimit})
	if err != nil {
		return err
	}
	page.Notes = notes.Items
	for _, user := range team.Items {
		page.Team = append(page.Team, option{user.Email, user.Email})
	}
	return v.render("case", page)
}
