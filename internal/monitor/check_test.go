package monitor_test

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestChecksAreStoredWithTheirFindings(t *testing.T) {
	servertest.Run(t,
		aRepeatedCheckChangesNothing,
		concurrentChecksOfOneHotelOpenEachFindingOnce,
		aRateThatIsSavedDuringACheckCounts,
		eachLengthOfStayHasItsOwnFinding,
		theHistoryKeepsEveryNewSnapshot,
		pricesPostedLaterAreScoredOnTheDayTheyWereRead,
	)
}

func aRepeatedCheckChangesNothing(t *testing.T, h *servertest.Hotel) {
	readings := readAt(h.Server.Now(), h.Pair("booking", 30, 20000, 18000)...)
	older := readAt(h.Server.Now().Add(-time.Hour), h.Pair("booking", 30, 20000, 20000)...)

	servertest.Equal(t, "first", h.Check(readings...), monitor.Result{NewReads: 2, Opened: 1, Events: 1})
	before := h.Findings()

	servertest.Equal(t, "again", h.Check(readings...), monitor.Result{})
	servertest.Equal(t, "older", h.Check(older...), monitor.Result{})
	servertest.Equal(t, "findings", h.Findings(), before)
}

func concurrentChecksOfOneHotelOpenEachFindingOnce(t *testing.T, h *servertest.Hotel) {
	const nights = 5
	now := h.Server.Now()

	var checks errgroup.Group
	for hoursAgo := range 12 {
		var readings []parity.Reading
		for _, night := range servertest.Nights(nights) {
			readings = append(readings, h.Pair("booking", night, 20000, money.Minor(18000+hoursAgo))...)
		}
		readAt(now.Add(-time.Duration(hoursAgo)*time.Hour), readings...)

		checks.Go(func() error {
			_, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, readings)
			return err
		})
	}
	servertest.Must(t, checks.Wait())

	wantStatuses(t, h, statuses{parity.Open: nights})
	servertest.Equal(t, "the newest prices", openPrices(t, h), slices.Repeat([]money.Minor{20000, 18000}, nights))
	servertest.Equal(t, "deliveries", len(h.Settled()), nights)
	servertest.Equal(t, "requests", len(h.Requests(nights)), nights)
}

func aRateThatIsSavedDuringACheckCounts(t *testing.T, h *servertest.Hotel) {
	readings := readAt(h.Server.Now(), h.Pair("booking", 30, 20000, 450000)...)
	readings[1].Currency = "CZK"
	stays, err := h.Server.Monitor.Validate(readings)
	servertest.Must(t, err)

	// When the monitor looks at the clock for the second time, it has loaded the rates and has yet to take the lock.
	racing, looks := *h.Server.Monitor, 0
	racing.Now = func() chrono.Instant {
		looks++
		if looks == 2 {
			h.OK("PUT", "/exchange-rates/"+readings[0].ReadAt.Date(time.UTC).String(), `{"rates": {"CZK": "25"}}`)
		}
		return h.Server.Now()
	}

	_, err = racing.Apply(t.Context(), h.Actor, h.ID, stays)
	servertest.Must(t, err)
	wantStatuses(t, h, statuses{parity.Open: 1})
}

func eachLengthOfStayHasItsOwnFinding(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 30)
	h.Check(forNights(2, h.Pair("booking", 30, 42000, 34000)...)...)
	servertest.Equal(t, "prices a night", openPrices(t, h), []money.Minor{20000, 18000, 21000, 17000})

	h.Undercut(20000, 30)
	servertest.Equal(t, "prices once the single night is fixed", openPrices(t, h), []money.Minor{21000, 17000})
	wantScore(t, h, parity.Score{Meet: 1, Loss: 1})
}

func theHistoryKeepsEveryNewSnapshot(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, servertest.Nights(20)...)
	h.Undercut(17000, 5)

	servertest.Equal(t, "snapshots", snapshotsInHistory(t, h, h.Today+4, h.Today+6), map[int]int{4: 2, 5: 4, 6: 2})
}

func pricesPostedLaterAreScoredOnTheDayTheyWereRead(t *testing.T, h *servertest.Hotel) {
	daysAgo := func(days time.Duration, night int, sellerPrice money.Minor) []parity.Reading {
		return readAt(h.Server.Now().Add(-days*24*time.Hour), h.Pair("booking", night, 20000, sellerPrice)...)
	}
	byDay := func(column string) []int {
		counts, err := store.Values[int](t.Context(), h.Server.DB, h.Actor.Scope(),
			`SELECT `+column+` FROM scores WHERE hotel_id IN ($hotels) ORDER BY day`)
		servertest.Must(t, err)
		return counts
	}

	h.Check(daysAgo(12, 29, 20000)...)
	h.Check(slices.Concat(daysAgo(10, 30, 18000), daysAgo(6, 30, 20000), daysAgo(3, 30, 18000))...)
	h.Check(slices.Concat(daysAgo(10, 31, 18000), daysAgo(3, 31, 20000))...)

	servertest.Equal(t, "losses 12, 10, 6 and 3 days ago, and today", byDay("loss"), []int{0, 2, 1, 1, 1})
	servertest.Equal(t, "meets on those days", byDay("meet"), []int{1, 1, 2, 2, 2})
}
