package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheCalendarShowsWhatCameOfEachNight(t *testing.T) {
	servertest.Run(t,
		parityOnGoogleDoesNotHideAnUndercutOfADearerRoom,
		theCalendarOpensWhereThePricesBegin,
		aNightThatWasNotComparedLeadsToItsCureAndThenShowsTheSum,
		aDateWithAMinimumStayShowsItsShortestStayOnSale,
		aListedPriceShowsItsMinimumStay,
		theNightsThatNeedANewPriceListAreNamed,
	)
}

func parityOnGoogleDoesNotHideAnUndercutOfADearerRoom(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	h.OK("PUT", h.Path+"/rate-plans",
		parity.RatePlans{RatePlans: []parity.RatePlan{{Name: "Flex", Board: parity.Breakfast}},
			Mappings: []parity.RatePlanMapping{{Channel: parity.Direct, RatePlanRef: "BB", RatePlan: "Flex"}}})
	ours, theirs := offer(h, parity.Direct, 3, "Suite", 30000), offer(h, "booking", 3, "Suite", 27000)
	ours.ReadAt = h.Server.Now().Add(-2 * time.Hour)
	theirs.ReadAt = ours.ReadAt
	ours.Board, ours.RatePlanRef = parity.BoardUnknown, "BB"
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

func aNightThatWasNotComparedLeadsToItsCureAndThenShowsTheSum(t *testing.T, h *servertest.Hotel) {
	readings := h.Pair("booking", 3, 50000, 42000)
	readings[0].Taxes, readings[1].Taxes = parity.TaxesIncluded, parity.TaxesExcluded
	h.Check(readings...)

	c := visitorOf(t, h)
	c.get(thirdNight(h)).
		want(t, http.StatusOK, h.Path+"/settings/taxes").shows(t, "#at-booking", "Not compared", "Booking.com")

	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "VAT", "percent": 12}]}`)
	c.get(thirdNight(h)).shows(t, "#at-booking", "€420.00 + €50.40 VAT = €470.40", "−5.9%")
}

func aDateWithAMinimumStayShowsItsShortestStayOnSale(t *testing.T, h *servertest.Hotel) {
	oneNight, twoNights := h.Pair("booking", 3, 0, 18000), h.Pair("booking", 3, 40000, 36000)
	oneNight[0].MinNights = 2
	twoNights[0].Nights, twoNights[1].Nights = 2, 2
	h.Check(append(oneNight, twoNights...)...)

	c := visitorOf(t, h)
	c.get(h.Path+"/calendar").shows(t, ".calendar", "2 nights", "€200", "−10.0%")
	c.get(h.Path+"/calendar?nights=1").shows(t, "tr.own", "Min. 2 nights")
	c.get(thirdNight(h)+"?nights=2").shows(t, "main", "2 nights, 2 guests", "€400.00", "€360.00")
	c.get(h.Path+"/leaks").shows(t, "main", "Your minimum stay is ignored", "You ask for 2 nights or more")
}

func aListedPriceShowsItsMinimumStay(t *testing.T, h *servertest.Hotel) {
	listed := h.Reading(parity.Direct, parity.PriceList, 3, 20000)
	listed.MinNights = 2
	h.Check(listed, h.Reading("booking", parity.SellerPage, 3, 18000))

	visitorOf(t, h).get(thirdNight(h)).shows(t, "main", "Only for stays of 2 nights or more", "€200.00")
}

func theNightsThatNeedANewPriceListAreNamed(t *testing.T, h *servertest.Hotel) {
	h.Check(h.Reading(parity.Direct, parity.PriceList, 20, 20000),
		h.Reading(parity.Direct, parity.PriceList, 25, 20000))
	c := visitorOf(t, h)
	c.get(h.Path).lacks(t, "main", "bring a new price list")

	h.Server.Clock.Advance(time.Hour)
	h.Check(h.Reading(parity.Direct, parity.Google, 20, 25000), h.Reading("booking", parity.SellerPage, 20, 18000))
	outdated := (h.Today + 20).Time().Format("Mon 2 Jan")
	c.get(h.Path).shows(t, ".list-needs", "Google shows other prices than your list for "+outdated)

	h.Server.Clock.Advance(8 * 24 * time.Hour)
	visitorOf(t, h).get(h.Path+"/calendar").
		shows(t, ".list-needs", "more than a week old", (h.Today + 25).Time().Format("2 Jan"))
}
