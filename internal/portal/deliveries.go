package portal

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	deliveriesPath = "/settings/deliveries" // of a hotel
	failuresPath   = "/settings/failures"   // of the account

	deliveriesOnPage = 25
)

// deliveryLog is a page of deliveries, with the names of where they went.
type deliveryLog struct {
	store.List[alert.Delivery]
	Destinations map[ident.ID]string
	Hotels       map[ident.ID]string // empty on a hotel's own page
	Failures     int                 // on all pages
	Yesterday    string
}

func (p *Portal) deliveries(alerts *alert.Service) {
	const hotelPath = "/hotels/{hotel}" + deliveriesPath

	showOfHotel := func(req *request) error {
		filter := alert.Filter{Status: alert.Status(req.Query("status"))}
		list, err := alerts.List(req.ctx, req.Actor, req.Hotel.ID, filter, req.listPage(deliveriesOnPage))
		if err != nil {
			return err
		}
		log, err := p.deliveryLog(req, alerts, list, alert.Failures{Hotel: req.Hotel.ID})
		if err != nil {
			return err
		}
		return req.render("deliveries", log)
	}
	showFailures := func(req *request) error {
		list, err := alerts.Failures(req.ctx, req.Actor, req.listPage(deliveriesOnPage))
		if err != nil {
			return err
		}
		log, err := p.deliveryLog(req, alerts, list, alert.Failures{})
		if err != nil {
			return err
		}
		return req.render("failures", log)
	}

	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Deliveries", Path: deliveriesPath})
	p.page("GET "+hotelPath, viewers, showOfHotel)
	p.form(hotelPath+"/retry", admins, func(req *request) error { return retryHotel(req, alerts) }, showOfHotel)

	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Failed alerts", Path: failuresPath})
	p.page("GET "+failuresPath, viewers, showFailures)
	p.form(failuresPath+"/{delivery}/retry", admins, func(req *request) error {
		return retryOne(req, alerts)
	}, showFailures)
	p.form(failuresPath+"/retry", admins, func(req *request) error {
		retried, err := alerts.RetryAll(req.ctx, req.Actor, alert.Failures{})
		if err != nil {
			return err
		}
		return req.redirectWithNotice(failuresPath, "%s", retriedInWords(retried))
	}, showFailures)
}

func (p *Portal) deliveryLog(
	req *request, alerts *alert.Service, list store.List[alert.Delivery], failures alert.Failures,
) (deliveryLog, error) {
	yesterday := p.Now().Add(-24 * time.Hour).Time().In(req.zone())
	log := deliveryLog{List: list, Hotels: map[ident.ID]string{}, Yesterday: yesterday.Format(dateTimeLayout)}

	var err error
	if log.Destinations, err = alerts.DestinationNames(req.ctx, req.Actor, list.Items); err != nil {
		return deliveryLog{}, err
	}
	if log.Failures, err = alerts.CountFailures(req.ctx, req.Actor, failures); err != nil {
		return deliveryLog{}, err
	}
	if req.Hotel != nil {
		return log, nil
	}

	hotels, err := p.Hotels.All(req.ctx, req.Actor)
	for _, h := range hotels {
		log.Hotels[h.ID] = h.Name
	}
	return log, err
}

func retryOne(req *request, alerts *alert.Service) error {
	before, err := alerts.Get(req.ctx, req.Actor, req.pathID("delivery"))
	if err != nil {
		return err
	}
	if before.Failure == alert.NoSigningKey {
		if err := requireSigningKey(req, alerts); err != nil {
			return err
		}
	}
	after, err := alerts.Retry(req.ctx, req.Actor, before.ID)
	if err != nil {
		return err
	}

	notice := "The delivery is queued again."
	switch {
	case after.Status == alert.Cancelled:
		notice = "Nothing was sent: the undercut that it reports is no longer open."
	case before.Status == alert.Delivered:
		notice = "Nothing was sent: it has been delivered meanwhile."
	}
	return req.redirectWithNotice(localPath(req.text("back"), failuresPath), "%s", notice)
}

func retryHotel(req *request, alerts *alert.Service) error {
	since := req.localTime("since")
	if since == 0 {
		return fault.Field("since", "must be a date and a time")
	}

	retried, err := alerts.RetryHotel(req.ctx, req.Actor, req.Hotel.ID, since)
	if err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(deliveriesPath), "%s", retriedInWords(retried))
}

func retriedInWords(retried alert.Retried) string {
	words := "Nothing was sent."
	if retried.Retried > 0 {
		words = fmt.Sprintf("Queued %s again.", prose.Count(retried.Retried, "event"))
	}
	if retried.Cancelled > 0 {
		words += fmt.Sprintf(" Cancelled %s about undercuts that are no longer open.",
			prose.Count(retried.Cancelled, "event"))
	}
	return words
}

// WhyUndelivered says what last kept a delivery from getting through, or is empty if nothing has.
func (v *view) WhyUndelivered(d alert.Delivery) string {
	last := d.LastAttempt()

	switch {
	case d.Status == alert.Delivered || d.Status == alert.Cancelled:
		return ""
	case d.Failure == alert.NoSigningKey:
		return "The account had no signing key, and nothing is sent unsigned."
	case d.Failure == alert.NoWebhookSet:
		return "Its URL was removed, or its alerts were turned off, after it was queued."
	case d.Failure == alert.Rejected && (last == nil || last.StatusCode >= 500):
		return "Its URL is no longer allowed."
	case last == nil:
		return ""
	case last.StatusCode == 0:
		return fmt.Sprintf("Attempt %d: %s.", last.Number, last.Problem)
	}

	answer := strings.TrimSpace(fmt.Sprintf("%d %s", last.StatusCode, http.StatusText(last.StatusCode)))
	words := fmt.Sprintf("Attempt %d was answered %s.", last.Number, answer)
	if last.StatusCode/100 == 3 {
		words += " Redirects are not followed, so give the final URL."
	}
	return words
}

// attemptsShown is the length of one series. Catching up can add many more.
const attemptsShown = 5

// LatestAttempts is the end of a delivery's log.
func (v *view) LatestAttempts(d alert.Delivery) []alert.Attempt {
	return d.Log[max(0, len(d.Log)-attemptsShown):]
}

// deliveryTable is what the template "delivery-table" takes.
type deliveryTable struct {
	Page *view
	Log  deliveryLog
}

// DeliveryTable pairs a log with the page that shows it.
func (v *view) DeliveryTable(log deliveryLog) deliveryTable { return deliveryTable{Page: v, Log: log} }
