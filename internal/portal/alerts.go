package portal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/calendar"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
)

const alertsPath = "/settings/alerts"

type alertsPage struct {
	hotel.AlertRule
	HasRule bool
	HasKey  bool
	Reach   parity.Trust     // of the hotel's linked sources and current prices
	Known   []parity.Channel // the sellers to choose from
	Last    *alert.Delivery  // the newest
	Failed  *alert.Delivery  // the newest failure, which Retry sends again

	Recipients []digest.Recipient
	CanMail    bool
}

// OutOfReach reports that no source of the hotel's gives the trust that the rule asks for.
func (p alertsPage) OutOfReach() bool { return p.Reach != 0 && p.Reach < p.MinTrust }

// Names reports that the rule names a seller.
func (p alertsPage) Names(seller parity.Channel) bool { return slices.Contains(p.Sellers, seller) }

// AlertServices is what the pages of alerts draw on.
type AlertServices struct {
	Webhooks  *alert.Service
	Calendars *calendar.Service
	Feeds     *connect.Service
	Digests   *digest.Service
}

// Alerts adds the pages of a hotel's alert rule and its digests.
func (p *Portal) Alerts(s AlertServices) {
	const path = "/hotels/{hotel}" + alertsPath
	show := func(name string) handler {
		return func(req *request) error {
			page, err := p.alertsPage(req, s)
			if err != nil {
				return err
			}
			return req.render(name, page)
		}
	}
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Alerts", Path: alertsPath})
	p.page("GET "+path, members, show("alerts"))
	p.page("GET "+path+"/rule", members, show("alertrule"))
	p.form(path+"/rule", members, p.saveAlertRule, show("alertrule"))
	p.form(path+"/test", admins, func(req *request) error {
		if _, err := s.Webhooks.SendTest(req.ctx, req.Actor, req.Hotel.ID); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "A test event is on its way.")
	}, show("alerts"))
	p.copyAlertRule()
	p.recipients(s.Digests, show("alerts"))
	p.digestPreview(s.Digests)
}

func (p *Portal) copyAlertRule() {
	const path = "/hotels/{hotel}" + alertsPath + "/copy"
	show := func(req *request) error {
		var others []hotel.Hotel
		for cursor := new(""); cursor != nil; {
			some, err := p.Hotels.List(req.ctx, req.Actor, store.Page{Limit: store.MaxLimit, Cursor: *cursor})
			if err != nil {
				return err
			}
			others, cursor = append(others, slices.DeleteFunc(some.Items, func(h hotel.Hotel) bool { return h.ID == req.Hotel.ID })...), some.Next
		}
		slices.SortFunc(others, byName)
		return req.render("alertcopy", others)
	}
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		var to []ident.ID
		for _, id := range req.r.PostForm["hotels"] {
			to = append(to, ident.Parse(id))
		}
		if len(to) == 0 {
			return fault.New(fault.Invalid, "tick at least one hotel")
		}
		if err := p.Hotels.CopyAlertRule(req.ctx, req.Actor, req.Hotel.ID, to, req.ticked("withUrl")); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "The rule is copied to %s.", prose.Count(len(to), "hotel"))
	}, show)
}

func (p *Portal) alertsPage(req *request, s AlertServices) (page alertsPage, err error) {
	setup, err := p.Hotels.Setup(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return page, err
	}
	newest := func(status alert.Status) (*alert.Delivery, error) {
		list, err := s.Webhooks.List(req.ctx, req.Actor, req.Hotel.ID, alert.Filter{Status: status}, store.Page{Limit: 1})
		if len(list.Items) == 0 {
			return nil, err
		}
		return &list.Items[0], err
	}
	rule, ruleErr := p.Hotels.AlertRule(req.ctx, req.Actor, req.Hotel.ID)
	key, keyErr := s.Webhooks.Key(req.ctx, req.Actor)
	coverage, coverageErr := s.Calendars.Coverage(req.ctx, req.Actor, *req.Hotel)
	linked, linkedErr := s.Feeds.ReachableTrust(req.ctx, req.Actor, req.Hotel.ID)
	recipients, recipientsErr := s.Digests.Recipients(req.ctx, req.Actor, req.Hotel.ID)
	last, lastErr := newest("")
	failed, failedErr := newest(alert.Failed)
	known := slices.Compact(slices.Sorted(slices.Values(slices.Concat(coverage.Sellers, rule.Sellers))))
	return alertsPage{rule, setup.HasRule(), key.Exists, max(coverage.Reach, linked), known, last, failed, recipients, s.Digests.CheckMailServer() == nil},
		cmp.Or(ruleErr, keyErr, coverageErr, linkedErr, recipientsErr, lastErr, failedErr)
}

func (p *Portal) saveAlertRule(req *request) error {
	rule := hotel.AlertRule{WebhookURL: req.text("webhookUrl"), Rule: hotel.Rule{
		Enabled: req.ticked("enabled"), SendClosed: req.ticked("sendClosed"), PayloadVersion: hotel.PayloadVersion(req.number("payloadVersion")),
		MaxNightsAhead: req.number("maxNightsAhead"), MaxEventsPerMinute: req.number("maxEventsPerMinute"),
	}}
	rule.MinDelta, rule.MinDeltaPct, rule.MinTrust = req.amount("minDeltaEurMinor", money.EUR), req.percent("minDeltaPct"), decodeField[parity.Trust](req, "minTrust")
	names := strings.Join(append(req.r.PostForm["sellers"], req.text("otherSellers")), ",")
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || r == ';' }) {
		seller, err := parity.ParseChannel(name)
		if err != nil && strings.TrimSpace(name) != "" {
			return fault.Field("otherSellers", "%v", err)
		} else if err == nil {
			rule.Sellers = append(rule.Sellers, seller)
		}
	}
	if req.fieldError != nil {
		return req.fieldError
	}
	if _, err := p.Hotels.SetAlertRule(req.ctx, req.Actor, req.Hotel.ID, rule); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(alertsPath), "The alert rule is saved.")
}
