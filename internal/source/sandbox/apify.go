package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

var apify = protocol{
	name: "apify",
	key:  bearerToken,
	failures: map[source.Cause]answer{
		source.QuotaUsedUp: apifyError(http.StatusPaymentRequired, "not-enough-usage-to-run-paid-actor"),
		source.RateLimited: apifyError(http.StatusPaymentRequired, "actor-memory-limit-exceeded"),
	},
}

func apifyError(status int, kind string) answer {
	return answer{status: status, body: object{"error": object{"type": kind}}}
}

func (s *Sandbox) serveApify() {
	s.route(apify, "GET /v2/users/me", always(object{"data": object{"username": "sandbox"}}))
	s.route(apify, "POST /v2/actors/voyager~booking-scraper/run-sync-get-dataset-items", s.apifyRun)
}

// apifyRun is stricter than Apify in one thing: it refuses a run whose cost has no cap.
func (s *Sandbox) apifyRun(c call) answer {
	var input struct {
		Pages [1]struct {
			URL string `json:"url"`
		} `json:"startUrls"`
		CheckIn  string `json:"checkIn"`
		CheckOut string `json:"checkOut"`
		Adults   int    `json:"adults"`
	}
	if err := json.Unmarshal(c.body, &input); err != nil || !c.URL.Query().Has("maxTotalChargeUsd") {
		return apifyError(http.StatusBadRequest, "invalid-input")
	}
	s.bill(apify.name, 1)

	page, _, _ := strings.Cut(input.Pages[0].URL, "?")
	hotel, known := s.market.hotel(apify.name, page)
	if !known {
		return answer{status: http.StatusCreated, body: []object{}}
	}

	stay := stayOf(input.CheckIn, input.CheckOut, strconv.Itoa(input.Adults))
	item := object{
		"name":         hotel.Name,
		"url":          fmt.Sprintf("%s?group_adults=%d&selected_currency=%s", page, stay.Occupancy, hotel.Currency),
		"checkInDate":  stay.Date,
		"checkOutDate": stay.Departure(),
		"rooms":        s.apifyRooms(hotel, stay),
	}
	return answer{status: http.StatusCreated, body: []object{item}}
}

func (s *Sandbox) apifyRooms(hotel Hotel, stay parity.Stay) []object {
	var rooms []object
	for _, r := range s.market.onSale(hotel, stay, parity.SellerPage) {
		if r.Channel != booking.Channel || r.Audience == parity.Mobile { // the scraper is no phone
			continue
		}
		rooms = append(rooms, object{
			"id":                 r.RoomRef,
			"roomType":           r.RoomLabel,
			"available":          true,
			"isPartnerOfferRoom": r.Deal == parity.PartnerOffer,
			"options":            []object{apifyOption(hotel, r, stay.Occupancy)},
		})
	}
	return rooms
}

var (
	bookingMeals = map[parity.Board]string{
		parity.Breakfast:    "Good breakfast included",
		parity.HalfBoard:    "Breakfast & dinner included",
		parity.FullBoard:    "Breakfast, lunch & dinner included",
		parity.AllInclusive: "All-inclusive",
	}
	bookingCancellations = map[parity.Cancellation]string{
		parity.FreeCancellation:   "free_cancellation",
		parity.NoFreeCancellation: "non_refundable",
	}
)

func apifyOption(hotel Hotel, r parity.Reading, adults int) object {
	conditions := []string{bookingMeals[r.Board]}
	if r.FreeCancellationUntil != 0 {
		deadline := r.FreeCancellationUntil.Time().Format("2 January 2006")
		conditions = append(conditions, "Free cancellation before "+deadline)
	}

	option := object{
		"id":                 "0_" + r.RatePlanRef,
		"displayedPrice":     hotel.exact(preTax(r)),
		"excludedTaxesPrice": hotel.exact(r.Price - preTax(r)),
		"persons":            cmp.Or(r.Guests, adults),
		"cancellationType":   bookingCancellations[r.Cancellation],
		"yourChoices":        conditions,
		"hasGeniusDiscount":  r.Audience == parity.Member,
	}
	if r.Deal == parity.SellerFunded {
		option["discount"] = object{"text": "Booking.com pays"}
	}
	return option
}
