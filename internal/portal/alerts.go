package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
)

const alertsPath = "/settings/alerts"

// AlertServices is what the pages of alerts draw on.
type AlertServices struct {
	Alerts      *alert.Service
	Reports     *report.Service
	Connections *connect.Service
	Digests     *digest.Service
}

type alertsPage struct {
	hotel.AlertRule
	HasRule      bool
	HasKey       bool
	Reach        parity.Trust // of the hotel's linked sources and current prices
	Destinations []alert.DestinationName
	Recipients   []digest.Recipient
	CanMail      bool

	Last         *alert.Delivery // the newest to the hotel's webhook URL
	LastFailure  *alert.Delivery
	Failures     int
	AwaitingRate int // findings whose event waits for an exchange rate
}

// OutOfReach reports that no source of the hotel's gives the trust that the rule asks for.
func (p alertsPage) OutOfReach() bool { return p.Reach != 0 && p.Reach < p.MinTrust }

// SendsNothing reports that the hotel has no destination, digest or webhook URL.
func (p alertsPage) SendsNothing() bool {
	return len(p.Destinations) == 0 && len(p.Recipients) == 0 && p.WebhookURL == ""
}

// Alerts adds the pages of a hotel's alert rule and its digests.
func (p *Portal) Alerts(s AlertServices) {
	const path = "/hotels/{hotel}" + alertsPath
	show := func(req *request) error { return p.showAlerts(req, s) }

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Alerts", Path: alertsPath})
	p.page("GET "+path, viewers, show)
	p.form(path+"/test", admins, func(req *request) error { return sendTestEvent(req, s.Alerts) }, show)

	p.alertRule(s.Reports)
	p.copyAlertRule()
	p.digests(s.Digests, show)
}

func sendTestEvent(req *request, alerts *alert.Service) error {
	if err := requireSigningKey(req, alerts); err != nil {
		return err
	}
	if _, err := alerts.SendTest(req.ctx, req.Actor, req.Hotel.ID); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(alertsPath), "A test event is queued. Its answer shows below.")
}

func (p *Portal) showAlerts(req *request, s AlertServices) error {
	page := alertsPage{CanMail: s.Digests.CheckMailServer() == nil}

	var err error
	if page.AlertRule, page.HasRule, err = p.storedAlertRule(req); err != nil {
		return err
	}
	if page.Reach, err = reachableTrust(req, s); err != nil {
		return err
	}
	if page.Recipients, err = s.Digests.Recipients(req.ctx, req.Actor, req.Hotel.ID); err != nil {
		return err
	}
	if page.Destinations, err = s.Alerts.DestinationsOf(req.ctx, req.Actor, req.Hotel.ID); err != nil {
		return err
	}
	if err := page.loadDeliveries(req, s.Alerts); err != nil {
		return err
	}
	return req.render("alerts", page)
}

func reachableTrust(req *request, s AlertServices) (parity.Trust, error) {
	coverage, err := s.Reports.Coverage(req.ctx, req.Actor, *req.Hotel)
	if err != nil {
		return 0, err
	}
	linked, err := s.Connections.ReachableTrust(req.ctx, req.Actor, req.Hotel.ID)
	return max(coverage.Reach, linked), err
}

func (p *alertsPage) loadDeliveries(req *request, alerts *alert.Service) error {
	key, err := alerts.Key(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	p.HasKey = key.Exists

	if p.AwaitingRate, err = alerts.CountAwaitingRate(req.ctx, *req.Hotel); err != nil {
		return err
	}

	recent, err := alerts.List(req.ctx, req.Actor, req.Hotel.ID, alert.Filter{}, store.Page{})
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(recent.Items, func(d alert.Delivery) bool { return d.Destination == 0 }); i >= 0 {
		p.Last = &recent.Items[i]
	}

	onlyFailed := alert.Filter{Status: alert.Failed}
	failed, err := alerts.List(req.ctx, req.Actor, req.Hotel.ID, onlyFailed, store.Page{Limit: 1})
	if err != nil || len(failed.Items) == 0 {
		return err
	}
	p.LastFailure = &failed.Items[0]
	p.Failures, err = alerts.CountFailures(req.ctx, req.Actor, alert.Failures{Hotel: req.Hotel.ID})
	return err
}
