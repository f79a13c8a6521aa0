package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheCalendar(t *testing.T) {
	servertest.Run(t,
		parityOnGoogleDoesNotHideAnUndercutOfADearerRoom,
		theCalendarOpensWhereThePricesBegin,
	)
}

func parityOnGoogleDoesNotHideAnUndercutOfADearerRoom(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	h.OK("PUT", h.Path+"/rate-plans", parity.RatePlans{RatePlans: []parity.RatePlan{{Name: "Flex", Board: parity.Breakfast}},
		Mappings: []parity.RatePlanMapping{{Channel: parity.Direct, RatePlanRef: "BB", RatePlan: "Flex"}}})
	ours, theirs := offer(h, parity.Direct, 3, "Suite", 30000), offer(h, "booking", 3, "Suite", 27000)
	ours.ReadAt, theirs.ReadAt, ours.Board, ours.RatePlanRef = h.Server.Now().Add(-2*time.Hour), h.Server.Now().Add(-2*time.Hour), 0, "BB"
	h.Check(ours, theirs)
	h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 20000))
	c.get(h.Path+"/calendar").shows(t, "tbody", "Booking.com", "−10.0%")
	c.get(thirdNight(h)).shows(t, ".card", "Your hotel", "Suite", "Breakfast")
}

func theCalendarOpensWhereThePricesBegin(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	h.Undercut(18000, 70)
	c.get(h.Path+"/calendar").want(t, http.StatusOK, "−10.0%", "?from="+h.Today.String())
	c.get(h.Path+"/calendar?from="+h.Today.String()).want(t, http.StatusOK, "No prices for these nights")
}
