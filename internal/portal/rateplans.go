package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/parity"
)

const ratePlansPage = "/settings/rate-plans"

func (p *Portal) ratePlans(pages matchPages) {
	const path = "/hotels/{hotel}" + ratePlansPage
	show := pages.show("rateplans")

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Rate plans", Path: ratePlansPage})
	p.page("GET "+path, viewers, show)
	p.form(path, members, pages.saveRatePlan, show)
	p.form(path+"/map", members, pages.matchRatePlan, show)
	p.form(path+"/remove", members, pages.removeRatePlanRow, show)
	p.form(path+"/member-discount", members, pages.saveMemberDiscount, show)
}

// RatePlanNames is the hotel's rate plans, and then the standard ones that it does not have.
func (p matchPage) RatePlanNames() []string {
	var names []string
	for _, plan := range slices.Concat(p.RatePlans.RatePlans, matching.StandardPlans()) {
		if !slices.Contains(names, plan.Name) {
			names = append(names, plan.Name)
		}
	}
	return names
}

func (m matchPages) saveRatePlan(req *request) error {
	saved := parity.RatePlan{
		Name:         req.text("name"),
		Board:        decodeField[parity.Board](req, "board"),
		Cancellation: decodeField[parity.Cancellation](req, "cancellation"),
	}

	return req.configure(m.monitors, ratePlansPage, "The rate plan is saved.", func(setup *hotel.Setup) {
		plans := &setup.RatePlans.RatePlans
		if i := slices.IndexFunc(*plans, func(old parity.RatePlan) bool { return old.Name == saved.Name }); i >= 0 {
			(*plans)[i] = saved
		} else {
			*plans = append(*plans, saved)
		}
	})
}

func (m matchPages) matchRatePlan(req *request) error {
	mapping := parity.RatePlanMapping{
		Channel:     decodeField[parity.Channel](req, "channel"),
		RatePlanRef: req.r.PostForm.Get("ratePlanRef"),
		RatePlan:    req.r.PostForm.Get("ratePlan"),
	}

	choices := matching.Choices{RatePlans: []parity.RatePlanMapping{mapping}}
	effect, err := m.matches.Try(req.ctx, req.Actor, req.Hotel.ID, choices)
	if err != nil {
		return err
	}

	// Telling offers on other terms apart is what this match is for, so only the loss of a finding is questioned.
	if effect.Withdrawn > 0 {
		if err := req.askAbout(effect, mapping.RatePlanRef, mapping.RatePlan); err != nil {
			return err
		}
	}

	return req.configure(m.monitors, ratePlansPage, "The rate plan is matched."+confirmedWords(effect), choices.AddTo)
}

func (m matchPages) saveMemberDiscount(req *request) error {
	discount := req.percent("memberDiscountPct")

	return req.configure(m.monitors, ratePlansPage, "The member discount is saved.", func(setup *hotel.Setup) {
		setup.RatePlans.MemberDiscount = discount
	})
}

// removeRatePlanRow removes a match, or a rate plan with its matches.
func (m matchPages) removeRatePlanRow(req *request) error {
	leadsTo := func(match parity.RatePlanMapping, plan parity.RatePlan) bool { return match.RatePlan == plan.Name }

	return req.configure(m.monitors, ratePlansPage, removedAndCompared, func(setup *hotel.Setup) {
		removePostedDefinitionOrMatch(req, &setup.RatePlans.RatePlans, &setup.RatePlans.Mappings, leadsTo)
	})
}
