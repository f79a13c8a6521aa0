package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// Taxes adds the page of a hotel's tax rules.
func (p *Portal) Taxes(monitors *monitor.Service) {
	const page = "/settings/taxes"
	const path = "/hotels/{hotel}" + page
	show := func(v *visit) error {
		setup, err := p.Hotels.Setup(v.ctx, v.Actor, v.Hotel.ID)
		if err != nil {
			return err
		}
		return v.render("taxes", setup.Taxes.Rules)
	}
	p.link(hotelSettings, menuLink{Label: "Taxes", Path: page})
	p.page("GET "+path, members, show)
	p.form(path, members, func(v *visit) error {
		rule := parity.TaxRule{
			Channel: decoded[parity.Channel](v, "channel"), Source: decoded[parity.Source](v, "source"),
			From: decoded[chrono.Date](v, "from"), To: decoded[chrono.Date](v, "to"), WhenUnstated: v.ticked("whenUnstated"),
			Percent: v.percent("percent"), PerGuest: v.amount("perGuestMinor", v.Hotel.Currency), PerRoom: v.amount("perRoomMinor", v.Hotel.Currency),
		}
		return v.configure(monitors, page, "The rule is added, and prices are compared again.", func(h *hotel.Setup) { h.Taxes.Rules = append(h.Taxes.Rules, rule) })
	}, show)
	p.form(path+"/raise", members, func(v *visit) error {
		return v.configure(monitors, page, "The rule is moved up.", func(h *hotel.Setup) {
			if i := position(v, h.Taxes.Rules); i > 0 {
				slices.Reverse(h.Taxes.Rules[i-1 : i+1])
			}
		})
	}, show)
	p.form(path+"/remove", members, func(v *visit) error {
		return v.configure(monitors, page, "The rule is removed.", func(h *hotel.Setup) { h.Taxes.Rules = without(v, h.Taxes.Rules) })
	}, show)
}
