package demo

import (
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// room is a kind of room that every hotel here has.
type room struct {
	ref       string
	name      string
	onBooking string // its name there
	surcharge int    // percent on top of the plainest
}

var (
	double   = room{ref: "101", name: "Classic Double", onBooking: "Double or Twin Room"}
	superior = room{ref: "102", name: "Superior Double", onBooking: "Superior Double Room with Balcony", surcharge: 22}
	suite    = room{ref: "103", name: "Junior Suite", onBooking: "Junior Suite with Terrace", surcharge: 65}

	rooms = []room{double, superior, suite}

	// courtyard is new on Booking.com, and nobody has mapped it.
	courtyard = room{ref: "104", onBooking: "Superior Double Room - Courtyard View"}
)

type ratePlan struct {
	parity.RatePlan
	ref       string
	surcharge int // percent
}

var (
	saver = ratePlan{
		RatePlan: parity.RatePlan{Name: "Saver", Board: parity.RoomOnly, Cancellation: parity.NoFreeCancellation},
		ref:      "11",
	}
	flexible = ratePlan{
		RatePlan: parity.RatePlan{
			Name:         "Flexible with breakfast",
			Board:        parity.Breakfast,
			Cancellation: parity.FreeCancellation,
		},
		ref:       "12",
		surcharge: 20,
	}
	saverWithBreakfast = ratePlan{
		RatePlan: parity.RatePlan{
			Name:         "Saver with breakfast",
			Board:        parity.Breakfast,
			Cancellation: parity.NoFreeCancellation,
		},
		ref:       "13",
		surcharge: 10,
	}

	// plansOnSale are those that the hotels sell themselves.
	plansOnSale = []ratePlan{saver, flexible}
)

// offer is the room as a channel describes it. A booking engine leaves the board to the rate plan.
func (r room) offer(channel parity.Channel, plan ratePlan) parity.Offer {
	offer := parity.Offer{RoomLabel: r.name, RoomRef: r.ref, RatePlanRef: plan.ref, Cancellation: plan.Cancellation}
	if channel != direct {
		offer.RoomLabel = r.onBooking
		offer.Board = plan.Board
	}
	return offer
}

// enterSettings is what a user enters under Rooms, Rate plans and Taxes.
func (p *property) enterSettings(setup *hotel.Setup) {
	for i, r := range rooms {
		setup.Rooms.RoomTypes = append(setup.Rooms.RoomTypes, parity.RoomType{Name: r.name, Rank: i + 1})

		mapping := parity.RoomMapping{Channel: booking, RoomRef: r.ref, RoomLabel: r.onBooking, RoomType: r.name}
		setup.Rooms.Mappings = append(setup.Rooms.Mappings, mapping)
	}

	for _, plan := range []ratePlan{saver, flexible, saverWithBreakfast} {
		setup.RatePlans.RatePlans = append(setup.RatePlans.RatePlans, plan.RatePlan)

		for _, channel := range (channels{direct, booking}) {
			mapping := parity.RatePlanMapping{Channel: channel, RatePlanRef: plan.ref, RatePlan: plan.Name}
			setup.RatePlans.Mappings = append(setup.RatePlans.Mappings, mapping)
		}
	}

	if p.resortFee != 0 {
		setup.Taxes.Rules = []parity.TaxRule{
			{Name: "Resort fee", Channel: booking, Source: parity.SellerPage, Always: true, PerRoom: p.resortFee},
		}
	}
}
