package portal_test

import (
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestThePageOfRooms(t *testing.T) {
	servertest.Run(t,
		acceptingASuggestionConfirmsAFinding,
	)
}

func acceptingASuggestionConfirmsAFinding(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	h.Check(offer(h, parity.Direct, 3, "Deluxe Double", 20000), offer(h, "booking", 3, "Deluxe Double, City View", 18000), offer(h, "booking", 3, "Superior Double", 25000))
	c.submit(h.Path+"/settings/rooms/map", "channel", "direct", "roomLabel", "Deluxe Double")
	want := []matching.UnmappedRoom{
		{Channel: "booking", RoomLabel: "Deluxe Double, City View", Offers: 1, Suggestion: "Deluxe Double"}, {Channel: "booking", RoomLabel: "Superior Double", Offers: 1},
	}
	if got := servertest.Call[matching.Unmapped](h.Account, "GET", h.Path+"/unmapped", nil).Rooms; !slices.Equal(got, want) {
		t.Fatalf("unmapped are %+v", got)
	}
	c.submit(h.Path+"/settings/rooms/map", "channel", "booking", "roomLabel", want[0].RoomLabel, "roomType", want[0].Suggestion)
	if trust := h.Findings()[0].Trust; trust != parity.Confirmed {
		t.Errorf("the finding is %s", trust)
	}
}
