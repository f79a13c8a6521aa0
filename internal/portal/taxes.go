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
	show := func(req *request) error {
		setup, err := p.Hotels.Setup(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		return req.render("taxes", setup.Taxes.Rules)
	}
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Taxes", Path: page})
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		rule := parity.TaxRule{
			Channel: decodeField[parity.Channel](req, "channel"), Source: decodeField[parity.Source](req, "source"),
			From: decodeField[chrono.Date](req, "from"), To: decodeField[chrono.Date](req, "to"), WhenUnstated: req.ticked("whenUnstated"),
			Percent: req.percent("percent"), PerGuest: req.amount("perGuestMinor", req.Hotel.Currency), PerRoom: req.amount("perRoomMinor", req.Hotel.Currency),
		}
		return req.configure(monitors, page, "The rule is added, and prices are compared again.", func(h *hotel.Setup) { h.Taxes.Rules = append(h.Taxes.Rules, rule) })
	}, show)
	p.form(path+"/raise", members, func(req *request) error {
		return req.configure(monitors, page, "The rule is moved up.", func(h *hotel.Setup) {
			if i := postedRowIndex(req, h.Taxes.Rules); i > 0 {
				slices.Reverse(h.Taxes.Rules[i-1 : i+1])
			}
		})
	}, show)
	p.form(path+"/remove", members, func(req *request) error {
		return req.configure(monitors, page, "The rule is removed.", func(h *hotel.Setup) { h.Taxes.Rules = withoutPostedRow(req, h.Taxes.Rules) })
	}, show)
}
