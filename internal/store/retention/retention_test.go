package retention_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/retention"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const day = 24 * time.Hour

func settle(h *servertest.Hotel) {
	servertest.Eventually(h.Server.T, "every delivery has ended", func() bool {
		return !slices.ContainsFunc(h.Deliveries(), func(d alert.Delivery) bool { return d.Status == alert.Pending })
	})
}

func nightsKept(t *testing.T, h *servertest.Hotel) (current, inHistory int) {
	t.Helper()
	now, err := h.Server.Monitor.Current(t.Context(), h.Actor, h.ID, h.Today, h.Today+1000)
	servertest.Must(t, err)
	for _, err := range h.Server.Monitor.History(t.Context(), h.Actor, h.ID, h.Today, h.Today+1000) {
		servertest.Must(t, err)
		inHistory++
	}
	return len(now.Stays), inHistory
}

func TestSweep(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		h := s.NewAccount().NewHotel("Hotel Aurora")
		const past, kept, coming = 210, 280, 400 // nights ahead; the first is also a count, of more than a batch
		var readings []parity.Reading
		for _, night := range []int{kept, coming} {
			readings = append(readings, h.Pair("booking", night, 20000, 18000)...)
		}
		for night := range past {
			readings = append(readings, h.Pair("booking", night+1, 20000, 18000)...)
		}
		h.Check(readings...)
		h.OK("POST", h.Path+"/test-event", nil)
		settle(h)
		old := retention.Service{DB: s.DB, Now: s.Now, Days: 30}
		servertest.Must(t, old.Sweep(t.Context()))
		if current, history := nightsKept(t, h); current != past+2 || history != past+2 || len(h.Deliveries()) != past+3 {
			t.Fatalf("a sweep of new data left %d stays, %d in history and %d deliveries", current, history, len(h.Deliveries()))
		}

		s.Clock.Advance(300 * day)
		servertest.Must(t, s.Monitor.Expire(t.Context()))
		before := h.OK("GET", h.Path+"/findings?limit=1000", nil)
		servertest.Must(t, old.Sweep(t.Context()))
		if current, history := nightsKept(t, h); current != 2 || history != 2 {
			t.Errorf("%d stays and %d in history are left, want the 2 of recent and coming nights", current, history)
		}
		if string(h.OK("GET", h.Path+"/findings?limit=1000", nil)) != string(before) {
			t.Error("the findings or their evidence changed")
		}
		if left := h.Deliveries(); len(left) != 1 {
			t.Fatalf("%d deliveries are left, want only that of the open finding", len(left))
		}
		if result := h.Check(h.Pair("booking", coming, 20000, 17000)...); result.Updated != 1 || result.Events != 0 {
			t.Errorf("the old finding's next check gave %+v", result)
		}

		// A closing event that failed may be retried, and then needs the opening one.
		s.Receiver.Answer(h.Hook, servertest.Status(http.StatusGone))
		h.SetRule(func(rule *hotel.AlertRule) { rule.SendClosed = true })
		h.Check(h.Pair("booking", coming, 20000, 20000)...)
		settle(h)
		servertest.Must(t, old.Sweep(t.Context()))
		if left := h.Deliveries(); len(left) != 2 {
			t.Errorf("%d deliveries are left, want the opening and the closing one", len(left))
		}

		s.Stop()
		s.Clock.Advance(200 * day)
		h.Server = s.Node(func(c *server.Config) { c.Operations.KeepDays = 30 })
		servertest.Eventually(t, "the server has swept by itself", func() bool { return len(h.Deliveries()) == 0 })
	})
}
