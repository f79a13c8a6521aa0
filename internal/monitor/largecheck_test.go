package monitor_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestALargeCheckIsStoredWholeOrNotAtAll(t *testing.T) {
	servertest.Run(t,
		aCheckOfThousandsOfFindingsCountsThemAll,
		aSmallCheckOfCrowdedStaysIsAppliedWhole,
		aCompleteCheckIsFinishedAfterACrashAndAnIncompleteOneIsNot,
	)
}

func aCheckOfThousandsOfFindingsCountsThemAll(t *testing.T, h *servertest.Hotel) {
	const nights, sellers = 51, 100 // just more than one transaction takes

	var readings []parity.Reading
	for _, night := range servertest.Nights(nights) {
		readings = append(readings, h.Reading(parity.Direct, parity.BookingEngine, night, 20000))
		for seller := range sellers {
			name := parity.Channel(fmt.Sprint("seller", seller))
			readings = append(readings, h.Reading(name, parity.SellerPage, night, 19900))
		}
	}

	want := monitor.Result{NewReads: len(readings), Opened: nights * sellers}
	servertest.Equal(t, "result", h.Check(readings...), want)
	servertest.Equal(t, "open findings", storedHotel(t, h).Open.Total(), nights*sellers)
	wantScore(t, h, parity.Score{Loss: nights})
	wantNoLargeChecks(t, h)
}

func aSmallCheckOfCrowdedStaysIsAppliedWhole(t *testing.T, h *servertest.Hotel) {
	const nights, offers = 110, 20 // with their long links, more than one transaction loads

	var crowded []parity.Reading
	for _, night := range servertest.Nights(nights) {
		for i := range money.Minor(offers) {
			offer := h.Reading("agoda", parity.SellerPage, night, 30000+i)
			offer.Link = "https://seller.example/" + strings.Repeat("a", 8000)
			crowded = append(crowded, offer)
		}
	}
	_, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, readAt(h.Server.Now(), crowded...))
	servertest.Must(t, err)

	servertest.Equal(t, "opened", h.Undercut(19900, servertest.Nights(nights)...).Opened, nights)
	wantNoLargeChecks(t, h)
}

func aCompleteCheckIsFinishedAfterACrashAndAnIncompleteOneIsNot(t *testing.T, h *servertest.Hotel) {
	leaveBehind := func(isComplete bool, sellerPrice money.Minor, night int) {
		id := h.Server.DB.NewID()
		readings := readAt(h.Server.Now(), h.Pair("booking", night, 20000, sellerPrice)...)
		part, err := json.Marshal(parity.Check{Readings: readings})
		servertest.Must(t, err)

		_, err = h.Server.DB.Insert(t.Context(),
			`INSERT INTO large_checks VALUES ($1, $2, $3, $4)`, id, h.ID, h.Server.Now(), isComplete)
		servertest.Must(t, err)
		_, err = h.Server.DB.Insert(t.Context(), `INSERT INTO large_check_parts VALUES ($1, 0, $2, $3)`, id, h.ID, part)
		servertest.Must(t, err)
	}
	leaveBehind(true, 18000, 30)
	leaveBehind(false, 17000, 31)

	h.Server.Clock.Advance(2 * time.Hour)
	servertest.Must(t, h.Server.Jobs.RunChore(t.Context(), "finish large checks"))

	servertest.Equal(t, "prices", openPrices(t, h), []money.Minor{20000, 18000})
	wantNoLargeChecks(t, h)
}

func wantNoLargeChecks(t *testing.T, h *servertest.Hotel) {
	t.Helper()

	left, err := store.Value[int](t.Context(), h.Server.DB, store.Unscoped,
		`SELECT (SELECT count(*) FROM large_checks) + (SELECT count(*) FROM large_check_parts)`)
	servertest.Must(t, err)
	servertest.Equal(t, "rows of large checks", left, 0)
}
