package portal

import (
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
)

const hotelPage = "/settings/hotel"

// HotelDetails adds the pages that add, change and delete a hotel.
func (p *Portal) HotelDetails(monitors *monitor.Service) {
	showBlank := func(req *request) error { return req.render("newhotel", nil) }
	p.page("GET /hotels/new", membersOfAllHotels, showBlank)
	p.form("/hotels/new", membersOfAllHotels, p.addHotel, showBlank)

	show := func(req *request) error { return req.render("hotel", nil) }
	save := func(req *request) error {
		details := req.hotelDetails()
		return req.configure(monitors, hotelPage, "The hotel is saved.", func(setup *hotel.Setup) {
			setup.Details = details
		})
	}

	const path = "/hotels/{hotel}" + hotelPage
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Hotel", Path: hotelPage})
	p.page("GET "+path, viewers, show)
	p.form(path, members, save, show)
	p.form(path+"/delete", admins, p.deleteHotel, show)
}

func (req *request) hotelDetails() hotel.Details {
	return hotel.Details{
		Name:     req.text("name"),
		Currency: decodeField[money.Currency](req, "currency"),
		Timezone: req.text("timezone"),
	}
}

func (p *Portal) addHotel(req *request) error {
	h, err := p.Hotels.Create(req.ctx, req.Actor, req.hotelDetails())
	if err != nil {
		return err
	}

	req.Hotel = &h
	return req.redirectWithNotice(req.At("/prices"), "%s is added. Next, it needs prices.", h.Name)
}

func (p *Portal) deleteHotel(req *request) error {
	if req.text("sure") != strings.TrimSpace(req.Hotel.Name) {
		return fault.Field("sure", "is not this hotel’s name")
	}
	if err := p.Hotels.Delete(req.ctx, req.Actor, req.Hotel.ID); err != nil {
		return err
	}
	return req.redirectWithNotice("/", "%s is deleted.", req.Hotel.Name)
}

var commonZones = strings.Fields(`
	Africa/Cairo Africa/Johannesburg America/Chicago America/Los_Angeles America/Mexico_City America/New_York
	America/Sao_Paulo Asia/Bangkok Asia/Dubai Asia/Kolkata Asia/Singapore Asia/Tokyo Atlantic/Canary Australia/Sydney
	Europe/Amsterdam Europe/Athens Europe/Berlin Europe/Bratislava Europe/Budapest Europe/Dublin Europe/Istanbul
	Europe/Lisbon Europe/London Europe/Madrid Europe/Paris Europe/Prague Europe/Rome Europe/Stockholm Europe/Vienna
	Europe/Warsaw Europe/Zurich`)

// Zones lists the time zones that are offered as a user types. Any IANA zone is accepted.
func (v *view) Zones() []string { return commonZones }
