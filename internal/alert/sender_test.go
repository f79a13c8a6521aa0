package alert_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// pastTheLease is longer than a node may keep a delivery, and under the 30 seconds in which it must go out again.
const pastTheLease = 25 * time.Second

func TestTheSenderOutlastsTrouble(t *testing.T) {
	servertest.Run(t,
		aHangingReceiverDelaysNoOtherHotel,
		anAttemptCutShortGoesOutAgain,
		aFifthAttemptCutShortEndsTheSeries,
		anEndlessReplyIsCutOff,
		aBinaryReplyIsNotStored,
		anUnreadableURLFailsOnlyItsOwnDeliveries,
		anAnswerThatCannotBeStoredCostsFiveRequestsAtMost,
	)
}

func aHangingReceiverDelaysNoOtherHotel(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Hang(h.Hook, http.StatusOK)
	h.Undercut(18000, servertest.Nights(200)...)
	h.Requests(8)

	for _, other := range []*servertest.Hotel{h.NewHotel("Sister"), h.Server.NewAccount().NewHotel("Stranger")} {
		other.Undercut(18000, 30)
		wantEnd(t, other, alert.Delivered, "", 1)
	}
	wantSent(t, h, 8)
	h.OK("DELETE", h.Path, nil)
}

// To the database, a node that was killed and one that has stalled look alike: neither reports within its lease.
func anAttemptCutShortGoesOutAgain(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Hang(h.Hook, http.StatusGatewayTimeout)
	h.Undercut(18000, 30)
	first := h.Requests(1)[0].Header

	answerWith(h, http.StatusOK)
	h.Server.Clock.Advance(pastTheLease)
	second := h.Requests(2)[1].Header

	servertest.Equal(t, "id", second.Get("webhook-id"), first.Get("webhook-id"))
	if first.Get("webhook-signature") == second.Get("webhook-signature") {
		t.Error("the second attempt was not signed afresh")
	}

	log := wantEnd(t, h, alert.Delivered, "", 2).Log
	if len(log) != 2 || !strings.Contains(log[0].Problem, "interrupted") {
		t.Fatalf("the log is %+v", log)
	}
}

func outlastFiveLeases(t *testing.T, h *servertest.Hotel) {
	t.Helper()
	h.Undercut(18000, 30)
	for attempt := range 5 {
		h.Requests(attempt + 1)
		h.Server.Clock.Advance(pastTheLease)
	}

	if failed := wantEnd(t, h, alert.Failed, alert.Unreachable, 5); failed.NextAt == 0 {
		t.Error("it is not to be caught up")
	}
	wantSent(t, h, 5)
}

func aFifthAttemptCutShortEndsTheSeries(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Hang(h.Hook, http.StatusGatewayTimeout)
	outlastFiveLeases(t, h)
}

func anAnswerThatCannotBeStoredCostsFiveRequestsAtMost(t *testing.T, h *servertest.Hotel) {
	trigger := fmt.Sprintf(`CREATE TRIGGER refuse BEFORE UPDATE ON deliveries
		FOR EACH ROW WHEN (NEW.status = 'delivered' AND NEW.hotel_id = %d) `, int64(h.ID))
	if h.Server.DB.Dialect() == store.Postgres {
		const function = `CREATE FUNCTION refuse() RETURNS trigger AS 'BEGIN RAISE ''refused''; END' LANGUAGE plpgsql; `
		trigger = function + trigger + `EXECUTE FUNCTION refuse()`
	} else {
		trigger += `BEGIN SELECT RAISE(ABORT, 'refused'); END`
	}
	_, err := h.Server.DB.Pool().ExecContext(t.Context(), trigger)
	servertest.Must(t, err)

	outlastFiveLeases(t, h)

	servertest.Eventually(t, "the operator is told", func() bool {
		return strings.Contains(h.Server.Logged.String(), "refused")
	})
}

func anEndlessReplyIsCutOff(t *testing.T, h *servertest.Hotel) {
	var cutOff atomic.Bool
	h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
		chunk := make([]byte, 32<<10)
		for !cutOff.Load() {
			_, err := w.Write(chunk)
			cutOff.Store(err != nil)
		}
	})

	h.Undercut(18000, 30)

	wantEnd(t, h, alert.Delivered, "", 1)
	servertest.Eventually(t, "the sender hangs up", cutOff.Load)
}

func aBinaryReplyIsNotStored(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
		_, _ = w.Write(bytes.Repeat([]byte{0, 0xff}, 5<<19)) // the sender hangs up
	})

	h.Undercut(18000, 30)

	waiting := answered(t, h, 1)
	servertest.Equal(t, "status", waiting.Status, alert.Pending)
	servertest.Equal(t, "answer", waiting.Log[0].StatusCode, http.StatusInternalServerError)
	servertest.Equal(t, "problem", waiting.Log[0].Problem, "")
	h.OK("DELETE", h.Path, nil)
}

func anUnreadableURLFailsOnlyItsOwnDeliveries(t *testing.T, h *servertest.Hotel) {
	_, err := h.Server.DB.Exec(t.Context(), store.Unscoped,
		`UPDATE hotels SET webhook_url = $2 WHERE id = $1`, h.ID, []byte("damaged"))
	servertest.Must(t, err)

	h.Undercut(18000, 30)
	wantEnd(t, h, alert.Failed, alert.NoWebhookSet, 0)

	h.SetRule(func(*hotel.AlertRule) {})
	h.Undercut(18000, 31)
	h.Requests(1)
}

func TestNodesShareTheOutboxThroughStallsAndRestarts(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		first := servertest.Start(t, at)
		h := first.NewAccount().NewHotel("Hotel Aurora")

		// Two nodes send each event once.
		second := first.Node()
		h.Undercut(18000, servertest.Nights(60)...)
		h.Settled()
		wantSent(t, h, 60)
		second.Stop()

		// A stalled node's late answer does not undo another's success.
		reportLate := first.Receiver.Hang(h.Hook, http.StatusGatewayTimeout)
		h.Undercut(18000, 61)
		h.Requests(61)
		answerWith(h, http.StatusOK)
		h.Server = first.Node()
		first.Clock.Advance(pastTheLease)
		wantEnd(t, h, alert.Delivered, "", 2)
		reportLate()
		first.Stop() // which stores the stalled attempt's answer
		wantEnd(t, h, alert.Delivered, "", 2)

		// After a restart the URL is no longer allowed. Alerting can still be turned off.
		h.Undercut(20000, 30)
		waiting := failOnce(t, h)
		h.Server.Stop()
		skipTo(h, waiting.NextAt)
		h.Server = first.Node(func(c *server.Config) { c.WebhookAllow = nil })
		wantEnd(t, h, alert.Failed, alert.Rejected, 1)
		wantSent(t, h, 63)
		h.SetRule(func(rule *hotel.AlertRule) { rule.Enabled = false })
	})
}
