package alert_test

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// outcome is where a delivery stands.
type outcome struct {
	Status   alert.Status
	Failure  alert.Failure
	Attempts int
}

func outcomeOf(d alert.Delivery) outcome {
	return outcome{Status: d.Status, Failure: d.Failure, Attempts: d.Attempts}
}

// wantEnd waits until nothing is pending, and judges the newest delivery.
func wantEnd(
	t *testing.T, h *servertest.Hotel, status alert.Status, failure alert.Failure, attempts int,
) alert.Delivery {
	t.Helper()
	newest := h.Settled()[0]
	want := outcome{Status: status, Failure: failure, Attempts: attempts}
	servertest.Equal(t, "the delivery", outcomeOf(newest), want)
	return newest
}

// answered waits until the newest delivery's log has so many attempts. Only then may the clock pass a lease.
func answered(t *testing.T, h *servertest.Hotel, attempts int) (newest alert.Delivery) {
	t.Helper()
	servertest.Eventually(t, "an attempt is logged", func() bool {
		newest = h.Deliveries()[0]
		return len(newest.Log) >= attempts && (newest.Status != alert.Pending || newest.NextAt != 0)
	})
	return newest
}

// failOnce leaves a delivery waiting for its second attempt, which the receiver will accept.
func failOnce(t *testing.T, h *servertest.Hotel) alert.Delivery {
	t.Helper()
	answerWith(h, http.StatusServiceUnavailable)
	h.Undercut(18000, 30)

	waiting := answered(t, h, 1)
	answerWith(h, http.StatusNoContent)
	return waiting
}

func answerWith(h *servertest.Hotel, status int) {
	h.Server.Receiver.Answer(h.Hook, servertest.Status(status))
}

func skipTo(h *servertest.Hotel, at chrono.Instant) {
	h.Server.Clock.Advance(max(0, at.Sub(h.Server.Now())))
}

func retry(h *servertest.Hotel, d alert.Delivery) alert.Delivery {
	return servertest.Call[alert.Delivery](h.Account, "POST", "/deliveries/"+d.ID.String()+"/retry", nil)
}

func reload(h *servertest.Hotel, d alert.Delivery) alert.Delivery {
	return servertest.Call[alert.Delivery](h.Account, "GET", "/deliveries/"+d.ID.String(), nil)
}

func replaceKey(h *servertest.Hotel) string {
	return servertest.Call[api.SigningKey](h.Account, "POST", "/signing-key", nil).Key
}

func wantSent(t *testing.T, h *servertest.Hotel, count int) {
	t.Helper()
	servertest.Equal(t, "requests", len(h.Server.Receiver.Sent(h.Hook)), count)
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("no %q in: %s", word, text)
		}
	}
}

func bodyOf[T any](t *testing.T, request servertest.Request) (body T) {
	t.Helper()
	servertest.Must(t, json.Unmarshal(request.Body, &body))
	return body
}

// signedWith ignores the time, which tests move.
func signedWith(key string, request servertest.Request) bool {
	verifier, err := standardwebhooks.NewWebhook(key)
	return err == nil && verifier.VerifyIgnoringTimestamp(request.Body, request.Header) == nil
}

// fields is a JSON object.
type fields map[string]any

// useDestination makes a destination the hotel's only receiver, at the hotel's path, and gives its API path.
func useDestination(h *servertest.Hotel, kind alert.Kind, more fields) (path string) {
	h.Server.T.Helper()
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })

	body := fields{"name": "Revenue", "kind": kind}
	if kind != alert.Email {
		body["url"] = h.Server.Receiver.URL + h.Hook
	}
	maps.Copy(body, more)
	return "/destinations/" + servertest.Call[api.Destination](h.Account, "POST", "/destinations", body).ID.String()
}
