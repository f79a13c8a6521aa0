package sandbox

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// engineOffers gives ids to offers that the market gave none, since every engine has them.
func (s *Sandbox) engineOffers(hotel Hotel, stay parity.Stay) []parity.Reading {
	offers := s.offers(hotel, stay, parity.BookingEngine)
	for i := range offers {
		offer := &offers[i]
		offer.RoomRef, offer.RatePlanRef = cmp.Or(offer.RoomRef, offer.RoomLabel, "room"), cmp.Or(offer.RatePlanRef, "standard")
	}
	return offers
}

func (s *Sandbox) apaleo() {
	identity := protocol{"apaleo", password, map[source.Cause]answer{source.BadKey: {http.StatusBadRequest, object{"error": "invalid_client"}}}}
	s.route(identity, http.MethodPost, "/connect/token", func(call) answer { return ok(object{"access_token": Key, "expires_in": 3600}) })
	p := protocol{name: "apaleo", key: bearer}
	s.route(p, http.MethodGet, "/inventory/v1/properties", func(call) answer { return ok(object{"properties": s.list("", "id", "name")}) })
	s.route(p, http.MethodGet, "/booking/v1/offers", func(c call) answer {
		hotel, known := s.hotel(p.name, c.FormValue("propertyId"))
		if !known {
			return answer{http.StatusNotFound, ""}
		}
		stay := stayOf(c.FormValue("arrival"), c.FormValue("adults"))
		var offers []object
		for _, r := range s.engineOffers(hotel, stay) {
			feeDue := map[parity.Cancellation]string{
				parity.FreeCancellation:   cmp.Or(r.FreeCancellationUntil, stay.Date).String() + "T23:59:00Z",
				parity.NoFreeCancellation: s.market.Clock().String(),
			}
			offers = append(offers, object{
				"arrival": stay.Date.Time(), "departure": (stay.Date + 1).Time(), "cancellationFee": object{"dueDateTime": feeDue[r.Cancellation]},
				"unitGroup": object{"id": r.RoomRef, "name": r.RoomLabel}, "ratePlan": object{"id": r.RatePlanRef},
				"totalGrossAmount": object{"amount": hotel.exact(r.Price), "currency": hotel.Currency},
				"taxDetails":       []object{{"net": object{"amount": hotel.exact(preTax(r))}}},
			})
		}
		if offers == nil {
			return answer{http.StatusNoContent, ""}
		}
		return ok(object{"offers": offers})
	})
}

type mewsCall struct {
	Client, PrimaryId, ConfigurationId string
	StartUtc                           time.Time
	Reservations                       []struct {
		Identifier, RateId, RoomCategoryId string
		StartUtc                           time.Time
		OccupancyData                      [1]struct{ PersonCount int }
	}
}

// mewsParties is how many party sizes Mews prices here, and mewsNights how far ahead it looks for a hotel's rooms.
const mewsParties, mewsNights = 4, 7

