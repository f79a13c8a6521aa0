package portal

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

type mappingPage struct {
	*hotel.Setup
	Unmapped matching.Unmapped
}

// Mappings adds the pages of room types and rate plans.
func (p *Portal) Mappings(mappings *matching.Service, monitors *monitor.Service) {
	show := func(name string) handler {
		return func(req *request) (err error) {
			var page mappingPage
			if page.Setup, err = p.Hotels.Setup(req.ctx, req.Actor, req.Hotel.ID); err != nil {
				return err
			}
			if page.Unmapped, err = mappings.Unmapped(req.ctx, req.Actor, req.Hotel.ID); err != nil {
				return err
			}
			return req.render(name, page)
		}
	}
	p.rooms(monitors, show("rooms"))
	p.ratePlans(monitors, show("rateplans"))
}

func (p *Portal) rooms(monitors *monitor.Service, show handler) {
	const page = "/settings/rooms"
	const path = "/hotels/{hotel}" + page
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Rooms", Path: page})
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		room := parity.RoomType{Name: req.text("name"), Rank: req.number("rank")}
		return req.configure(monitors, page, "The room type is saved.", func(h *hotel.Setup) {
			if i := slices.IndexFunc(h.Rooms.RoomTypes, func(r parity.RoomType) bool { return r.Name == room.Name }); i >= 0 {
				h.Rooms.RoomTypes[i] = room
			} else {
				h.Rooms.RoomTypes = append(h.Rooms.RoomTypes, room)
			}
		})
	}, show)
	p.form(path+"/map", members, func(req *request) error {
		m := parity.RoomMapping{Channel: decodeField[parity.Channel](req, "channel"), RoomLabel: req.text("roomLabel"), RoomType: req.r.PostForm.Get("roomType")}
		if m.RoomLabel == "" {
			m.RoomRef = req.r.PostForm.Get("roomRef")
		}
		return req.configure(monitors, page, "The room is matched, and its prices are compared again.", func(h *hotel.Setup) {
			if m.RoomType == "" { // a new type, which its label matches by name
				h.Rooms.RoomTypes = append(h.Rooms.RoomTypes, parity.RoomType{Name: cmp.Or(m.RoomLabel, m.RoomRef)})
				m.RoomType = m.RoomRef
			}
			if m.RoomType != "" {
				h.Rooms.Mappings = append(h.Rooms.Mappings, m)
			}
		})
	}, show)
	p.form(path+"/remove", members, func(req *request) error {
		return req.configure(monitors, page, "It is removed, and prices are compared again.", func(h *hotel.Setup) {
			h.Rooms.RoomTypes = withoutPostedRow(req, h.Rooms.RoomTypes)
			h.Rooms.Mappings = slices.DeleteFunc(withoutPostedRow(req, h.Rooms.Mappings), func(m parity.RoomMapping) bool {
				return !slices.ContainsFunc(h.Rooms.RoomTypes, func(r parity.RoomType) bool { return r.Name == m.RoomType })
			})
		})
	}, show)
}

func (p *Portal) ratePlans(monitors *monitor.Service, show handler) {
	const page = "/settings/rate-plans"
	const path = "/hotels/{hotel}" + page
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Rate plans", Path: page})
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		plan := parity.RatePlan{Name: req.text("name"), Board: decodeField[parity.Board](req, "board"), Cancellation: decodeField[parity.Cancellation](req, "cancellation")}
		return req.configure(monitors, page, "The rate plan is saved.", func(h *hotel.Setup) {
			others := slices.DeleteFunc(h.RatePlans.RatePlans, func(old parity.RatePlan) bool { return old.Name == plan.Name })
			h.RatePlans.RatePlans = slices.Concat(others, []parity.RatePlan{plan})
		})
	}, show)
	p.form(path+"/map", members, func(req *request) error {
		m := parity.RatePlanMapping{Channel: decodeField[parity.Channel](req, "channel"), RatePlanRef: req.r.PostForm.Get("ratePlanRef"), RatePlan: req.r.PostForm.Get("ratePlan")}
		return req.configure(monitors, page, "The rate plan is matched, and its prices are compared again.", func(h *hotel.Setup) {
			h.RatePlans.Mappings = append(h.RatePlans.Mappings, m)
		})
	}, show)
	p.form(path+"/remove", members, func(req *request) error {
		return req.configure(monitors, page, "It is removed, and prices are compared again.", func(h *hotel.Setup) {
			h.RatePlans.RatePlans = withoutPostedRow(req, h.RatePlans.RatePlans)
			h.RatePlans.Mappings = slices.DeleteFunc(withoutPostedRow(req, h.RatePlans.Mappings), func(m parity.RatePlanMapping) bool {
				return !slices.ContainsFunc(h.RatePlans.RatePlans, func(plan parity.RatePlan) bool { return plan.Name == m.RatePlan })
			})
		})
	}, show)
}
