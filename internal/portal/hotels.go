package portal

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
)

// commonZones are offered as a user types. Any IANA zone is accepted.
var commonZones = strings.Fields(`Africa/Cairo Africa/Johannesburg America/Chicago America/Los_Angeles America/Mexico_City America/New_York
	America/Sao_Paulo Asia/Bangkok Asia/Dubai Asia/Kolkata Asia/Singapore Asia/Tokyo Atlantic/Canary Australia/Sydney Europe/Amsterdam
	Europe/Athens Europe/Berlin Europe/Bratislava Europe/Budapest Europe/Dublin Europe/Istanbul Europe/Lisbon Europe/London Europe/Madrid
	Europe/Paris Europe/Prague Europe/Rome Europe/Stockholm Europe/Vienna Europe/Warsaw Europe/Zurich`)

// Zones lists time zones to suggest.
func (v *view) Zones() []string { return commonZones }

func (req *request) hotelDetails() hotel.Details {
	return hotel.Details{Name: req.text("name"), Currency: decodeField[money.Currency](req, "currency"), Timezone: req.text("timezone")}
}

// HotelDetails adds the pages that add, change and delete a hotel.
func (p *Portal) HotelDetails(monitors *monitor.Service) {
	blank := func(req *request) error { return req.render("newhotel", nil) }
	p.page("GET /hotels/new", members, blank)
	p.form("/hotels/new", members, func(req *request) error {
		h, err := p.Hotels.Create(req.ctx, req.Actor, req.hotelDetails())
		if err != nil {
			return err
		}
		req.Hotel = &h
		return req.redirectWithNotice(req.At("/prices"), "%s is added. Next, it needs prices.", h.Name)
	}, blank)

	const page = "/settings/hotel"
	show := func(req *request) error { return req.render("hotel", nil) }
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Hotel", Path: page})
	p.page("GET /hotels/{hotel}"+page, members, show)
	p.form("/hotels/{hotel}"+page, members, func(req *request) error {
		details := req.hotelDetails()
		return req.configure(monitors, page, "The hotel is saved.", func(h *hotel.Setup) { h.Details = details })
	}, show)
	p.form("/hotels/{hotel}"+page+"/delete", admins, func(req *request) error {
		if req.text("sure") != strings.TrimSpace(req.Hotel.Name) {
			return fault.Field("sure", "is not this hotel’s name")
		}
		if err := p.Hotels.Delete(req.ctx, req.Actor, req.Hotel.ID); err != nil {
			return err
		}
		return req.redirectWithNotice("/", "%s is deleted.", req.Hotel.Name)
	}, show)
}

// configure ends a form that changes what the hotel's comparisons depend on. Read its fields first.
func (req *request) configure(monitors *monitor.Service, page, notice string, edit func(*hotel.Setup)) error {
	if req.fieldError != nil {
		return req.fieldError
	}
	if _, err := monitors.Configure(req.ctx, req.Actor, req.Hotel.ID, edit); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(page), "%s", notice)
}

// rowKey names an item of a setting by its content, so that a stale page cannot remove the wrong one.
func rowKey(item any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", item)))
}

// RowKey is what a form posts as "row" to name an item.
func (v *view) RowKey(item any) string { return rowKey(item) }

// postedRowIndex finds the item that the form names, or is -1.
func postedRowIndex[T any](req *request, items []T) int {
	return slices.IndexFunc(items, func(item T) bool { return rowKey(item) == req.text("row") })
}

// withoutPostedRow drops the item that the form names.
func withoutPostedRow[T any](req *request, items []T) []T {
	if i := postedRowIndex(req, items); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
