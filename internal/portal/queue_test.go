package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheQueueArrangesItsCases(t *testing.T) {
	servertest.Run(t,
		aCaseStandsUnderItsSurestTrust,
		casesThatBelongTogetherStandTogether,
	)
}

func aCaseStandsUnderItsSurestTrust(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	h.Check(h.Reading(parity.Direct, parity.Google, 70, 20000), h.Reading("agoda", parity.Google, 70, 19000))
	c.get(h.Path).shows(t, ".cases", "Agoda", "1 night")

	h.Undercut(18000, servertest.Nights(60)...)
	h.Check(h.Pair("hrs", 61, 20000, 17000)...)
	c.get(h.Path).
		shows(t, ".cases", "Booking.com", "New", "60 nights", "−10.0%", "A promotion", "Nobody", "HRS", "1 night")
	c.get(h.Path).lacks(t, "main", "−5.0%")
	c.get(h.Path+"?sort=gap").shows(t, ".cases", "HRS", "Booking.com")
	c.get(h.Path+"?ota=hrs").lacks(t, ".cases", "Booking.com")
	c.get(h.Path+"?ota=trip").shows(t, ".empty", "Nothing fits")
	c.get(h.Path+"?view=findings").shows(t, "main", "€200.00", "€180.00", "Mark fixed", "Next page")
	c.get(h.Path+"?tab=all&view=cases").shows(t, ".cases", "HRS", "Rate disparity", "Booking.com", "Agoda", "Seen once")

	h.Server.Clock.Advance(time.Hour)
	h.Check(h.Reading(parity.Direct, parity.Google, 70, 20000), h.Reading("agoda", parity.Google, 70, 19000))
	c.get(h.Path).shows(t, ".casebook.seen_twice", "Cheaper on Google", "Agoda")
	c.get(h.Path).lacks(t, ".casebook.confirmed", "Agoda")
	c.get(h.Path+"?tab=seen_twice").lacks(t, ".casebook", "Booking.com")
	c.get(h.Path+"?sort=colour").want(t, http.StatusUnprocessableEntity, "newest, size, gap")
}

func casesThatBelongTogetherStandTogether(t *testing.T, h *servertest.Hotel) {
	var readings []parity.Reading
	for seller, nights := range map[parity.Channel]int{"expedia": 4, "booking": 3, "hotels": 2} {
		for _, night := range servertest.Nights(nights) {
			readings = append(readings, h.Pair(seller, night, 20000, 18000)...)
		}
	}
	h.Check(readings...)
	c := visitorOf(t, h)
	queue := c.get(h.Path)
	queue.shows(t, ".bundle", "2 sister brands", "Expedia", "Hotels.com")
	queue.lacks(t, ".bundle", "Booking.com")
	for _, f := range h.Findings() {
		if f.Seller == "hotels" {
			c.get("/cases/"+f.Case.String()).shows(t, ".columns", "Related cases", "Expedia", "4 findings")
		}
	}
}
