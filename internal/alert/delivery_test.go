package alert_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestDeliveries(t *testing.T) {
	servertest.Run(t, keyIsShownOnceAndSignsForTheAccount, nothingIsSentUnsigned, statusDecides, fiveAttemptsWithGrowingWaits,
		attemptReadsEverythingAgain, closedFindingCancels, noWebhookAfterQueueing, retryStartsOneSeries, retrySinceTakesLaterFailures,
		testEventNeedsOnlyAURL, paceSpacesRequestsAndDropsNone, hotelDeletedInFlight)
}

func keyIsShownOnceAndSignsForTheAccount(t *testing.T, h *servertest.Hotel) {
	if !regexp.MustCompile(`^whsec_[A-Za-z0-9+/]{43}=$`).MatchString(h.Key) {
		t.Fatalf("the key is %q", h.Key)
	}
	if state := string(h.OK("GET", "/signing-key", nil)); strings.Contains(state, h.Key[6:]) || !strings.Contains(state, `"exists":true`) {
		t.Errorf("the key's state is %s", state)
	}
	stranger := h.Server.NewAccount()
	for _, each := range []*servertest.Hotel{h, h.NewHotel("Hotel Linden")} {
		each.Undercut(18000, 30)
		request := each.Requests(1)[0]
		if !signedWith(h.Key, request) || signedWith(stranger.Key, request) {
			t.Error("not signed with the account's own key")
		}
		if signature := request.Header.Get("webhook-signature"); !regexp.MustCompile(`^v1,\S{44}$`).MatchString(signature) {
			t.Errorf("the signature is %q", signature)
		}
		servertest.Equal(t, "id", request.Header.Get("webhook-id"), each.Settled()[0].ID.String())
		servertest.Equal(t, "type", request.Header.Get("Content-Type"), "application/json")
	}
}

func nothingIsSentUnsigned(t *testing.T, h *servertest.Hotel) {
	h.OK("DELETE", "/signing-key", nil)
	h.Undercut(18000, 30)
	failed := wantEnd(t, h, alert.Failed, alert.NoSigningKey, 0)
	wantSent(t, h, 0)
	key := servertest.Call[api.SigningKey](h.Account, "POST", "/signing-key", nil).Key
	retry(h, failed)
	servertest.Equal(t, "signed", signedWith(key, h.Requests(1)[0]), true)
}

func statusDecides(t *testing.T, h *servertest.Hotel) {
	for i, status := range []int{200, 202, 299, 301, 307, 400, 401, 408, 410, 429} {
		h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", h.Hook+"/moved")
			w.WriteHeader(status)
		})
		h.Undercut(18000, i+1)
		want := outcome{alert.Failed, alert.Rejected, 1}
		if status < 300 {
			want = outcome{alert.Delivered, "", 1}
		}
		servertest.Equal(t, "logged status", wantEnd(t, h, want.Status, want.Failure, 1).Log[0].StatusCode, status)
	}
	servertest.Equal(t, "redirects followed", len(h.Server.Receiver.Sent(h.Hook+"/moved")), 0)
}

// exhaust sits through a series of five attempts that fail, after so many earlier ones.
func exhaust(t *testing.T, h *servertest.Hotel, earlier int) alert.Delivery {
	t.Helper()
	for i, about := range []time.Duration{10 * time.Second, 20 * time.Second, 40 * time.Second, 80 * time.Second} {
		waiting := answered(t, h, earlier+i+1)
		last := waiting.Log[earlier+i]
		if wait := waiting.NextAt.Sub(last.StartedAt) - time.Duration(last.DurationMs)*time.Millisecond; wait < about/2 || wait > about*3/2+time.Millisecond {
			t.Fatalf("waits %v for about %v", wait, about)
		}
		skipTo(h, waiting.NextAt)
	}
	return wantEnd(t, h, alert.Failed, alert.Unreachable, earlier+5)
}

func fiveAttemptsWithGrowingWaits(t *testing.T, h *servertest.Hotel) {
	answer(h, http.StatusInternalServerError)
	h.Undercut(18000, 30)
	failed := exhaust(t, h, 0)
	retry(h, failed)
	exhaust(t, h, 5)
	wantSent(t, h, 10)
	for _, request := range h.Requests(10) {
		servertest.Equal(t, "id", request.Header.Get("webhook-id"), failed.ID.String())
	}
}

func attemptReadsEverythingAgain(t *testing.T, h *servertest.Hotel) {
	waiting := failOnce(t, h)
	key := servertest.Call[api.SigningKey](h.Account, "POST", "/signing-key", nil).Key
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL += "/new" })
	h.OK("PATCH", h.Path, `{"name": "Hotel Linden"}`)
	h.Undercut(17000, 30)
	skipTo(h, waiting.NextAt)
	first, second := h.Requests(1)[0], h.Server.Receiver.Wait(h.Hook+"/new", 1)[0]
	if !signedWith(key, second) || signedWith(h.Key, second) || first.Header.Get("webhook-timestamp") == second.Header.Get("webhook-timestamp") {
		t.Error("not signed afresh with the new key")
	}
	body := bodyOf[alert.OpenedV3](t, second)
	if body.ID != waiting.ID || body.Hotel.Name != "Hotel Linden" || body.SellerPrice != 17000 || body.Evidence.Opening.Seller.Price != 18000 {
		t.Errorf("the second body is %s", second.Body)
	}
}