func (s *Sandbox) mews() {
	read := func(c call) (body mewsCall) {
		_ = json.Unmarshal(c.body, &body) // a bad body names no client
		return body
	}
	p := protocol{"mews", func(c call) string { return read(c).Client }, map[source.Cause]answer{
		source.BadKey: {http.StatusBadRequest, object{"Message": "Your session has expired."}},
	}}
	operation := func(path string, run func(Hotel, mewsCall) object) {
		s.route(p, http.MethodPost, "/api/distributor/v1/"+path, func(c call) answer {
			body := read(c)
			if hotel, known := s.hotel(p.name, cmp.Or(body.PrimaryId, body.ConfigurationId)); known {
				return ok(run(hotel, body))
			}
			return answer{http.StatusBadRequest, object{"Message": "Invalid PrimaryId."}}
		})
	}
	offers := func(hotel Hotel, start time.Time, adults int) []parity.Reading {
		return s.engineOffers(hotel, parity.Stay{Date: chrono.DateOf(start.In(cmp.Or(hotel.Zone, time.UTC))), Occupancy: adults})
	}
	amount := func(hotel Hotel, r parity.Reading) object {
		return object{"Currency": hotel.Currency, "GrossValue": hotel.exact(r.Price), "NetValue": hotel.exact(preTax(r))}
	}
	operation("configuration/get", func(hotel Hotel, body mewsCall) object {
		rooms := map[string]object{}
		for i := range mewsParties * mewsNights {
			for _, r := range offers(hotel, s.market.Clock().Time().AddDate(0, 0, i/mewsParties), 1+i%mewsParties) {
				rooms[r.RoomRef] = object{"Id": r.RoomRef, "Name": object{"en-US": r.RoomLabel}, "SpaceType": "Room"}
			}
		}
		return object{"Configurations": []object{{"Id": body.PrimaryId, "Enterprise": object{
			"Id": "enterprise", "IanaTimeZoneIdentifier": hotel.Zone.String(), "DefaultCurrencyCode": hotel.Currency, "Categories": slices.Collect(maps.Values(rooms)),
		}}}}
	})
	operation("hotels/getAvailability", func(hotel Hotel, body mewsCall) object {
		var rooms []object
		for adults := 1; adults <= mewsParties; adults++ {
			for _, r := range offers(hotel, body.StartUtc, adults) {
				rooms = append(rooms, object{"RoomCategoryId": r.RoomRef, "RoomOccupancyAvailabilities": []object{{
					"AdultCount": adults, "OccupancyData": []object{{"AgeCategoryId": "adult", "PersonCount": adults}},
					"Pricing": []object{{"RateId": r.RatePlanRef, "Price": object{"TotalAmount": object{string(hotel.Currency): amount(hotel, r)}}}},
				}}})
			}
		}
		return object{"RoomCategoryAvailabilities": rooms}
	})
	operation("reservations/price", func(hotel Hotel, body mewsCall) object {
		var prices []object
		for _, asked := range body.Reservations {
			for _, r := range offers(hotel, asked.StartUtc, asked.OccupancyData[0].PersonCount) {
				if r.RoomRef == asked.RoomCategoryId && r.RatePlanRef == asked.RateId {
					prices = append(prices, object{"Identifier": asked.Identifier, "TotalAmount": amount(hotel, r)})
				}
			}
		}
		return object{"ReservationPrice": prices}
	})
}

func (s *Sandbox) cloudbeds() {
	p := protocol{name: "cloudbeds", key: func(c call) string { return c.Header.Get("X-Api-Key") }}
	success := func(data any) answer { return ok(object{"success": true, "data": data}) }
	operation := func(name string, run func(call, Hotel, []parity.Reading) answer) {
		s.route(p, http.MethodGet, "/api/v1.3/"+name, func(c call) answer {
			hotel, known := s.hotel(p.name, cmp.Or(c.FormValue("propertyIDs"), c.FormValue("propertyID")))
			if !known {
				return ok(object{"success": false, "message": "You do not have access to this property."})
			}
			return run(c, hotel, s.engineOffers(hotel, stayOf(c.FormValue("startDate"), cmp.Or(c.FormValue("adults"), c.FormValue("adultsPerRoom")))))
		})
	}
	s.route(p, http.MethodGet, "/api/v1.3/getHotels", func(call) answer { return success(s.list("", "propertyID", "propertyName")) })
	operation("getAvailableRoomTypes", func(_ call, hotel Hotel, offers []parity.Reading) answer {
		var rooms []object
		for _, r := range offers {
			rooms = append(rooms, object{"roomTypeID": r.RoomRef, "roomTypeName": r.RoomLabel, "maxGuests": "10"})
		}
		return success([]object{{"propertyCurrency": object{"currencyCode": hotel.Currency}, "propertyRooms": rooms}})
	})
	operation("getRatePlans", func(_ call, hotel Hotel, offers []parity.Reading) answer {
		var plans []object
		for _, r := range offers {
			plans = append(plans, object{"ratePlanID": r.RatePlanRef, "roomTypeID": r.RoomRef, "totalRate": hotel.exact(preTax(r)), "roomsAvailable": 3})
		}
		return success(plans)
	})
	operation("getRoomsFeesAndTaxes", func(c call, hotel Hotel, offers []parity.Reading) answer {
		total := object{"grandTotal": c.FormValue("roomsTotal"), "roomsTotalWithoutTaxes": c.FormValue("roomsTotal")}
		for _, r := range offers {
			if hotel.Currency.Decimal(preTax(r)) == c.FormValue("roomsTotal") {
				total["grandTotal"] = hotel.exact(r.Price)
			}
		}
		return success(total)
	})
}
