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

func (v *visit) hotelDetails() hotel.Details {
	return hotel.Details{Name: v.text("name"), Currency: decoded[money.Currency](v, "currency"), Timezone: v.text("timezone")}
}

// HotelDetails adds the pages that add, change and delete a hotel.
func (p *Portal) HotelDetails(monitors *monitor.Service) {
	blank := func(v *visit) error { return v.render("newhotel", nil) }
	p.page("GET /hotels/new", members, blank)
	p.form("/hotels/new", members, func(v *visit) error {
		h, err := p.Hotels.Create(v.ctx, v.Actor, v.hotelDetails())
		if err != nil {
			return err
		}
		v.Hotel = &h
		return v.done(v.At("/prices"), "%s is added. Next, it needs prices.", h.Name)
	}, blank)

	const page = "/settings/hotel"
	show := func(v *visit) error { return v.render("hotel", nil) }
	p.link(hotelSettings, menuLink{Label: "Hotel", Path: page})
	p.page("GET /hotels/{hotel}"+page, members, show)
	p.form("/hotels/{hotel}"+page, members, func(v *visit) error {
		details := v.hotelDetails()
		return v.configure(monitors, page, "The hotel is saved.", func(h *hotel.Setup) { h.Details = details })
	}, show)
	p.form("/hotels/{hotel}"+page+"/delete", admins, func(v *visit) error {
		if v.text("sure") != strings.TrimSpace(v.Hotel.Name) {
			return fault.Field("sure", "is not this hotel’s name")
		}
		if err := p.Hotels.Delete(v.ctx, v.Actor, v.Hotel.ID); err != nil {
			return err
		}
		return v.done("/", "%s is deleted.", v.Hotel.Name)
	}, show)
}

// configure ends a form that changes what the hotel's comparisons depend on. Read its fields first.
func (v *visit) configure(monitors *monitor.Service, page, notice string, edit func(*hotel.Setup)) error {
	if v.mistake != nil {
		return v.mistake
	}
	if _, err := monitors.Configure(v.ctx, v.Actor, v.Hotel.ID, edit); err != nil {
		return err
	}
	return v.done(v.At(page), "%s", notice)
}

// rowKey names an item of a setting by its content, so that a stale page cannot remove the wrong one.
func rowKey(item any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", item)))
}

// RowKey is what a form posts as "row" to name an item.
func (v *view) RowKey(item any) string { return rowKey(item) }

// position finds the item that the form names, or is -1.
func position[T any](v *visit, items []T) int {
	return slices.IndexFunc(items, func(item T) bool { return rowKey(item) == v.text("row") })
}

// without drops the item that the form names.
func without[T any](v *visit, items []T) []T {
	if i := position(v, items); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
