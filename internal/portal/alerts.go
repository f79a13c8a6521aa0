package portal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/calendar"
	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/webhook"
)

const alertsPath = "/settings/alerts"

type alertsPage struct {
	hotel.AlertRule
	HasRule bool
	HasKey  bool
	Reach   parity.Trust      // of the hotel's sources
	Known   []parity.Channel  // the sellers to choose from
	Last    *webhook.Delivery // the newest
	Failed  *webhook.Delivery // the newest failure, which Retry sends again
}

// OutOfReach reports that no source of the hotel's gives the trust that the rule asks for.
func (p alertsPage) OutOfReach() bool { return p.Reach != 0 && p.Reach < p.MinTrust }

// Names reports that the rule names a seller.
func (p alertsPage) Names(seller parity.Channel) bool { return slices.Contains(p.Sellers, seller) }

// Alerts adds the pages of a hotel's alert rule.
func (p *Portal) Alerts(webhooks *webhook.Service, calendars *calendar.Service) {
	const path = "/hotels/{hotel}" + alertsPath
	show := func(name string) handler {
		return func(v *visit) error {
			page, err := p.alertsPage(v, webhooks, calendars)
			if err != nil {
				return err
			}
			return v.render(name, page)
		}
	}
	p.link(hotelSettings, menuLink{Label: "Alerts", Path: alertsPath})
	p.page("GET "+path, members, show("alerts"))
	p.page("GET "+path+"/rule", members, show("alertrule"))
	p.form(path+"/rule", members, p.saveAlertRule, show("alertrule"))
	p.form(path+"/test", admins, func(v *visit) error {
		if _, err := webhooks.SendTest(v.ctx, v.Actor, v.Hotel.ID); err != nil {
			return err
		}
		return v.done(v.At(alertsPath), "A test event is on its way.")
	}, show("alerts"))
}

func (p *Portal) alertsPage(v *visit, webhooks *webhook.Service, calendars *calendar.Service) (page alertsPage, err error) {
	setup, err := p.Hotels.Setup(v.ctx, v.Actor, v.Hotel.ID)
	if err != nil {
		return page, err
	}
	newest := func(status webhook.Status) (*webhook.Delivery, error) {
		list, err := webhooks.List(v.ctx, v.Actor, v.Hotel.ID, webhook.Filter{Status: status}, store.Page{Limit: 1})
		if len(list.Items) == 0 {
			return nil, err
		}
		return &list.Items[0], err
	}
	rule, ruleErr := p.Hotels.AlertRule(v.ctx, v.Actor, v.Hotel.ID)
	key, keyErr := webhooks.Key(v.ctx, v.Actor)
	coverage, coverageErr := calendars.Coverage(v.ctx, v.Actor, *v.Hotel)
	last, lastErr := newest("")
	failed, failedErr := newest(webhook.Failed)
	known := slices.Compact(slices.Sorted(slices.Values(slices.Concat(coverage.Sellers, rule.Sellers))))
	return alertsPage{rule, setup.HasRule(), key.Exists, coverage.Reach, known, last, failed}, cmp.Or(ruleErr, keyErr, coverageErr, lastErr, failedErr)
}

func (p *Portal) saveAlertRule(v *visit) error {
	rule := hotel.AlertRule{WebhookURL: v.text("webhookUrl"), Rule: hotel.Rule{
		Enabled: v.ticked("enabled"), SendClosed: v.ticked("sendClosed"), PayloadVersion: hotel.PayloadVersion(v.number("payloadVersion")),
		MaxNightsAhead: v.number("maxNightsAhead"), MaxEventsPerMinute: v.number("maxEventsPerMinute"),
	}}
	rule.MinDelta, rule.MinDeltaPct, rule.MinTrust = v.amount("minDeltaEurMinor", money.EUR), v.percent("minDeltaPct"), decoded[parity.Trust](v, "minTrust")
	names := strings.Join(append(v.r.PostForm["sellers"], v.text("otherSellers")), ",")
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || r == ';' }) {
		seller, err := parity.ParseChannel(name)
		if err != nil && strings.TrimSpace(name) != "" {
			return fault.Field("otherSellers", "%v", err)
		} else if err == nil {
			rule.Sellers = append(rule.Sellers, seller)
		}
	}
	if v.mistake != nil {
		return v.mistake
	}
	if _, err := p.Hotels.SetAlertRule(v.ctx, v.Actor, v.Hotel.ID, rule); err != nil {
		return err
	}
	return v.done(v.At(alertsPath), "The alert rule is saved.")
}
