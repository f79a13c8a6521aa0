package monitor_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAnOriginsReadingsCanBeTakenBack(t *testing.T) {
	servertest.Run(t,
		whatTheyReplacedComesBackAndWhatTheyOpenedIsWithdrawn,
		aFixThatTheyShowedCreditsNoSeller,
		aLongerStayLosesTheSumOfTheirPriceList,
		aManualCheckWithNoOriginIsKnownByItsStayAndTime,
	)
}

func importReadings(t *testing.T, h *servertest.Hotel, readings ...parity.Reading) parity.Origin {
	t.Helper()
	h.Server.Clock.Advance(time.Millisecond)

	origin := parity.Origin{Kind: parity.FromImport, ID: h.Server.DB.NewID(), File: "rates.csv"}
	for i := range readings {
		readings[i].Origin = &origin
	}

	_, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, readAt(h.Server.Now(), readings...))
	servertest.Must(t, err)
	return origin
}

func takeBack(t *testing.T, h *servertest.Hotel, origin parity.Origin) monitor.Result {
	t.Helper()

	result, err := h.Server.Monitor.TakeBack(t.Context(), h.Actor, h.ID, origin)
	servertest.Must(t, err)
	return result
}

func whatTheyReplacedComesBackAndWhatTheyOpenedIsWithdrawn(t *testing.T, h *servertest.Hotel) {
	h.Undercut(20000, 10)
	readBefore := storedHotel(t, h).ReadAt
	file := slices.Concat(h.Pair("booking", 10, 20000, 15000), h.Pair("booking", 40, 20000, 15000))
	origin := importReadings(t, h, file...)

	_, err := h.Server.Monitor.TakeBack(t.Context(), h.Server.NewAccount().Actor, h.ID, origin)
	servertest.Equal(t, "a stranger finds no such hotel", fault.Is(err, fault.NotFound), true)

	servertest.Equal(t, "closed", takeBack(t, h, origin).Closed, 2)
	servertest.Equal(t, "a second time", takeBack(t, h, origin), monitor.Result{})

	wantStatuses(t, h, statuses{parity.Withdrawn: 2})
	wantScore(t, h, parity.Score{Meet: 1})
	servertest.Equal(t, "the reason", h.Findings()[0].Reason, parity.ImportUndone.Sentence())
	servertest.Equal(t, "the history", snapshotsInHistory(t, h, h.Today, 0), map[int]int{10: 2})
	servertest.Equal(t, "the newest reading", storedHotel(t, h).ReadAt, readBefore)
}

func aFixThatTheyShowedCreditsNoSeller(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 10)
	origin := importReadings(t, h, h.Pair("booking", 10, 20000, 20000)...)
	wantStatuses(t, h, statuses{parity.Fixed: 1})

	takeBack(t, h, origin)
	wantStatuses(t, h, statuses{parity.Withdrawn: 1, parity.Open: 1})
}

func aLongerStayLosesTheSumOfTheirPriceList(t *testing.T, h *servertest.Hotel) {
	h.Check(listed(h, 30, 18000), listed(h, 31, 18000))
	origin := importReadings(t, h, listed(h, 30, 22000))
	h.Check(listed(h, 31, 18000))
	h.Check(forNights(2, h.Reading("booking", parity.SellerPage, 30, 36000))...)
	wantStatuses(t, h, statuses{parity.Open: 1})

	takeBack(t, h, origin)
	wantStatuses(t, h, statuses{parity.Withdrawn: 1})
}

func aManualCheckWithNoOriginIsKnownByItsStayAndTime(t *testing.T, h *servertest.Hotel) {
	typedAt := h.Server.Now()
	typed, other := h.Pair("booking", 10, 20000, 15000), h.Pair("booking", 11, 20000, 17000)
	h.Check(readAt(typedAt, slices.Concat(typed, other)...)...)

	origin := parity.Origin{Kind: parity.TypedIn, ID: h.Server.DB.NewID()}
	stay := parity.NewStay(typed[0].Date, 1, typed[0].Occupancy)
	_, err := h.Server.Monitor.TakeBackManualCheck(t.Context(), h.Actor, h.ID, origin, stay, typedAt)
	servertest.Must(t, err)

	wantStatuses(t, h, statuses{parity.Withdrawn: 1, parity.Open: 1})
	servertest.Equal(t, "the open prices", openPrices(t, h), []money.Minor{20000, 17000})
}
