package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestRoomsAndRatePlansAreMatchedByTheUser(t *testing.T) {
	servertest.Run(t,
		acceptingASuggestionConfirmsAFinding,
		aRoomWithNoSuggestionHasNoDefault,
		aMatchThatWouldEndAFindingAsksFirst,
		aRatePlanIsMatchedWithoutDefiningOneFirst,
		aMemberDiscountIsStatedOnceAndLogged,
	)
}

func acceptingASuggestionConfirmsAFinding(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/rooms", parity.Rooms{RoomTypes: []parity.RoomType{{Name: "Deluxe Double"}}})
	h.Check(
		offer(h, parity.Direct, 3, "Deluxe Double", 20000),
		offer(h, "booking", 3, "Deluxe Double, City View", 18000),
		offer(h, "booking", 3, "Superior Double", 25000),
	)

	unmapped := servertest.Call[matching.Unmapped](h.Account, "GET", h.Path+"/unmapped", nil)
	servertest.Equal(t, "the rooms to match", unmapped.Rooms, []matching.UnmappedRoom{
		{
			Channel:    "booking",
			RoomLabel:  "Deluxe Double, City View",
			Offers:     1,
			Findings:   1,
			Suggestion: "Deluxe Double",
		},
		{Channel: "booking", RoomLabel: "Superior Double", Offers: 1},
	})

	page := visitorOf(t, h).openForm(h.Path+"/settings/rooms", "Accept").submit()
	page.want(t, http.StatusOK, "That confirmed 1 finding.")
	servertest.Equal(t, "the trust", h.Findings()[0].Trust, parity.Confirmed)
}

func undercutByAnotherName(h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/rooms", parity.Rooms{RoomTypes: []parity.RoomType{{Name: "Double"}}})
	h.Check(offer(h, parity.Direct, 3, "Double", 20000), offer(h, "booking", 3, "Classic King", 18000))
}

func aRoomWithNoSuggestionHasNoDefault(t *testing.T, h *servertest.Hotel) {
	undercutByAnotherName(h)

	refusal := visitorOf(t, h).openForm(h.Path+"/settings/rooms", "Match").send()

	refusal.want(t, http.StatusUnprocessableEntity, "Choose the room type")
	servertest.Equal(t, "the finding", h.Findings()[0].Status, parity.Open)
}

func aMatchThatWouldEndAFindingAsksFirst(t *testing.T, h *servertest.Hotel) {
	undercutByAnotherName(h)
	c, path := visitorOf(t, h), h.Path+"/settings/rooms"

	question := c.openForm(path, "Match").fill("roomType", "Classic King").send()
	question.want(t, http.StatusUnprocessableEntity, "1 offer will no longer be compared, and 1 open finding will be")
	servertest.Equal(t, "the finding", h.Findings()[0].Status, parity.Open)

	c.form(question, path, "Match anyway").fill("endsComparisons", "on").submit()
	servertest.Equal(t, "the finding", h.Findings()[0].Status, parity.Withdrawn)
}

func aRatePlanIsMatchedWithoutDefiningOneFirst(t *testing.T, h *servertest.Hotel) {
	ours := offer(h, parity.Direct, 3, "Double", 20000)
	ours.Board, ours.RatePlanRef = parity.BoardUnknown, "7f3a91"
	h.Check(ours, offer(h, "booking", 3, "Double", 18000))
	c, path := visitorOf(t, h), h.Path+"/settings/rate-plans"

	c.get(path).shows(t, "main", "7f3a91", "holds up 1 finding", "Such as Double at €200.00")
	c.openForm(path, "Match").fill("ratePlan", "Breakfast, flexible").submit()

	servertest.Equal(t, "the trust", h.Findings()[0].Trust, parity.Confirmed)
}

func aMemberDiscountIsStatedOnceAndLogged(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)

	c.openForm(h.Path+"/settings/rate-plans", "Save discount").fill("memberDiscountPct", "10").submit()

	plans := servertest.Call[parity.RatePlans](h.Account, "GET", h.Path+"/rate-plans", nil)
	servertest.Equal(t, "the discount", plans.MemberDiscount.String(), "10")
	c.get("/settings/audit").shows(t, ".audit", "Rate plans changed", "a member discount of 10%")
}
