package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheChecklistLeadsToAConfirmedAlert(t *testing.T) {
	servertest.Run(t,
		suggestedMatchesAreAcceptedTogetherFromTheQueue,
		aFindingSaysWhatItLacksAndLeadsThere,
		aSellerWhosePageIsNotReadIsConfirmedByHand,
	)
}

// undercutInOtherWords has Booking.com rename the room, and the engine give only its rate plan's id.
func undercutInOtherWords(h *servertest.Hotel, night int) {
	ours := offer(h, parity.Direct, night, "Double", 20000)
	ours.Board, ours.RatePlanRef = parity.BoardUnknown, "FLEX-BB"
	h.Check(ours, offer(h, "booking", night, "Classic Double", 18000))
}

func suggestedMatchesAreAcceptedTogetherFromTheQueue(t *testing.T, h *servertest.Hotel) {
	undercutInOtherWords(h, 3)
	undercutInOtherWords(h, 4)
	c := visitorOf(t, h)

	c.get(h.Path).shows(t, ".steps-left",
		"2 left", "Rooms matched", "holds up 2 findings", "Rate plans matched",
		"would confirm 2 findings", "“Classic Double” is your “Double”", "“FLEX-BB” is “Breakfast, flexible”")

	page := c.openForm(h.Path, "Accept matches").submit()

	page.shows(t, "main", "Accepted 3 suggestions. That confirmed 2 findings.", "All done")
	servertest.Equal(t, "webhooks", len(h.Requests(2)), 2)
	c.get(h.Path).lacks(t, "main", "Steps to a confirmed alert")
}

func aFindingSaysWhatItLacksAndLeadsThere(t *testing.T, h *servertest.Hotel) {
	undercutInOtherWords(h, 3)

	// A newer price on Google becomes the finding's evidence, and must not hide what the page's lacks.
	h.Server.Clock.Advance(time.Hour)
	h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 18000))

	page := visitorOf(t, h).get("/findings/" + h.Findings()[0].ID.String())

	page.shows(t, "main", "Why it is not confirmed",
		"“FLEX-BB” is not matched", "“Classic Double” is not matched")
	page.want(t, http.StatusOK, h.Path+"/settings/rooms", h.Path+"/settings/rate-plans")
}

func aSellerWhosePageIsNotReadIsConfirmedByHand(t *testing.T, h *servertest.Hotel) {
	h.Check(offer(h, parity.Direct, 3, "Double", 20000), h.Reading("agoda", parity.Google, 3, 18000))

	page := visitorOf(t, h).get("/findings/" + h.Findings()[0].ID.String())

	page.shows(t, "main", "Why it is not confirmed", "not from its own page", "Confirm it yourself")
	visitorOf(t, h).get(h.Path+"/settings/checklist").shows(t, "main", "No step confirms 1 finding")
}
