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

// pastTheLease is longer than a node may keep a delivery, and shorter than the 30 seconds within which it must go out again.
const pastTheLease = 25 * time.Second

func TestTrouble(t *testing.T) {
	servertest.Run(t, hangingReceiverDelaysNoOtherHotel, attemptCutShortGoesOutAgain, fifthAttemptCutShortIsTheLast,
		endlessBodyIsDelivered, binaryBodyIsNotStored, answerThatCannotBeStored, unreadableURLFailsOnlyItsOwnDeliveries)
}

func hangingReceiverDelaysNoOtherHotel(t *testing.T, h *servertest.Hotel) {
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
func attemptCutShortGoesOutAgain(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Hang(h.Hook, http.StatusGatewayTimeout)
	h.Undercut(18000, 30)
	first := h.Requests(1)[0]
	answer(h, http.StatusOK)
	h.Server.Clock.Advance(pastTheLease)
	second := h.Requests(2)[1]
	if first.Header.Get("webhook-id") != second.Header.Get("webhook-id") || first.Header.Get("webhook-signature") == second.Header.Get("webhook-signature") {
		t.Errorf("the headers were %v, then %v", first.Header, second.Header)
	}
	if log := wantEnd(t, h, alert.Delivered, "", 2).Log; len(log) != 2 || !strings.Contains(log[0].Problem, "interrupted") {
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
	wantEnd(t, h, alert.Failed, alert.Unreachable, 5)
	wantSent(t, h, 5)
}

func fifthAttemptCutShortIsTheLast(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Hang(h.Hook, http.StatusGatewayTimeout)
	outlastFiveLeases(t, h)
}

func answerThatCannotBeStored(t *testing.T, h *servertest.Hotel) {
	trigger := `CREATE TRIGGER refuse BEFORE UPDATE ON deliveries FOR EACH ROW WHEN (NEW.status = 'delivered' AND NEW.hotel_id = %d) `
	if h.Server.DB.Dialect() == store.Postgres {
		trigger = `CREATE FUNCTION refuse() RETURNS trigger AS 'BEGIN RAISE ''refused''; END' LANGUAGE plpgsql; ` + trigger + `EXECUTE FUNCTION refuse()`
	} else {
		trigger += `BEGIN SELECT RAISE(ABORT, 'refused'); END`
	}
	_, err := h.Server.DB.Pool().ExecContext(t.Context(), fmt.Sprintf(trigger, int64(h.ID)))
	servertest.Must(t, err)
	outlastFiveLeases(t, h)
	servertest.Eventually(t, "the operator is told", func() bool { return strings.Contains(h.Server.Logged.String(), "refused") })
}

func endlessBodyIsDelivered(t *testing.T, h *servertest.Hotel) {
	var cutOff atomic.Bool
	h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
		for chunk := make([]byte, 32<<10); !cutOff.Load(); {
			_, err := w.Write(chunk)
			cutOff.Store(err != nil)
		}
	})
	h.Undercut(18000, 30)
	wantEnd(t, h, alert.Delivered, "", 1)
	servertest.Eventually(t, "the sender hangs up", cutOff.Load)
}

func binaryBodyIsNotStored(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Answer(h.Hook, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
		_, _ = w.Write(bytes.Repeat([]byte{0, 0xff}, 5<<19)) // the sender hangs up
	})
	h.Undercut(18000, 30)
	if waiting := answered(t, h, 1); waiting.Status != alert.Pending || waiting.Log[0].StatusCode != http.StatusInternalServerError || waiting.Log[0].Problem != "" {
		t.Errorf("the delivery is %+v", waiting)
	}
	h.OK("DELETE", h.Path, nil)
}

// The slots are in memory, so one database will do.
func TestAccountWithEverySlotTakenStillServesAnotherHotel(t *testing.T) {
	t.Parallel()
	const hotels, slotsEach = 64, 8
	a := servertest.Start(t, storetest.SQLite(t), func(c *server.Config) { c.Timing.Answer = time.Hour }).NewAccount()
	a.Server.Receiver.Hang("/stuck", http.StatusOK)
	for range hotels {
		h := a.NewHotel("Stuck")
		h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = a.Server.Receiver.URL + "/stuck" })
		h.Undercut(18000, servertest.Nights(slotsEach)...)
	}
	a.Server.Receiver.Wait("/stuck", hotels*slotsEach)
	h := a.NewHotel("Hotel Aurora")
	h.Undercut(18000, 1, 2, 3)
	wantEnd(t, h, alert.Delivered, "", 1)
	wantSent(t, h, 3)
}

func TestNodesThatShareStallAndRestart(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		first := servertest.Start(t, at)
		h := first.NewAccount().NewHotel("Hotel Aurora")
		second := first.Node()
		h.Undercut(18000, servertest.Nights(60)...)
		h.Settled()
		wantSent(t, h, 60)
		second.Stop()

		reportLate := first.Receiver.Hang(h.Hook, http.StatusGatewayTimeout)
		h.Undercut(18000, 61)
		h.Requests(61)
		answer(h, http.StatusOK)
		h.Server = first.Node()
		first.Clock.Advance(pastTheLease)
		wantEnd(t, h, alert.Delivered, "", 2)
		reportLate()
		first.Stop() // which stores the stalled attempt's answer
		servertest.Equal(t, "after the late answer", outcomeOf(h.Deliveries()[0]), outcome{alert.Delivered, "", 2})

		h.Undercut(20000, 30)
		waiting := failOnce(t, h)
		h.Server.Stop()
		skipTo(h, waiting.NextAt)
		h.Server = first.Node(func(c *server.Config) { c.WebhookAllow = nil })
		wantEnd(t, h, alert.Failed, alert.Rejected, 1) // its URL is no longer allowed
		wantSent(t, h, 63)
	})
}

func unreadableURLFailsOnlyItsOwnDeliveries(t *testing.T, h *servertest.Hotel) {
	_, err := h.Server.DB.Exec(t.Context(), store.Unscoped, `UPDATE hotels SET webhook_url = $2 WHERE id = $1`, h.ID, []byte("damaged"))
	servertest.Must(t, err)
	h.Undercut(18000, 30)
	wantEnd(t, h, alert.Failed, alert.NoWebhookSet, 0)
	h.SetRule(func(*hotel.AlertRule) {})
	h.Undercut(18000, 31)
	h.Requests(1)
}
