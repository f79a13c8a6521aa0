package monitor_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestTimePassesByEachHotelsClock(t *testing.T) {
	servertest.Run(t,
		aFindingExpiresAtItsHotelsMidnight,
		aCasesDismissalEndsAfterItsLastDay,
		aNewDayStartsANewScore,
		pruningDeletesOldPricesAndKeepsTheirFindings,
	)
}

func aFindingExpiresAtItsHotelsMidnight(t *testing.T, first *servertest.Hotel) {
	first.Server.Clock.AdvanceToNoon()
	prague, honolulu := first.NewHotel("Prague"), first.NewHotel("Honolulu")
	honolulu.OK("PATCH", honolulu.Path, `{"timezone": "Pacific/Honolulu"}`)

	for _, h := range []*servertest.Hotel{prague, honolulu} {
		h.SetRule(func(rule *hotel.AlertRule) { rule.SendClosed = true })
		servertest.Equal(t, "opened, of yesterday, today and tomorrow", h.Undercut(18000, -1, 0, 1).Opened, 2)
		h.Settled()
	}
	first.Server.Clock.Advance(12 * time.Hour)

	for range 2 {
		servertest.Must(t, first.Server.Jobs.RunChore(t.Context(), "expire findings"))
		wantStatuses(t, prague, statuses{parity.Open: 1, parity.Expired: 1})
		wantStatuses(t, honolulu, statuses{parity.Open: 2})
	}
	if closing := prague.Requests(3)[2].Body; !bytes.Contains(closing, []byte(`"closeReason":"expired"`)) {
		t.Errorf("the event is %s", closing)
	}
}

func aCasesDismissalEndsAfterItsLastDay(t *testing.T, first *servertest.Hotel) {
	first.Server.Clock.AdvanceToNoon()
	h := first.NewHotel("Hotel Linden")
	h.Undercut(18000, 11, 12)
	dismissCase(t, h, wantCases(t, h, "11 12")[0], h.Today+1)

	for _, want := range []string{"", "11 12"} {
		h.Server.Clock.Advance(24 * time.Hour)
		servertest.Must(t, h.Server.Jobs.RunChore(t.Context(), "expire findings"))
		wantCases(t, h, want)
	}
	servertest.Equal(t, "events once prices are fresh", h.Undercut(18000, 11, 12).Events, 2)
}

func pruningDeletesOldPricesAndKeepsTheirFindings(t *testing.T, h *servertest.Hotel) {
	const old, kept = 210, 280 // days ahead; the first is also a count, of more than a batch
	h.Undercut(19900, append(servertest.Nights(old), kept)...)
	findings := h.Findings()

	servertest.Must(t, h.Server.Monitor.Prune(t.Context(), h.Today+kept-10))

	current, err := h.Server.Monitor.Current(t.Context(), h.Actor, h.ID, h.Today, h.Today+kept)
	servertest.Must(t, err)
	servertest.Equal(t, "stays", len(current.Stays), 1)
	servertest.Equal(t, "the history", snapshotsInHistory(t, h, h.Today, 0), map[int]int{kept: 2})
	servertest.Equal(t, "findings", h.Findings(), findings)
}

func aNewDayStartsANewScore(t *testing.T, h *servertest.Hotel) {
	h.Undercut(20000, 1, 30)
	h.Server.Clock.Advance(3 * 24 * time.Hour)
	wantScore(t, h, parity.Score{Meet: 1})

	servertest.Must(t, h.Server.Jobs.RunChore(t.Context(), "start daily scores"))

	meets, err := store.Values[int](t.Context(), h.Server.DB, h.Actor.Scope(),
		`SELECT meet FROM scores WHERE hotel_id IN ($hotels) ORDER BY day`)
	servertest.Must(t, err)
	servertest.Equal(t, "meets by day", meets, []int{2, 1})
}
