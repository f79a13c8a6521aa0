package monitor_test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestChecks(t *testing.T) {
	servertest.Run(t, repeatedCheckChangesNothing, concurrentChecksOfOneHotel, changedSettingsCompareAgain,
		dismissalHoldsUntilFixed, markedFixedIgnoresOlderReads, nightsExpireByTheHotelsClock, historyKeepsEveryNewRead,
		likeGapsShareACase, caseFollowsItsFindings, dismissedCaseTakesInNewNights, caseDismissalEndsAfterItsDay,
		resumeLeavesOwnDismissals, gapCursorSurvivesAChangedGap, rateSavedDuringACheckCounts)
}

// wantStatuses counts the hotel's findings, and sees that the count kept on the hotel agrees.
func wantStatuses(t *testing.T, h *servertest.Hotel, want map[parity.Status]int) {
	t.Helper()
	counts := map[parity.Status]int{}
	for _, f := range h.Findings() {
		counts[f.Status]++
	}
	servertest.Equal(t, "the hotel's count", servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil).Open.Total(), counts[parity.Open])
	servertest.Equal(t, "findings", counts, want)
}

func readAt(at chrono.Instant, readings []parity.Reading) []parity.Reading {
	for i := range readings {
		readings[i].ReadAt = at
	}
	return readings
}

func repeatedCheckChangesNothing(t *testing.T, h *servertest.Hotel) {
	readings := readAt(h.Server.Now(), h.Pair("booking", 30, 20000, 18000))
	servertest.Equal(t, "first", h.Check(readings...), monitor.Result{NewReads: 2, Opened: 1, Events: 1})
	before := h.Findings()
	servertest.Equal(t, "again", h.Check(readings...), monitor.Result{})
	servertest.Equal(t, "older", h.Check(readAt(h.Server.Now().Add(-time.Hour), h.Pair("booking", 30, 20000, 20000))...), monitor.Result{})
	servertest.Equal(t, "findings", h.Findings(), before)
}

func concurrentChecksOfOneHotel(t *testing.T, h *servertest.Hotel) {
	const nights = 5
	var checks errgroup.Group
	now := h.Server.Now()
	for i := range 12 {
		var readings []parity.Reading
		for _, night := range servertest.Nights(nights) {
			readings = append(readings, h.Pair("booking", night, 20000, money.Minor(18000+i))...)
		}
		checks.Go(func() error {
			_, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, readAt(now.Add(-time.Duration(i)*time.Hour), readings))
			return err
		})
	}
	servertest.Must(t, checks.Wait())
	wantStatuses(t, h, map[parity.Status]int{parity.Open: nights})
	for _, f := range h.Findings() {
		servertest.Equal(t, "the newest read's price", f.SellerPrice, 18000)
	}
	servertest.Equal(t, "deliveries", len(h.Settled()), nights)
	servertest.Equal(t, "requests", len(h.Requests(nights)), nights)
}

func rateSavedDuringACheckCounts(t *testing.T, h *servertest.Hotel) {
	readings := readAt(h.Server.Now(), h.Pair("booking", 30, 20000, 450000))
	readings[1].Currency = "CZK"
	stays, err := h.Server.Monitor.Validate(readings)
	servertest.Must(t, err)
	racing, looks := *h.Server.Monitor, 0
	racing.Now = func() chrono.Instant {
		if looks++; looks == 2 { // the check is worked out, and has yet to take the lock
			h.OK("PUT", "/exchange-rates/"+readings[0].ReadAt.Date(time.UTC).String(), `{"rates": {"CZK": "25"}}`)
		}
		return h.Server.Now()
	}
	_, err = racing.Apply(t.Context(), h.Actor, h.ID, stays)
	servertest.Must(t, err)
	wantStatuses(t, h, map[parity.Status]int{parity.Open: 1})
}

