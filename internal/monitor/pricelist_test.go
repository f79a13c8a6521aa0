package monitor_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAPriceListIsStoredNightByNight(t *testing.T) {
	servertest.Run(t,
		aLongerStayFollowsTheListsOfItsNights,
		theStaysThatNeedANewListAreListed,
	)
}

func listed(h *servertest.Hotel, nightsAhead int, cents money.Minor) parity.Reading {
	return h.Reading(parity.Direct, parity.PriceList, nightsAhead, cents)
}

func aLongerStayFollowsTheListsOfItsNights(t *testing.T, h *servertest.Hotel) {
	h.Check(listed(h, 30, 19000))
	h.Check(forNights(2, h.Reading("booking", parity.SellerPage, 30, 36000))...)
	wantStatuses(t, h, statuses{})

	servertest.Equal(t, "events once both nights are listed", h.Check(listed(h, 31, 21000)).Events, 1)
	servertest.Equal(t, "prices a night", openPrices(t, h), []money.Minor{20000, 18000})

	h.Check(listed(h, 31, 17000))
	wantStatuses(t, h, statuses{parity.Fixed: 1})
}

func theStaysThatNeedANewListAreListed(t *testing.T, h *servertest.Hotel) {
	before := h.Server.Now()
	h.Check(readAt(before.Add(-8*24*time.Hour), listed(h, 30, 20000))...)
	h.Check(listed(h, 31, 20000), h.Reading(parity.Direct, parity.Google, 31, 18000))
	h.Check(listed(h, 32, 20000), h.Reading(parity.Direct, parity.Google, 32, 20000))

	stale, err := h.Server.Monitor.StaysNeedingList(t.Context(), storedHotel(t, h))
	servertest.Must(t, err)

	isExpired := map[chrono.Date]bool{}
	for _, list := range stale {
		isExpired[list.Stay.Date-h.Today] = list.Expired
	}
	servertest.Equal(t, "the stale lists", isExpired, map[chrono.Date]bool{30: true, 31: false})

	stored, err := h.Server.Monitor.ListsStoredAfter(t.Context(), h.Actor.Scope(), before)
	servertest.Must(t, err)
	servertest.Equal(t, "hotels with a new list", slices.Collect(maps.Keys(stored)), []ident.ID{h.ID})
}