func closedFindingCancels(t *testing.T, h *servertest.Hotel) {
	waiting := failOnce(t, h)
	h.Undercut(20000, 30)
	skipTo(h, waiting.NextAt)
	retry(h, wantEnd(t, h, alert.Cancelled, "", 1))
	wantEnd(t, h, alert.Cancelled, "", 1)
	wantSent(t, h, 1)
}

func noWebhookAfterQueueing(t *testing.T, first *servertest.Hotel) {
	for h, edit := range map[*servertest.Hotel]func(*hotel.AlertRule){
		first:                          func(rule *hotel.AlertRule) { rule.Enabled = false },
		first.NewHotel("Hotel Linden"): func(rule *hotel.AlertRule) { rule.WebhookURL = "" },
	} {
		waiting := failOnce(t, h)
		h.SetRule(edit)
		skipTo(h, waiting.NextAt)
		wantEnd(t, h, alert.Failed, alert.NoWebhookSet, 1)
		wantSent(t, h, 1)
	}
}

func retryStartsOneSeries(t *testing.T, h *servertest.Hotel) {
	answer(h, http.StatusGone)
	h.Undercut(18000, 30)
	failed := h.Settled()[0]
	release := h.Server.Receiver.Hang(h.Hook, http.StatusOK)
	retry(h, failed)
	h.Requests(2)
	retry(h, failed)
	release()
	retry(h, wantEnd(t, h, alert.Delivered, "", 2))
	wantEnd(t, h, alert.Delivered, "", 2)
	wantSent(t, h, 2)
}

func retrySinceTakesLaterFailures(t *testing.T, h *servertest.Hotel) {
	answer(h, http.StatusGone)
	h.Undercut(18000, 1)
	old := h.Settled()[0]
	h.Server.Clock.Advance(time.Minute)
	since := h.Server.Now()
	h.Undercut(18000, 2, 3)
	h.Settled()
	answer(h, http.StatusOK)
	servertest.Equal(t, "retried", servertest.Call[api.Retried](h.Account, "POST", h.Path+"/deliveries/retry", api.RetryRange{Since: since}).Retried, 2)
	wantEnd(t, h, alert.Delivered, "", 2)
	for _, filter := range []string{"status=failed", "disparityId=" + old.Finding.String()} {
		servertest.Equal(t, filter, servertest.Call[store.List[alert.Delivery]](h.Account, "GET", h.Path+"/deliveries?"+filter, nil).Items, []alert.Delivery{old})
	}
}

func testEventNeedsOnlyAURL(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.Enabled = false })
	for i := range 2 {
		queued := servertest.Call[alert.Delivery](h.Account, "POST", h.Path+"/test-event", nil)
		request := h.Requests(i + 1)[i]
		servertest.Equal(t, "body", bodyOf[alert.TestEvent](t, request),
			alert.TestEvent{Event: alert.WebhookTest, Version: hotel.Version3, ID: queued.ID, Hotel: alert.HotelRef{ID: h.ID, Name: "Hotel Aurora"}})
		servertest.Equal(t, "signed", signedWith(h.Key, request), true)
	}
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })
	status, _ := h.Do("POST", h.Path+"/test-event", nil)
	servertest.Equal(t, "without a URL", status, http.StatusUnprocessableEntity)
}

func paceSpacesRequestsAndDropsNone(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.MaxEventsPerMinute = 2 })
	h.Undercut(18000, 1, 2, 3, 4)
	var starts []chrono.Instant
	for sent := 1; sent <= 4; sent++ {
		servertest.Eventually(t, "the next is delivered", func() bool {
			starts = nil
			for _, d := range h.Deliveries() {
				if d.Status == alert.Delivered && len(d.Log) > 0 {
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

func hotelDeletedInFlight(t *testing.T, h *servertest.Hotel) {
	release := h.Server.Receiver.Hang(h.Hook, http.StatusOK)
	h.Undercut(18000, 30)
	h.Requests(1)
	h.OK("DELETE", h.Path, nil)
	release()
	other := h.NewHotel("Hotel Linden")
	other.Undercut(18000, 30)
	wantEnd(t, other, alert.Delivered, "", 1)
	if logged := h.Server.Logged.String(); strings.Contains(logged, "the webhook sender") {
		t.Error(logged)
	}
}

func TestStandardWebhooksVector(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const body = `{"test": 2432232314}`
		listener, err := alert.VerifyingReceiver("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", func([]byte, error) {})
		servertest.Must(t, err)
		post := func(body string) int {
			request, reply := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
			request.Header.Set("webhook-id", "msg_p5jXN8AQM9LWM0D4loKWxJek")
			request.Header.Set("webhook-timestamp", "1614265330")
			request.Header.Set("webhook-signature", "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=")
			listener.ServeHTTP(reply, request)
			return reply.Code
		}
		time.Sleep(time.Until(time.Unix(1614265330, 0)))
		servertest.Equal(t, "the vector", post(body), http.StatusNoContent)
		servertest.Equal(t, "another body", post(body+" "), http.StatusUnauthorized)
		time.Sleep(6 * time.Minute)
		servertest.Equal(t, "played back", post(body), http.StatusUnauthorized)
	})
}
