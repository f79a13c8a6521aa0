package monitor_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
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
		whatOnlyTheyShowedIsWithdrawnEvenIfDismissedOrExpired,
		aDismissedUndercutThatOlderPricesShowCanBeResumed,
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

func dismissOnlyCase(h *servertest.Hotel) (path string) {
	path = "/cases/" + h.Findings()[0].Case.String()
	h.OK("POST", path+"/dismiss", api.CaseDismissal{Until: h.Today + 30})
	return path
}

func whatOnlyTheyShowedIsWithdrawnEvenIfDismissedOrExpired(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/costs", api.SellerCosts{Sellers: []api.SellerCost{
		{Seller: "booking", Commission: 15 * money.Point, LostBookings: 100},
	}})
	report := fmt.Sprintf("/report?from=%s&to=%s", h.Today, h.Today+10)
	estimate := func() []api.Money { return servertest.Call[api.GroupReport](h.Account, "GET", report, nil).Estimate }

	file := slices.Concat(h.Pair("booking", 1, 20000, 10000), h.Pair("booking", 10, 20000, 10000))
	origin := importReadings(t, h, file...)
	h.Server.Clock.Advance(3 * 24 * time.Hour)
	servertest.Must(t, h.Server.Monitor.Expire(t.Context()))
	path := dismissOnlyCase(h)
	wantStatuses(t, h, statuses{parity.Expired: 1, parity.Dismissed: 1})
	servertest.Equal(t, "the cost before", estimate(), []api.Money{{Amount: 3000, Currency: money.EUR}})

	takeBack(t, h, origin)
	wantStatuses(t, h, statuses{parity.Withdrawn: 2})
	servertest.Equal(t, "currencies with a cost", len(estimate()), 0)

	h.OK("POST", path+"/resume", nil)
	wantStatuses(t, h, statuses{parity.Withdrawn: 2})
}

func aDismissedUndercutThatOlderPricesShowCanBeResumed(t *testing.T, h *servertest.Hotel) {
	origin := importReadings(t, h, h.Pair("booking", 10, 20000, 10000)...)
	older := readAt(h.Server.Now().Add(-time.Hour), h.Pair("booking", 10, 20000, 18000)...)
	olderFile := parity.Origin{Kind: parity.FromImport, ID: h.Server.DB.NewID(), File: "older.csv"}
	for i := range older {
		older[i].Origin = &olderFile
	}
	_, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, older)
	servertest.Must(t, err)
	path := dismissOnlyCase(h)

	takeBack(t, h, origin)
	wantStatuses(t, h, statuses{parity.Dismissed: 1})

	h.OK("POST", path+"/resume", nil)
	servertest.Equal(t, "open again", openPrices(t, h), []money.Minor{20000, 18000})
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