func changedSettingsCompareAgain(t *testing.T, h *servertest.Hotel) {
	readings := h.Pair("booking", 30, 20000, 450000)
	readings[1].Currency, readings[1].RoomLabel = "CZK", "Dvoulůžkový"
	servertest.Equal(t, "without a rate", h.Check(readings...).Opened, 0)
	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)
	unmapped := h.Findings()[0]
	if unmapped.Trust != parity.SeenOnce || unmapped.SellerPrice != 18000 || len(h.Deliveries()) != 0 {
		t.Fatalf("with a rate: %+v", unmapped)
	}
	h.OK("PUT", h.Path+"/rooms", `{"roomTypes": [{"name": "Double", "rank": 1}], "mappings": [{"channel": "Booking.com", "roomLabel": "dvouluzkovy", "roomType": "Double"}]}`)
	servertest.Equal(t, "the finding sent", h.Settled()[0].Finding, unmapped.ID)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "whenUnstated": true, "percent": 12}]}`)
	wantStatuses(t, h, map[parity.Status]int{parity.Withdrawn: 1})
}

func dismissalHoldsUntilFixed(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 30)
	path := "/findings/" + h.Findings()[0].ID.String()
	for _, reason := range []string{"our own offer", "said twice"} {
		dismissed := servertest.Call[api.Finding](h.Account, "POST", path+"/dismiss", api.CloseNote{Reason: reason})
		if dismissed.Status != parity.Dismissed || dismissed.Reason != "our own offer" || dismissed.ClosedBy != h.Actor.Name {
			t.Errorf("the finding is %+v", dismissed)
		}
	}
	status, _ := h.Do("POST", path+"/fix", nil)
	servertest.Equal(t, "closing it otherwise", status, http.StatusUnprocessableEntity)
	var opened []int
	for _, price := range []money.Minor{17500, 20000, 18000} {
		opened = append(opened, h.Undercut(price, 30).Opened)
	}
	servertest.Equal(t, "opened", opened, []int{0, 0, 1})
}

func markedFixedIgnoresOlderReads(t *testing.T, h *servertest.Hotel) {
	before := h.Server.Now()
	h.Check(readAt(before.Add(-2*time.Hour), append(h.Pair("booking", 30, 20000, 18000), h.Pair("booking", 31, 20000, 18000)...))...)
	stranger := h.Server.NewAccount().NewHotel("Stranger")
	stranger.Undercut(18000, 30)
	bulk := api.BulkClose{IDs: []ident.ID{h.Findings()[1].ID, stranger.Findings()[0].ID}, Status: parity.Fixed}
	servertest.Equal(t, "closed", servertest.Call[monitor.Result](h.Account, "POST", h.Path+"/findings/close", bulk).Closed, 1)
	wantStatuses(t, stranger, map[parity.Status]int{parity.Open: 1})
	servertest.Equal(t, "opened by an older read", h.Check(readAt(before.Add(-time.Hour), h.Pair("booking", 30, 20000, 18000))...).Opened, 0)
	servertest.Equal(t, "opened by a newer one", h.Undercut(18000, 30).Opened, 1)
}

func nightsExpireByTheHotelsClock(t *testing.T, first *servertest.Hotel) {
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
		servertest.Must(t, first.Server.Monitor.Expire(t.Context()))
		wantStatuses(t, prague, map[parity.Status]int{parity.Open: 1, parity.Expired: 1})
		wantStatuses(t, honolulu, map[parity.Status]int{parity.Open: 2})
	}
	if closing := prague.Requests(3)[2].Body; !bytes.Contains(closing, []byte(`"closeReason":"expired"`)) {
		t.Errorf("the event is %s", closing)
	}
}

func historyKeepsEveryNewRead(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, servertest.Nights(20)...)
	h.Undercut(17000, 5)
	reads := map[int]int{}
	for stay, err := range h.Server.Monitor.History(t.Context(), h.Actor, h.ID, h.Today+4, h.Today+6) {
		servertest.Must(t, err)
		reads[int(stay.Stay.Date-h.Today)] += len(stay.Snapshots)
	}
	servertest.Equal(t, "reads by night", reads, map[int]int{4: 2, 5: 4, 6: 2})
}
