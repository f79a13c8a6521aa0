package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

const destinationsPath = "/settings/destinations"

var kindNames = map[alert.Kind]string{
	alert.Slack:      "Slack",
	alert.Teams:      "Microsoft Teams",
	alert.GoogleChat: "Google Chat",
	alert.Email:      "E-mail",
	alert.Webhook:    "Webhook",
}

// KindName is what users call a kind of destination.
func (v *view) KindName(kind alert.Kind) string { return kindNames[kind] }

type destinationsPage struct {
	Destinations []alert.Destination
	Kinds        []alert.Kind
	Hotels       selectionChoices
	Failures     int
}

type destinationPage struct {
	alert.Destination
	Hotels selectionChoices
	Log    deliveryLog
	HasKey bool
}

type destinationForm struct {
	alert.Destination
	Hotels     selectionChoices
	Choices    criteriaChoices
	Currencies []option // of the hotels
	CanMail    bool
}

// destinationPages holds what the handlers of destinations share.
type destinationPages struct {
	*Portal
	alerts *alert.Service
}

func (p *Portal) destinations(alerts *alert.Service) {
	const one = destinationsPath + "/{destination}"
	d := destinationPages{Portal: p, alerts: alerts}

	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Destinations", Path: destinationsPath})
	p.page("GET "+destinationsPath, viewers, d.showAll)
	p.page("GET "+one, viewers, d.showOne)

	for _, path := range []string{destinationsPath + "/new", one + "/edit"} {
		p.page("GET "+path, admins, d.showForm)
		p.form(path, admins, d.save, d.showForm)
	}
	p.form(one+"/test", admins, d.sendTest, d.showOne)
	p.form(one+"/delete", admins, d.delete, d.showOne)
}

func destinationPath(id ident.ID) string { return destinationsPath + "/" + id.String() }

func (d destinationPages) showAll(req *request) error {
	page := destinationsPage{Kinds: alert.Kinds}

	var err error
	if page.Destinations, err = d.alerts.Destinations(req.ctx, req.Actor); err != nil {
		return err
	}
	if page.Hotels, err = d.selectionChoices(req); err != nil {
		return err
	}
	if page.Failures, err = d.alerts.CountFailures(req.ctx, req.Actor, alert.Failures{}); err != nil {
		return err
	}
	return req.render("destinations", page)
}

func (d destinationPages) showOne(req *request) error {
	destination, err := d.alerts.Destination(req.ctx, req.Actor, req.pathID("destination"))
	if err != nil {
		return err
	}
	key, err := d.alerts.Key(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	list, err := d.alerts.ListOfDestination(
		req.ctx, req.Actor, destination.ID, alert.Filter{}, req.listPage(deliveriesOnPage))
	if err != nil {
		return err
	}

	page := destinationPage{Destination: destination, HasKey: key.Exists}
	if page.Hotels, err = d.selectionChoices(req); err != nil {
		return err
	}
	if page.Log, err = d.deliveryLog(req, d.alerts, list, alert.Failures{Destination: destination.ID}); err != nil {
		return err
	}
	return req.render("destination", page)
}

// loadForm gives the destination that the path names, or a new one of the kind that the query does.
func (d destinationPages) loadForm(req *request) (destinationForm, error) {
	form := destinationForm{CanMail: d.alerts.Sender.Mailer != nil}

	var err error
	if req.r.PathValue("destination") != "" {
		if form.Destination, err = d.alerts.Destination(req.ctx, req.Actor, req.pathID("destination")); err != nil {
			return destinationForm{}, err
		}
	} else {
		form.Kind = alert.Kind(req.Query("kind"))
		if !slices.Contains(alert.Kinds, form.Kind) {
			form.Kind = alert.Kinds[0]
		}
		form.MinTrust, form.MinDeltaPct = parity.Confirmed, alert.DefaultMinDeltaPct
	}

	if form.Hotels, err = d.selectionChoices(req); err != nil {
		return destinationForm{}, err
	}
	seen, err := finding.Sellers(req.ctx, d.alerts.DB, req.Actor.Scope())
	if err != nil {
		return destinationForm{}, err
	}
	form.Choices = req.criteriaChoices(form.MinTrust, form.Sellers, seen)

	form.offerCurrency(form.Currency)
	for _, h := range form.Hotels.Hotels {
		form.offerCurrency(h.Currency)
	}
	return form, nil
}

func (f *destinationForm) offerCurrency(currency money.Currency) {
	choice := option{Value: string(currency), Label: string(currency)}
	if currency != "" && !slices.Contains(f.Currencies, choice) {
		f.Currencies = append(f.Currencies, choice)
	}
}

func (d destinationPages) showForm(req *request) error {
	form, err := d.loadForm(req)
	if err != nil {
		return err
	}
	return req.render("destinationform", form)
}

func (d destinationPages) save(req *request) error {
	form, err := d.loadForm(req)
	if err != nil {
		return err
	}
	input, err := postedDestination(req, form)
	if err != nil {
		return err
	}

	var saved alert.Destination
	if form.ID == 0 {
		saved, err = d.alerts.AddDestination(req.ctx, req.Actor, input)
	} else {
		saved, err = d.alerts.ChangeDestination(req.ctx, req.Actor, form.ID, input)
	}
	if err != nil {
		return err
	}
	return req.redirectWithNotice(destinationPath(saved.ID), "The destination is saved. Send a test to try it.")
}

func postedDestination(req *request, form destinationForm) (alert.DestinationInput, error) {
	input := alert.DestinationInput{Kind: form.Kind, URL: req.text("url"), HeaderValue: req.text("headerValue")}
	input.Name = req.text("name")
	input.Email = req.text("email")
	input.Paused = !req.ticked("enabled")
	input.HeaderName = req.text("headerName")
	input.FindingEvents = req.ticked("findingEvents")
	input.MinDeltaPct = req.percent("minDeltaPct")

	input.Currency = decodeField[money.Currency](req, "currency")
	if input.Currency != "" {
		input.MinDelta = req.amount("minDeltaMinor", input.Currency)
	}

	var err error
	if input.Selection, err = req.selection(); err != nil {
		return input, err
	}
	if input.MinTrust, input.Sellers, err = req.postedCriteria(form.Choices); err != nil {
		return input, err
	}
	return input, req.fieldError
}

func (d destinationPages) sendTest(req *request) error {
	destination, err := d.alerts.Destination(req.ctx, req.Actor, req.pathID("destination"))
	if err != nil {
		return err
	}
	if destination.Kind == alert.Webhook {
		if err := requireSigningKey(req, d.alerts); err != nil {
			return err
		}
	}
	if _, err := d.alerts.TestDestination(req.ctx, req.Actor, destination.ID); err != nil {
		return err
	}

	notice := "A test is queued. Its answer shows below."
	if destination.Kind == alert.Teams {
		notice = "A test is queued. Look for it in the channel: Teams accepts a message before it tries to post it."
	}
	return req.redirectWithNotice(destinationPath(destination.ID), "%s", notice)
}

func (d destinationPages) delete(req *request) error {
	if err := d.alerts.DeleteDestination(req.ctx, req.Actor, req.pathID("destination")); err != nil {
		return err
	}
	return req.redirectWithNotice(destinationsPath, "The destination is deleted.")
}
