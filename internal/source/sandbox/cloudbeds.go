package sandbox

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

var cloudbeds = protocol{
	name: "cloudbeds",
	key:  func(c call) string { return c.Header.Get("X-Api-Key") },
}

func cloudbedsSuccess(data any) answer { return ok(object{"success": true, "data": data}) }

// cloudbedsCall is a request about one stay.
type cloudbedsCall struct {
	call
	hotel Hotel
	stay  parity.Stay
	stock engineStock
}

func (s *Sandbox) serveCloudbeds() {
	operation := func(name string, run func(cloudbedsCall) answer) {
		s.route(cloudbeds, "GET /api/v1.3/"+name, func(c call) answer {
			id := cmp.Or(c.FormValue("propertyIDs"), c.FormValue("propertyID"))
			hotel, known := s.market.hotel(cloudbeds.name, id)
			if !known {
				return ok(object{"success": false, "message": "You do not have access to this property."})
			}

			adults := cmp.Or(c.FormValue("adults"), c.FormValue("adultsPerRoom"))
			stay := stayOf(c.FormValue("startDate"), c.FormValue("endDate"), adults)
			return run(cloudbedsCall{call: c, hotel: hotel, stay: stay, stock: s.market.engineStock(hotel, stay)})
		})
	}

	s.route(cloudbeds, "GET /api/v1.3/getHotels", func(call) answer {
		return cloudbedsSuccess(s.market.search("", "propertyID", "propertyName"))
	})
	operation("getAvailableRoomTypes", cloudbedsRooms)
	operation("getRatePlans", s.cloudbedsRatePlans)
	operation("getRoomsFeesAndTaxes", cloudbedsTaxes)
}

func cloudbedsRooms(c cloudbedsCall) answer {
	var rooms []object
	for _, r := range c.stock.bookable() {
		rooms = append(rooms, object{"roomTypeID": r.RoomRef, "roomTypeName": r.RoomLabel, "maxGuests": "10"})
	}

	property := object{"propertyCurrency": object{"currencyCode": c.hotel.Currency}, "propertyRooms": rooms}
	return cloudbedsSuccess([]object{property})
}

// cloudbedsRatePlans also lists, at half the price, an early rate that has closed and a late one that has not opened.
func (s *Sandbox) cloudbedsRatePlans(c cloudbedsCall) answer {
	daysAhead := int(c.stay.Date - c.hotel.dateAt(s.market.Clock().Time()))

	var plans []object
	for _, r := range c.stock.offers {
		add := func(id string, total money.Minor, restrictions object) {
			restrictions["date"] = c.stay.Date
			plans = append(plans, object{
				"ratePlanID":       id,
				"roomTypeID":       r.RoomRef,
				"totalRate":        c.hotel.exact(total),
				"roomsAvailable":   3,
				"roomRateDetailed": []object{restrictions},
			})
		}

		add(r.RatePlanRef, preTax(r), object{"minLos": c.stock.minNights})
		add("early", preTax(r)/2, object{"cutOff": daysAhead + 1})
		if daysAhead > 1 {
			add("late", preTax(r)/2, object{"lastMinuteBooking": daysAhead - 1})
		}
	}
	return cloudbedsSuccess(plans)
}

func cloudbedsTaxes(c cloudbedsCall) answer {
	beforeTax := c.FormValue("roomsTotal")

	total := object{"grandTotal": beforeTax, "roomsTotalWithoutTaxes": beforeTax}
	for _, r := range c.stock.bookable() {
		if c.hotel.Currency.Decimal(preTax(r)) == beforeTax {
			total["grandTotal"] = c.hotel.exact(r.Price)
		}
	}
	return cloudbedsSuccess(total)
}
