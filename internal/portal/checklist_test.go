package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheChecklistLeadsToAConfirmedAlert(t *testing.T) {
	servertest.Run(t, suggestedMatchesAreAcceptedTogetherFromTheQueue, aFindingSaysWhatItLacksAndLeadsThere)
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

	c.get(h.Path).shows(t, ".checklist",
		"2 left", "Rooms matched", "holds up 2 findings", "Rate plans matched",
		"would confirm 2 findings", "“Classic Double” is your “Double”", "“FLEX-BB” is “Breakfast, flexible”")

	page := c.openForm(h.Path, "Accept matches").submit()

	page.shows(t, "main", "Accepted 3 suggestions. That confirmed 2 findings.", "All done")
	servertest.Equal(t, "webhooks", len(h.Requests(2)), 2)
	c.get(h.Path).lacks(t, "main", "Steps to a confirmed alert")
}

func aFindingSaysWhatItLacksAndLeadsThere(t *testing.T, h *servertest.Hotel) {
	undercutInOtherWords(h, 3)

	page := visitorOf(t, h).get("/findings/" + h.Findings()[0].ID.String())

	page.shows(t, "main", "Why it is not confirmed", "“FLEX-BB” is not matched", "“Classic Double” is not matched")
	page.want(t, http.StatusOK, h.Path+"/settings/rooms", h.Path+"/settings/rate-plans")
}
