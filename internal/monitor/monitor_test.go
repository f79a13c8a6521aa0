package monitor_test

import (
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// statuses counts findings by status.
type statuses map[parity.Status]int

// wantStatuses counts the hotel's findings, and sees that the count kept on the hotel agrees.
func wantStatuses(t *testing.T, h *servertest.Hotel, want statuses) {
	t.Helper()

	counts := statuses{}
	for _, f := range h.Findings() {
		counts[f.Status]++
	}

	servertest.Equal(t, "findings", counts, want)
	servertest.Equal(t, "the hotel's count", storedHotel(t, h).Open.Total(), counts[parity.Open])
}

func storedHotel(t *testing.T, h *servertest.Hotel) hotel.Hotel {
	t.Helper()

	stored, err := h.Server.Hotels.Get(t.Context(), h.Actor, h.ID)
	servertest.Must(t, err)
	return stored
}

// openPrices is the direct and the seller's price a night of each open finding, in order of stay.
func openPrices(t *testing.T, h *servertest.Hotel) []money.Minor {
	t.Helper()

	open, err := finding.AllOpen(t.Context(), h.Server.DB, h.Actor.Scope())
	servertest.Must(t, err)
	slices.SortFunc(open, func(a, b finding.Finding) int { return a.Stay.Compare(b.Stay) })

	var prices []money.Minor
	for _, f := range open {
		prices = append(prices, f.Latest.Prices().Direct.Minor, f.Latest.Prices().Seller.Minor)
	}
	return prices
}

func wantScore(t *testing.T, h *servertest.Hotel, want parity.Score) {
	t.Helper()

	scores, err := h.Server.Monitor.ScoresOf(t.Context(), []hotel.Hotel{storedHotel(t, h)})
	servertest.Must(t, err)
	servertest.Equal(t, "the score", scores[h.ID], want)
}

// snapshotsInHistory counts them by how many days ahead their stay is.
func snapshotsInHistory(t *testing.T, h *servertest.Hotel, first, last chrono.Date) map[int]int {
	t.Helper()

	counts := map[int]int{}
	for stay, err := range h.Server.Monitor.History(t.Context(), h.Actor, h.ID, first, last) {
		servertest.Must(t, err)
		counts[int(stay.Stay.Date-h.Today)] += len(stay.Snapshots)
	}
	return counts
}

func readAt(at chrono.Instant, readings ...parity.Reading) []parity.Reading {
	for i := range readings {
		readings[i].ReadAt = at
	}
	return readings
}

func forNights(nights int, readings ...parity.Reading) []parity.Reading {
	for i := range readings {
		readings[i].Nights = nights
	}
	return readings
}
