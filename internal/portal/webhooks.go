package portal

import (
	"cmp"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/store"
)

// Webhooks adds the pages of the signing key and of a hotel's deliveries.
func (p *Portal) Webhooks(webhooks *alert.Service) {
	p.signingKey(webhooks)
	p.deliveries(webhooks)
}

func (p *Portal) signingKey(webhooks *alert.Service) {
	const path = "/settings/webhooks"
	show := func(req *request) error {
		key, err := webhooks.Key(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		return req.render("webhooks", key)
	}
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Webhooks", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, admins, func(req *request) error {
		// "Create key" on a page left open must not end a key that a colleague has made since.
		state, err := webhooks.Key(req.ctx, req.Actor)
		if err != nil || state.Exists && !req.ticked("replace") {
			return cmp.Or(err, fault.New(fault.Invalid, "the account already has a key"))
		}
		key, err := webhooks.NewKey(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		return req.redirectWithFlash(path, flash{"Copy this key into your receiver now. It is not shown again.", key})
	}, show)
}

// dateTimeLayout is how a datetime-local input spells its value.
const dateTimeLayout = "2006-01-02T15:04"

func (p *Portal) deliveries(webhooks *alert.Service) {
	const page = "/settings/deliveries"
	const path = "/hotels/{hotel}" + page
	show := func(req *request) error {
		list, err := webhooks.List(req.ctx, req.Actor, req.Hotel.ID, alert.Filter{Status: alert.Status(req.Query("status"))}, req.listPage(25))
		if err != nil {
			return err
		}
		return req.render("deliveries", struct {
			store.List[alert.Delivery]
			Yesterday string
		}{list, p.Now().Add(-24 * time.Hour).Time().In(req.zone()).Format(dateTimeLayout)})
	}
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Deliveries", Path: page})
	p.page("GET "+path, members, show)
	p.form(path+"/{delivery}/retry", admins, func(req *request) error {
		if _, err := webhooks.Retry(req.ctx, req.Actor, req.pathID("delivery")); err != nil {
			return err
		}
		return req.redirectWithNotice(localPath(req.text("back"), req.At(page)), "The delivery is being sent again.")
	}, show)
	p.form(path+"/retry", admins, func(req *request) error {
		since, err := time.ParseInLocation(dateTimeLayout, req.text("since"), req.zone())
		if err != nil {
			return fault.Field("since", "must be a date and a time")
		}
		retried, err := webhooks.RetrySince(req.ctx, req.Actor, req.Hotel.ID, chrono.InstantOf(since))
		if err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(page), "Sending %s again.", prose.Count(int(retried), "failed event"))
	}, show)
}
