package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

var (
	mealLines = map[parity.Board]string{
		parity.Breakfast: "Good breakfast included", parity.HalfBoard: "Breakfast & dinner included",
		parity.FullBoard: "Breakfast, lunch & dinner included", parity.AllInclusive: "All-inclusive",
	}
	cancellationTypes = map[parity.Cancellation]string{parity.FreeCancellation: "free_cancellation", parity.NoFreeCancellation: "non_refundable"}
)

func (s *Sandbox) apify() {
	p := protocol{"apify", bearer, map[source.Cause]answer{
		source.QuotaUsedUp: {http.StatusPaymentRequired, object{"error": object{"type": "not-enough-usage-to-run-paid-actor"}}},
	}}
	s.route(p, http.MethodGet, "/v2/users/me", func(call) answer { return ok(object{"data": object{"username": "sandbox"}}) })
	s.route(p, http.MethodPost, "/v2/actors/voyager~booking-scraper/run-sync-get-dataset-items", func(c call) answer {
		var input struct {
			Pages [1]struct {
				URL string `json:"url"`
			} `json:"startUrls"`
			CheckIn chrono.Date `json:"checkIn"`
			Adults  int         `json:"adults"`
		}
		if json.Unmarshal(c.body, &input) != nil {
			return answer{http.StatusBadRequest, object{"error": object{"type": "invalid-input"}}}
		}
		s.bill(p.name)
		page, _, _ := strings.Cut(input.Pages[0].URL, "?")
		hotel, known := s.hotel(p.name, page)
		if !known {
			return answer{http.StatusCreated, []object{}}
		}
		var rooms []object
		for _, r := range s.offers(hotel, parity.Stay{Date: input.CheckIn, Occupancy: input.Adults}, parity.SellerPage) {
			if r.Channel == booking.Channel && r.Audience != parity.Mobile { // the reader is no phone
				rooms = append(rooms, object{
					"id": r.RoomRef, "roomType": r.RoomLabel, "available": true, "isPartnerOfferRoom": r.Deal == parity.PartnerOffer,
					"options": []object{option(hotel, r, input.Adults)},
				})
			}
		}
		return answer{http.StatusCreated, []object{{
			"name": hotel.Name, "url": fmt.Sprintf("%s?group_adults=%d&selected_currency=%s", page, input.Adults, hotel.Currency),
			"checkInDate": input.CheckIn, "checkOutDate": input.CheckIn + 1, "rooms": rooms,
		}}}
	})
}

func option(hotel Hotel, r parity.Reading, adults int) object {
	choices := []string{mealLines[r.Board]}
	if r.FreeCancellationUntil != 0 {
		choices = append(choices, "Free cancellation before "+r.FreeCancellationUntil.Time().Format("2 January 2006"))
	}
	option := object{
		"id": "0_" + r.RatePlanRef, "displayedPrice": hotel.exact(preTax(r)), "excludedTaxesPrice": hotel.exact(r.Price - preTax(r)),
		"persons": cmp.Or(r.Guests, adults), "cancellationType": cancellationTypes[r.Cancellation], "yourChoices": choices,
		"hasGeniusDiscount": r.Audience == parity.Member,
	}
	if r.Deal == parity.SellerFunded {
		option["discount"] = object{"text": "Booking.com pays"}
	}
	return option
}
