package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/checklist"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/monitor"
)

const (
	checklistPage = "/settings/checklist"

	// maxFindingsForChecklist keeps a long queue quick: the checklist reads every open finding.
	maxFindingsForChecklist = 500
)

// Checklist adds the page of a hotel's steps to a confirmed alert. The queue shows it too, until there is one.
func (p *Portal) Checklist(checklists *checklist.Service, monitors *monitor.Service) {
	const path = "/hotels/{hotel}" + checklistPage
	p.checklists = checklists

	show := func(req *request) error {
		list, err := checklists.Of(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		return req.render("checklist", list)
	}
	pages := matchPages{matches: checklists.Matches, monitors: monitors}

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Checklist", Path: checklistPage})
	p.page("GET "+path, viewers, show)
	p.form(path, members, pages.acceptSuggestions, show)
}

// UnfinishedChecklist is for the hotel's queue. It is nil once a finding is confirmed or no step is left.
func (v *view) UnfinishedChecklist() (*checklist.Checklist, error) {
	if open := v.Hotel.Open; open.Confirmed > 0 || open.Total() > maxFindingsForChecklist {
		return nil, nil
	}

	list, err := v.portal.checklists.Of(v.ctx, v.Actor, v.Hotel.ID)
	if err != nil || list.Left() == 0 {
		return nil, err
	}
	return &list, nil
}

// checklistView is what the checklist's template needs, wherever it is shown.
type checklistView struct {
	checklist.Checklist
	Page *view
}

// WithChecklist hands a checklist to its template.
func (v *view) WithChecklist(list checklist.Checklist) checklistView {
	return checklistView{Checklist: list, Page: v}
}

// acceptSuggestions makes the ticked matches, of those that are still suggested.
func (m matchPages) acceptSuggestions(req *request) error {
	unmapped, err := m.matches.Unmapped(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return err
	}

	suggested := unmapped.Suggestions()
	choices := matching.Choices{
		Rooms:     tickedRows(req, suggested.Rooms),
		RatePlans: tickedRows(req, suggested.RatePlans),
	}
	if choices.Count() == 0 {
		return fault.New(fault.Invalid, "nothing was saved: tick at least one of the suggestions below")
	}

	effect, err := m.matches.Try(req.ctx, req.Actor, req.Hotel.ID, choices)
	if err != nil {
		return err
	}

	notice := "Accepted " + prose.Count(choices.Count(), "suggestion") + "." + confirmedWords(effect)
	if effect.Withdrawn > 0 {
		notice += " It withdrew " + prose.Count(effect.Withdrawn, "finding") + " that compared unlike offers."
	}
	return req.configure(m.monitors, checklistPage, notice, choices.AddTo)
}

// tickedRows keeps the items whose keys the form posts as "row".
func tickedRows[T any](req *request, items []T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return !slices.Contains(req.r.PostForm["row"], rowKey(item)) })
}
