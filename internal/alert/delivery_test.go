package alert_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestADeliveryEndsByItsAnswers(t *testing.T) {
	servertest.Run(t,
		theStatusDecides,
		aSeriesIsFiveAttemptsWithGrowingWaits,
		eachAttemptReadsEverythingAgain,
		aFindingThatClosesCancelsItsDelivery,
		aWebhookTurnedOffFailsWhatWasQueued,
		aTestEventNeedsOnlyAURL,
		aPaceSpacesRequestsAndDropsNone,
		aHotelMayBeDeletedWhileItsRequestIsInFlight,
	)
}

func theStatusDecides(t *testing.T, h *servertest.Hotel) {
	for i, status := range []int{200, 202, 299, 301, 307, 400, 401, 408, 410, 429} {
		h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", h.Hook+"/moved")
			w.WriteHeader(status)
		})
		h.Undercut(18000, i+1)

		want := outcome{Status: alert.Failed, Failure: alert.Rejected}
		if status < 300 {
			want = outcome{Status: alert.Delivered}
		}
		ended := wantEnd(t, h, want.Status, want.Failure, 1)
		servertest.Equal(t, "logged status", ended.Log[0].StatusCode, status)
	}
	servertest.Equal(t, "redirects followed", len(h.Server.Receiver.Sent(h.Hook+"/moved")), 0)
}

// exhaust sits through a series of five attempts that fail, after so many earlier ones.
func exhaust(t *testing.T, h *servertest.Hotel, earlier int) alert.Delivery {
	t.Helper()
	for i := range 4 {
		waiting := answered(t, h, earlier+i+1)
		last := waiting.Log[earlier+i]

		about := 10 * time.Second << i
		wait := waiting.NextAt.Sub(last.StartedAt) - time.Duration(last.DurationMs)*time.Millisecond
		if wait < about/2 || wait > about*3/2+time.Millisecond {
			t.Fatalf("waits %v for about %v", wait, about)
		}
		skipTo(h, waiting.NextAt)
	}
	return wantEnd(t, h, alert.Failed, alert.Unreachable, earlier+5)
}

func aSeriesIsFiveAttemptsWithGrowingWaits(t *testing.T, h *servertest.Hotel) {
	answerWith(h, http.StatusInternalServerError)
	h.Undercut(18000, 30)

	failed := exhaust(t, h, 0)
	retry(h, failed)
	exhaust(t, h, 5)

	wantSent(t, h, 10)
	for _, request := range h.Requests(10) {
		servertest.Equal(t, "id", request.Header.Get("webhook-id"), failed.ID.String())
	}
}

func eachAttemptReadsEverythingAgain(t *testing.T, h *servertest.Hotel) {
	waiting := failOnce(t, h)
	key := replaceKey(h)
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL += "/new" })
	h.OK("PATCH", h.Path, `{"name": "Hotel Linden"}`)
	h.Undercut(17000, 30)
	skipTo(h, waiting.NextAt)

	first, second := h.Requests(1)[0], h.Server.Receiver.Wait(h.Hook+"/new", 1)[0]
	if !signedWith(key, second) || signedWith(h.Key, second) {
		t.Error("not signed with the new key")
	}
	if first.Header.Get("webhook-timestamp") == second.Header.Get("webhook-timestamp") {
		t.Error("not signed afresh")
	}

	body := bodyOf[payload.OpenedV3](t, second)
	servertest.Equal(t, "id", body.ID, waiting.ID)
	servertest.Equal(t, "name", body.Hotel.Name, "Hotel Linden")
	servertest.Equal(t, "price", body.SellerPriceEur, 17000)
	servertest.Equal(t, "opening price", body.Evidence.Opening.Seller.Price, 18000)
}

func aFindingThatClosesCancelsItsDelivery(t *testing.T, h *servertest.Hotel) {
	waiting := failOnce(t, h)
	h.Undercut(20000, 30)
	skipTo(h, waiting.NextAt)

	retry(h, wantEnd(t, h, alert.Cancelled, "", 1))

	wantEnd(t, h, alert.Cancelled, "", 1)
	wantSent(t, h, 1)
}

func aWebhookTurnedOffFailsWhatWasQueued(t *testing.T, first *servertest.Hotel) {
	for h, turnOff := range map[*servertest.Hotel]func(*hotel.AlertRule){
		first:                          func(rule *hotel.AlertRule) { rule.Enabled = false },
		first.NewHotel("Hotel Linden"): func(rule *hotel.AlertRule) { rule.WebhookURL = "" },
	} {
		waiting := failOnce(t, h)
		h.SetRule(turnOff)
		skipTo(h, waiting.NextAt)

		wantEnd(t, h, alert.Failed, alert.NoWebhookSet, 1)
		wantSent(t, h, 1)
	}
}

func aTestEventNeedsOnlyAURL(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.Enabled = false })

	for i := range 2 {
		queued := servertest.Call[alert.Delivery](h.Account, "POST", h.Path+"/test-event", nil)
		request := h.Requests(i + 1)[i]

		servertest.Equal(t, "signed", signedWith(h.Key, request), true)
		servertest.Equal(t, "body", bodyOf[payload.TestEvent](t, request), payload.TestEvent{
			Event:   payload.WebhookTest,
			Version: 3,
			ID:      queued.ID,
			Hotel:   payload.Subject{ID: h.ID, Name: "Hotel Aurora"},
		})
	}

	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })
	h.WantStatus(http.StatusUnprocessableEntity, "POST", h.Path+"/test-event", nil)
}

func aPaceSpacesRequestsAndDropsNone(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.MaxEventsPerMinute = 2 })
	h.Undercut(18000, 1, 2, 3, 4)

	var starts []chrono.Instant
	for sent := 1; sent <= 4; sent++ {
		servertest.Eventually(t, "the next is delivered", func() bool {
			starts = nil
			for _, d := range h.Deliveries() {
				if d.Status == alert.Delivered {
					starts = append(starts, d.Log[0].StartedAt)
				}
			}
			return len(starts) >= sent
		})
		h.Server.Clock.Advance(31 * time.Second)
	}

	slices.Sort(starts)
	for i := range 3 {
		if gap := starts[i+1].Sub(starts[i]); gap < 30*time.Second {
			t.Errorf("two requests were %v apart", gap)
		}
	}
}

func aHotelMayBeDeletedWhileItsRequestIsInFlight(t *testing.T, h *servertest.Hotel) {
	release := h.Server.Receiver.Hang(h.Hook, http.StatusOK)
	h.Undercut(18000, 30)
	h.Requests(1)
	h.OK("DELETE", h.Path, nil)
	release()

	other := h.NewHotel("Hotel Linden")
	other.Undercut(18000, 30)
	wantEnd(t, other, alert.Delivered, "", 1)

	if logged := h.Server.Logged.String(); strings.Contains(logged, "the sender could not") {
		t.Error(logged)
	}
}
