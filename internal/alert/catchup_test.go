package alert_test

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestFailuresAreCaughtUpWithNobodyPressingAnything(t *testing.T) {
	servertest.Run(t,
		aSuccessBringsAlongWhatHadFailed,
		retryAfterIsTheEarliestTime,
		aRefusalIsCaughtUpOnlyWithinADayOfANewKey,
		theWaitsDoubleForThreeDays,
		aReceiverThatIsDownForADayGetsWhatIsStillOpenOnce,
	)
}

func waitUntilDelivered(t *testing.T, h *servertest.Hotel, d alert.Delivery) {
	t.Helper()
	servertest.Eventually(t, "the failure is delivered", func() bool { return reload(h, d).Status == alert.Delivered })
}

func aSuccessBringsAlongWhatHadFailed(t *testing.T, h *servertest.Hotel) {
	answerWith(h, http.StatusBadRequest)
	h.Undercut(18000, 1)
	refused := wantEnd(t, h, alert.Failed, alert.Rejected, 1)

	answerWith(h, http.StatusTooManyRequests)
	h.Undercut(18000, 2)
	throttled := wantEnd(t, h, alert.Failed, alert.Rejected, 1)
	servertest.Equal(t, "the wait shown", throttled.NextAt.Sub(throttled.FinishedAt), 15*time.Minute)

	answerWith(h, http.StatusOK)
	h.Undercut(18000, 3)
	waitUntilDelivered(t, h, throttled)
	servertest.Equal(t, "the one refused for good", reload(h, refused), refused)
}

func retryAfterIsTheEarliestTime(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	h.Undercut(18000, 1)
	throttled := wantEnd(t, h, alert.Failed, alert.Rejected, 1)
	servertest.Equal(t, "the wait shown", throttled.NextAt.Sub(throttled.FinishedAt), time.Hour)

	answerWith(h, http.StatusOK)
	h.Undercut(18000, 2)
	wantEnd(t, h, alert.Delivered, "", 1)
	servertest.Equal(t, "after another's success", reload(h, throttled), throttled)

	skipTo(h, throttled.NextAt)
	waitUntilDelivered(t, h, throttled)
}

func aRefusalIsCaughtUpOnlyWithinADayOfANewKey(t *testing.T, h *servertest.Hotel) {
	night := 10
	isCaughtUp := func(status int) bool {
		night++
		answerWith(h, status)
		h.Undercut(18000, night)
		return wantEnd(t, h, alert.Failed, alert.Rejected, 1).NextAt != 0
	}

	servertest.Equal(t, "with the first key", isCaughtUp(http.StatusUnauthorized), false)

	replaceKey(h)
	servertest.Equal(t, "a 401 after Replace key", isCaughtUp(http.StatusUnauthorized), true)
	servertest.Equal(t, "a 403 after it", isCaughtUp(http.StatusForbidden), true)
	servertest.Equal(t, "a 404 after it", isCaughtUp(http.StatusNotFound), false)

	h.Server.Clock.Advance(25 * time.Hour)
	servertest.Equal(t, "a day later", isCaughtUp(http.StatusUnauthorized), false)
}

func theWaitsDoubleForThreeDays(t *testing.T, h *servertest.Hotel) {
	answerWith(h, http.StatusTooManyRequests)
	h.Undercut(18000, 30)
	failed := answered(t, h, 1)
	began := failed.FinishedAt

	var waits []time.Duration
	for failed.NextAt != 0 {
		waits = append(waits, failed.NextAt.Sub(failed.FinishedAt))
		skipTo(h, failed.NextAt)
		failed = answered(t, h, failed.Attempts+1)
	}

	// The real time that the test takes is added to the clock, and lengthens the later waits.
	servertest.Equal(t, "waits", len(waits), 9)
	for i, wait := range waits[:8] {
		if least := 15 * time.Minute << i; wait < least || wait > least*5/4 {
			t.Errorf("wait %d is %v", i+1, wait)
		}
	}
	servertest.Equal(t, "the last try", failed.FinishedAt.Sub(began).Round(time.Hour), 72*time.Hour)
}

// nextDue waits until no attempt is in flight or overdue, and gives the earliest next one, or zero.
func nextDue(t *testing.T, h *servertest.Hotel) (next chrono.Instant) {
	t.Helper()
	servertest.Eventually(t, "the sender rests", func() bool {
		next = 0
		for _, d := range h.Deliveries() {
			inFlight := d.Status == alert.Pending && d.NextAt == 0
			if inFlight || (d.NextAt != 0 && d.NextAt <= h.Server.Now()) {
				return false
			}
			if d.NextAt != 0 && (next == 0 || d.NextAt < next) {
				next = d.NextAt
			}
		}
		return true
	})
	return next
}

func aReceiverThatIsDownForADayGetsWhatIsStillOpenOnce(t *testing.T, h *servertest.Hotel) {
	backAt := h.Server.Now().Add(24 * time.Hour)
	var refused atomic.Int32
	h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
		if h.Server.Now() < backAt {
			refused.Add(1)
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	h.Undercut(18000, 30, 31, 32)

	fixedMeanwhile := false
	for next := nextDue(t, h); next != 0; next = nextDue(t, h) {
		if next >= backAt && !fixedMeanwhile {
			h.Undercut(20000, 31)
			fixedMeanwhile = true
		}
		skipTo(h, next.Add(2*time.Minute)) // past every wait of a series, so that the three keep in step
	}

	got := map[ident.ID]int{}
	for _, request := range h.Server.Receiver.Sent(h.Hook)[refused.Load():] {
		got[bodyOf[payload.OpenedV3](t, request).DisparityID]++
	}
	want := map[ident.ID]int{}
	for _, f := range h.Findings() {
		if f.ClosedAt == 0 {
			want[f.ID] = 1
		}
	}
	servertest.Equal(t, "open findings", len(want), 2)
	servertest.Equal(t, "events after the outage", got, want)
}
