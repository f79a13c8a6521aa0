package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

var siteMinder = protocol{
	name: "siteminder",
	key:  func(c call) string { return c.Header.Get("X-Sm-Api-Key") },
}

// siteMinderPromotion is a rate plan that every room is quoted on, at half the price, although it needs a code.
const siteMinderPromotion = "promotion"

func (s *Sandbox) serveSiteMinder() {
	operation := func(path string, run func(call, Hotel) answer) {
		s.route(siteMinder, "GET /public-api/api/properties/{property}"+path, func(c call) answer {
			hotel, known := s.market.hotel(siteMinder.name, c.PathValue("property"))
			if !known {
				return answer{status: http.StatusForbidden, body: object{"errors": []object{{"name": "AccessDenied"}}}}
			}
			return run(c, hotel)
		})
	}

	operation("", siteMinderProperty)
	operation("/room-types", s.siteMinderRooms)
	operation("/room-rates", s.siteMinderRates)
	operation("/room-rates/{rate}", s.siteMinderRateDetails)
	operation("/quotes", s.siteMinderQuotes)
}

func siteMinderProperty(_ call, hotel Hotel) answer {
	return ok(object{
		"name":             hotel.Name,
		"currencyIsoCode":  hotel.Currency,
		"bookingEngineUrl": fmt.Sprintf("https://direct-book.example/properties/%d?locale=en", hotel.Number),
	})
}

// siteMinderPage is the page of a list that a call asks for.
func siteMinderPage(c call, items []object) answer {
	size := min(max(source.Number(cmp.Or(c.FormValue("perPage"), "10")).Int(), 1), 50)
	pages := slices.Collect(slices.Chunk(items, size))
	number := max(source.Number(c.FormValue("page")).Int(), 1)

	var results []object
	if number <= len(pages) {
		results = pages[number-1]
	}
	return ok(object{"results": results, "page": number, "totalPages": len(pages)})
}

func (s *Sandbox) siteMinderRooms(c call, hotel Hotel) answer {
	var rooms []object
	for _, r := range s.market.catalogue(hotel) {
		rooms = append(rooms, object{"uuid": r.RoomRef, "name": r.RoomLabel, "maxOccupancy": nil})
	}
	return siteMinderPage(c, rooms)
}

func (s *Sandbox) siteMinderRates(c call, hotel Hotel) answer {
	var rates []object
	for _, r := range withPromotions(s.market.catalogue(hotel)) {
		rates = append(rates, siteMinderRate(r))
	}
	return siteMinderPage(c, rates)
}

func withPromotions(offers []parity.Reading) []parity.Reading {
	all := slices.Clone(offers)
	for _, r := range offers {
		r.RatePlanRef = siteMinderPromotion
		r.Price /= 2
		r.PreTaxPrice /= 2
		all = append(all, r)
	}
	return all
}

func siteMinderRate(r parity.Reading) object {
	return object{
		"uuid":              roomRateID(r),
		"roomTypeUuid":      r.RoomRef,
		"ratePlanUuid":      r.RatePlanRef,
		"promotionOnly":     r.RatePlanRef == siteMinderPromotion,
		"breakfastIncluded": r.Board >= parity.Breakfast,
		"dinnerIncluded":    r.Board >= parity.HalfBoard,
		"lunchIncluded":     r.Board >= parity.FullBoard,
	}
}

func (s *Sandbox) siteMinderRateDetails(c call, hotel Hotel) answer {
	for _, r := range s.market.catalogue(hotel) {
		if roomRateID(r) == c.PathValue("rate") {
			rate := siteMinderRate(r)
			rate["cancellationPenalties"] = siteMinderPenalties(r)
			return ok(rate)
		}
	}
	return answer{status: http.StatusNotFound, body: ""}
}

func siteMinderPenalties(r parity.Reading) []object {
	daysBefore := 365
	switch r.Cancellation {
	case parity.CancellationUnknown:
		return nil
	case parity.FreeCancellation:
		daysBefore = int(r.Date - cmp.Or(r.FreeCancellationUntil, r.Date))
	}

	rule := object{"daysPriorCheckIn": daysBefore, "penaltyType": "full-amount"}
	return []object{{"isDefault": true, "penaltyRules": []object{rule}}}
}

// siteMinderQuotes says nothing of a minimum stay.
func (s *Sandbox) siteMinderQuotes(c call, hotel Hotel) answer {
	stay := stayOf(c.FormValue("checkIn"), c.FormValue("checkOut"), cmp.Or(c.FormValue("adults"), "1"))

	var quotes []object
	for _, r := range withPromotions(s.market.engineStock(hotel, stay).bookable()) {
		quotes = append(quotes, object{
			"roomTypeUuid": r.RoomRef,
			"roomRateUuid": roomRateID(r),
			"checkInDate":  stay.Date,
			"checkOutDate": stay.Departure(),
			"availability": 3,
			"occupancy":    object{"adults": stay.Occupancy, "children": 0},
			"price":        object{"gross": hotel.exact(r.Price), "net": hotel.exact(preTax(r))},
		})
	}
	return ok(quotes)
}
