package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/report"
)

type alertRulePage struct {
	hotel.AlertRule
	HasRule bool
	Choices criteriaChoices
	Own     money.Amount // the threshold in the hotel's currency
	Euros   money.Amount // zero, unless a hotel with another currency still has its threshold in euros
}

func (p *Portal) alertRule(reports *report.Service) {
	const path = "/hotels/{hotel}" + alertsPath + "/rule"

	load := func(req *request) (alertRulePage, error) {
		rule, hasRule, err := p.storedAlertRule(req)
		if err != nil {
			return alertRulePage{}, err
		}
		coverage, err := reports.Coverage(req.ctx, req.Actor, *req.Hotel)
		if err != nil {
			return alertRulePage{}, err
		}

		page := alertRulePage{AlertRule: rule, HasRule: hasRule, Own: rule.Threshold(req.Hotel.Currency)}
		page.Choices = req.criteriaChoices(rule.MinTrust, rule.Sellers, coverage.Sellers)
		if page.Own.Currency != req.Hotel.Currency {
			page.Euros, page.Own = page.Own, req.Hotel.Currency.Amount(0)
		}
		return page, nil
	}
	show := func(req *request) error {
		page, err := load(req)
		if err != nil {
			return err
		}
		return req.render("alertrule", page)
	}

	p.page("GET "+path, viewers, show)
	p.form(path, members, func(req *request) error {
		page, err := load(req)
		if err != nil {
			return err
		}
		return p.saveAlertRule(req, page.Choices)
	}, show)
}

// storedAlertRule is the hotel's rule, and whether a user has ever saved it.
func (p *Portal) storedAlertRule(req *request) (_ hotel.AlertRule, hasRule bool, _ error) {
	setup, err := p.Hotels.Setup(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return hotel.AlertRule{}, false, err
	}
	rule, err := p.Hotels.AlertRule(req.ctx, req.Actor, req.Hotel.ID)
	return rule, setup.HasRule(), err
}

func (p *Portal) saveAlertRule(req *request, choices criteriaChoices) error {
	rule := hotel.AlertRule{WebhookURL: req.text("webhookUrl")}
	rule.Enabled = req.ticked("enabled")
	rule.SendClosed = req.ticked("sendClosed")
	rule.PayloadVersion = hotel.PayloadVersion(req.number("payloadVersion"))
	rule.MaxNightsAhead = req.number("maxNightsAhead")
	rule.MaxEventsPerMinute = req.number("maxEventsPerMinute")
	rule.MinDeltaPct = req.percent("minDeltaPct")

	own := req.Hotel.Currency.Amount(req.amount("minDeltaMinor", req.Hotel.Currency))
	if err := hotel.CheckThreshold("minDeltaMinor", own.Minor, own.Currency); err != nil {
		return err
	}
	rule.SetThreshold(own)
	if own.Minor == 0 {
		rule.MinDelta = req.amount("minDeltaEurMinor", money.EUR)
	}

	var err error
	if rule.MinTrust, rule.Sellers, err = req.postedCriteria(choices); err != nil {
		return err
	}
	if req.fieldError != nil {
		return req.fieldError
	}

	if _, err := p.Hotels.SetAlertRule(req.ctx, req.Actor, req.Hotel.ID, rule); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(alertsPath), "The alert rule is saved.")
}

func (p *Portal) copyAlertRule() {
	const path = "/hotels/{hotel}" + alertsPath + "/copy"

	show := func(req *request) error {
		all, err := p.Hotels.All(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		others := slices.DeleteFunc(all, func(h hotel.Hotel) bool { return h.ID == req.Hotel.ID })
		return req.render("alertcopy", others)
	}

	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		to := req.postedIDs("hotels")
		if len(to) == 0 {
			return fault.New(fault.Invalid, "tick at least one hotel")
		}
		if err := p.Hotels.CopyAlertRule(req.ctx, req.Actor, req.Hotel.ID, to, req.ticked("withUrl")); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "The rule is copied to %s.", prose.Count(len(to), "hotel"))
	}, show)
}
