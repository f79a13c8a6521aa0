package demo

import (
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// room is a kind of room that every hotel here has.
type room struct {
	ref, name, onBooking string
	extra                int // percent on top of the plainest
}

var (
	double   = room{"101", "Classic Double", "Double or Twin Room", 0}
	superior = room{"102", "Superior Double", "Superior Double Room with Balcony", 22}
	suite    = room{"103", "Junior Suite", "Junior Suite with Terrace", 65}
	rooms    = []room{double, superior, suite}

	// courtyard is new on Booking.com, and nobody has mapped it.
	courtyard = room{ref: "104", onBooking: "Superior Double Room - Courtyard View"}
)

type ratePlan struct {
	parity.RatePlan
	ref   string
	extra int
}

var (
	saver              = ratePlan{parity.RatePlan{Name: "Saver", Board: parity.RoomOnly, Cancellation: parity.NoFreeCancellation}, "11", 0}
	flexible           = ratePlan{parity.RatePlan{Name: "Flexible with breakfast", Board: parity.Breakfast, Cancellation: parity.FreeCancellation}, "12", 20}
	saverWithBreakfast = ratePlan{parity.RatePlan{Name: "Saver with breakfast", Board: parity.Breakfast, Cancellation: parity.NoFreeCancellation}, "13", 10}
)

// offer is the room as a channel describes it. A booking engine leaves the board to the rate plan.
func (r room) offer(channel parity.Channel, plan ratePlan) parity.Offer {
	offer := parity.Offer{RoomLabel: r.name, RoomRef: r.ref, RatePlanRef: plan.ref, Cancellation: plan.Cancellation}
	if channel != parity.Direct {
		offer.RoomLabel, offer.Board = r.onBooking, plan.Board
	}
	return offer
}

// mapCatalogue is what a user enters under Rooms and Rate plans.
func mapCatalogue(setup *hotel.Setup) {
	for i, r := range rooms {
		setup.Rooms.RoomTypes = append(setup.Rooms.RoomTypes, parity.RoomType{Name: r.name, Rank: i + 1})
		setup.Rooms.Mappings = append(setup.Rooms.Mappings, parity.RoomMapping{Channel: booking, RoomRef: r.ref, RoomLabel: r.onBooking, RoomType: r.name})
	}
	for _, plan := range []ratePlan{saver, flexible, saverWithBreakfast} {
		setup.RatePlans.RatePlans = append(setup.RatePlans.RatePlans, plan.RatePlan)
		for _, channel := range by(parity.Direct, booking) {
			setup.RatePlans.Mappings = append(setup.RatePlans.Mappings, parity.RatePlanMapping{Channel: channel, RatePlanRef: plan.ref, RatePlan: plan.Name})
		}
	}
}
