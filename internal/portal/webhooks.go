package portal

import (
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/fault"
)

const signingKeyPath = "/settings/webhooks"

// unsigned selects the deliveries that failed for lack of a key.
var unsigned = alert.Failures{Failure: alert.NoSigningKey}

type signingKeyPage struct {
	alert.KeyState
	Unsigned int
}

// Webhooks adds the pages of destinations, of deliveries and of the signing key.
func (p *Portal) Webhooks(alerts *alert.Service) {
	p.destinations(alerts)
	p.deliveries(alerts)
	p.signingKey(alerts)
}

func (p *Portal) signingKey(alerts *alert.Service) {
	show := func(req *request) error {
		key, err := alerts.Key(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		failed, err := alerts.CountFailures(req.ctx, req.Actor, unsigned)
		if err != nil {
			return err
		}
		return req.render("webhooks", signingKeyPage{KeyState: key, Unsigned: failed})
	}

	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Webhooks", Path: signingKeyPath})
	p.page("GET "+signingKeyPath, viewers, show)
	p.form(signingKeyPath, admins, func(req *request) error { return createSigningKey(req, alerts) }, show)

	p.form(signingKeyPath+"/send", admins, func(req *request) error {
		retried, err := alerts.RetryAll(req.ctx, req.Actor, unsigned)
		if err != nil {
			return err
		}
		return req.redirectWithNotice(signingKeyPath, "%s", retriedInWords(retried))
	}, show)
}

func createSigningKey(req *request, alerts *alert.Service) error {
	// "Create key" on a page left open must not end a key that a colleague has made since.
	state, err := alerts.Key(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	if state.Exists && !req.ticked("replace") {
		return fault.New(fault.Invalid, "the account already has a key")
	}

	key, err := alerts.NewKey(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	const notice = "Copy this key into your receiver now. It is not shown again."
	return req.redirectWithFlash(signingKeyPath, flash{Notice: notice, Secret: key})
}

// requireSigningKey refuses what could only fail for lack of a key.
func requireSigningKey(req *request, alerts *alert.Service) error {
	key, err := alerts.Key(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	if !key.Exists {
		return fault.New(fault.Invalid, "nothing was sent: the account has no signing key; create one under Webhooks")
	}
	return nil
}
