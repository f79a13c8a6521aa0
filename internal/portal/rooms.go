package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

const roomsPage = "/settings/rooms"

// matchPages is the pages of room types and of rate plans.
type matchPages struct {
	matches  *matching.Service
	monitors *monitor.Service
}

// matchPage is what both show.
type matchPage struct {
	*hotel.Setup
	Unmapped matching.Unmapped
}

// Mappings adds the pages of room types and rate plans.
func (p *Portal) Mappings(matches *matching.Service, monitors *monitor.Service) {
	pages := matchPages{matches: matches, monitors: monitors}

	const path = "/hotels/{hotel}" + roomsPage
	show := pages.show("rooms")
	p.addMenuLink(hotelSettingsMenu, menuLink{Label: "Rooms", Path: roomsPage})
	p.page("GET "+path, viewers, show)
	p.form(path, members, pages.saveRoomType, show)
	p.form(path+"/map", members, pages.matchRoom, show)
	p.form(path+"/remove", members, pages.removeRoomRow, show)

	p.ratePlans(pages)
}

func (m matchPages) show(template string) handler {
	return func(req *request) error {
		setup, err := req.portal.Hotels.Setup(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		unmapped, err := m.matches.Unmapped(req.ctx, req.Actor, req.Hotel.ID)
		if err != nil {
			return err
		}
		return req.render(template, matchPage{Setup: setup, Unmapped: unmapped})
	}
}

// RoomTypeNames is the hotel's room types, and those of its own rooms that are yet to become one.
func (p matchPage) RoomTypeNames() []string {
	var names []string
	for _, roomType := range p.Rooms.RoomTypes {
		names = append(names, roomType.Name)
	}
	for _, room := range p.Unmapped.Rooms {
		if room.Channel == parity.Direct && room.NewSuggestion != "" {
			names = append(names, room.NewSuggestion)
		}
	}
	return names
}

func (m matchPages) saveRoomType(req *request) error {
	saved := parity.RoomType{Name: req.text("name"), Rank: req.number("rank")}

	return req.configure(m.monitors, roomsPage, "The room type is saved.", func(setup *hotel.Setup) {
		types := &setup.Rooms.RoomTypes
		if i := slices.IndexFunc(*types, func(old parity.RoomType) bool { return old.Name == saved.Name }); i >= 0 {
			(*types)[i] = saved
		} else {
			*types = append(*types, saved)
		}
	})
}

func (m matchPages) matchRoom(req *request) error {
	room := matching.UnmappedRoom{
		Channel:   decodeField[parity.Channel](req, "channel"),
		RoomLabel: req.text("roomLabel"),
		RoomRef:   req.r.PostForm.Get("roomRef"),
	}
	roomType := req.text("roomType")
	if roomType == "" {
		return fault.New(fault.Invalid, "choose the room type that it is")
	}

	choices := matching.Choices{Rooms: []parity.RoomMapping{room.As(roomType)}}
	effect, err := m.matches.Try(req.ctx, req.Actor, req.Hotel.ID, choices)
	if err != nil {
		return err
	}
	if effect.Withdrawn > 0 || effect.Uncompared > 0 {
		if err := req.askAbout(effect, room.Name(), roomType); err != nil {
			return err
		}
	}

	return req.configure(m.monitors, roomsPage, "The room is matched."+confirmedWords(effect), choices.AddTo)
}

// askAbout warns of a match that ends comparisons.
func (req *request) askAbout(effect matching.Effect, name, matchedWith string) error {
	return req.ask("endsComparisons",
		"if “%.200s” is “%.200s”, %s will no longer be compared, and %s will be withdrawn",
		name, matchedWith, prose.Count(effect.Uncompared, "offer"), prose.Count(effect.Withdrawn, "open finding"))
}

// confirmedWords follows a notice. It is empty if nothing was confirmed.
func confirmedWords(effect matching.Effect) string {
	if effect.Confirmed == 0 {
		return ""
	}
	return " That confirmed " + prose.Count(effect.Confirmed, "finding") + "."
}

const removedAndCompared = "It is removed, and prices are compared again."

// removeRoomRow removes a match, or a room type with its matches.
func (m matchPages) removeRoomRow(req *request) error {
	leadsTo := func(match parity.RoomMapping, room parity.RoomType) bool { return match.RoomType == room.Name }

	return req.configure(m.monitors, roomsPage, removedAndCompared, func(setup *hotel.Setup) {
		removePostedDefinitionOrMatch(req, &setup.Rooms.RoomTypes, &setup.Rooms.Mappings, leadsTo)
	})
}
