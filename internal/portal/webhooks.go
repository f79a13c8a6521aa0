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
	show := func(v *visit) error {
		key, err := webhooks.Key(v.ctx, v.Actor)
		if err != nil {
			return err
		}
		return v.render("webhooks", key)
	}
	p.link(accountSettings, menuLink{Label: "Webhooks", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, admins, func(v *visit) error {
		// "Create key" on a page left open must not end a key that a colleague has made since.
		state, err := webhooks.Key(v.ctx, v.Actor)
		if err != nil || state.Exists && !v.ticked("replace") {
			return cmp.Or(err, fault.New(fault.Invalid, "the account already has a key"))
		}
		key, err := webhooks.NewKey(v.ctx, v.Actor)
		if err != nil {
			return err
		}
		return v.reveal(path, flash{"Copy this key into your receiver now. It is not shown again.", key})
	}, show)
}

// dateTimeLayout is how a datetime-local input spells its value.
const dateTimeLayout = "2006-01-02T15:04"

func (p *Portal) deliveries(webhooks *alert.Service) {
	const page = "/settings/deliveries"
	const path = "/hotels/{hotel}" + page
	show := func(v *visit) error {
		list, err := webhooks.List(v.ctx, v.Actor, v.Hotel.ID, alert.Filter{Status: alert.Status(v.Query("status"))}, v.pageOf(25))
		if err != nil {
			return err
		}
		return v.render("deliveries", struct {
			store.List[alert.Delivery]
			Yesterday string
		}{list, p.Now().Add(-24 * time.Hour).Time().In(v.zone()).Format(dateTimeLayout)})
	}
	p.link(hotelSettings, menuLink{Label: "Deliveries", Path: page})
	p.page("GET "+path, members, show)
	p.form(path+"/{delivery}/retry", admins, func(v *visit) error {
		if _, err := webhooks.Retry(v.ctx, v.Actor, v.id("delivery")); err != nil {
			return err
		}
		return v.done(localPath(v.text("back"), v.At(page)), "The delivery is being sent again.")
	}, show)
	p.form(path+"/retry", admins, func(v *visit) error {
		since, err := time.ParseInLocation(dateTimeLayout, v.text("since"), v.zone())
		if err != nil {
			return fault.Field("since", "must be a date and a time")
		}
		retried, err := webhooks.RetrySince(v.ctx, v.Actor, v.Hotel.ID, chrono.InstantOf(since))
		if err != nil {
			return err
		}
		return v.done(v.At(page), "Sending %s again.", prose.Count(int(retried), "failed event"))
	}, show)
}
