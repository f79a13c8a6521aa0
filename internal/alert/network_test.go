package alert_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// wire is a network that dials only the test's receiver, and whose connections can go silent.
type wire struct {
	dials, silentUpTo atomic.Int32
	resolvesTo        atomic.Pointer[netip.Addr]
}

func (w *wire) plugInto(c *server.Config) {
	receiver := strings.TrimPrefix(c.WebhookAllow[0], "http://")
	c.Offline = false
	c.Network = egress.Network{
		Lookup: func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if address := w.resolvesTo.Load(); address != nil {
				return []netip.Addr{*address}, nil
			}
			return nil, &net.DNSError{Name: host, IsNotFound: true}
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			number := w.dials.Add(1)
			if address != receiver {
				return nil, syscall.ECONNREFUSED
			}
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			return wireConn{conn, w, number}, err
		},
	}
}

type wireConn struct {
	net.Conn
	wire   *wire
	number int32
}

func (c wireConn) Write(data []byte) (int, error) {
	if c.number <= c.wire.silentUpTo.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func TestConnectionsAreKeptButASilentOneIsNotTriedTwice(t *testing.T) {
	t.Parallel()
	var w wire
	h := servertest.Start(t, storetest.SQLite(t), w.plugInto, func(c *server.Config) { c.Timing.Answer = 3 * time.Second }).NewAccount().NewHotel("Hotel Aurora")
	h.Undercut(18000, servertest.Nights(100)...)
	h.Settled()
	if dials := w.dials.Load(); dials > 24 {
		t.Errorf("%d connections for 100 deliveries", dials)
	}
	w.silentUpTo.Store(w.dials.Load())
	h.Undercut(18000, 101)
	waiting := answered(t, h, 1)
	servertest.Equal(t, "problem", waiting.Log[0].Problem, "no answer within 10 seconds")
	skipTo(h, waiting.NextAt)
	wantEnd(t, h, alert.Delivered, "", 2)
}

func TestAddressesAreGuardedAndTokensKept(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		const token = "tok3n-of-the-receiver"
		var w wire
		h := servertest.Start(t, at, w.plugInto).NewAccount().NewHotel("Hotel Aurora")
		h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "https://hooks.example/" + token + "?key=" + token })

		h.Undercut(18000, 1)
		waiting := answered(t, h, 1)
		w.resolvesTo.Store(new(netip.MustParseAddr("11.22.33.44")))
		skipTo(h, waiting.NextAt)
		waiting = answered(t, h, 2)
		w.resolvesTo.Store(new(netip.MustParseAddr("10.1.2.3")))
		skipTo(h, waiting.NextAt)
		var problems []string
		for _, attempt := range wantEnd(t, h, alert.Failed, alert.Rejected, 3).Log {
			problems = append(problems, attempt.Problem)
		}
		servertest.Equal(t, "problems", problems, []string{"the host's name could not be resolved", "the connection was refused", egress.ErrNotPublic.Error()})

		for i, address := range []string{"100.64.0.9", "::ffff:192.168.0.9", "64:ff9b::a01:203"} {
			w.resolvesTo.Store(new(netip.MustParseAddr(address)))
			h.Undercut(18000, i+2)
			wantEnd(t, h, alert.Failed, alert.Rejected, 1)
			h.OK("POST", h.Path+"/test-event", nil)
			wantEnd(t, h, alert.Failed, alert.Rejected, 1)
		}
		servertest.Equal(t, "dials, of which one was for the public address", w.dials.Load(), 1)

		h.Server.Receiver.Answer("/"+token, func(w http.ResponseWriter, r *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				fmt.Fprintf(conn, "%s is no HTTP\r\n\r\n", r.URL)
				conn.Close()
			}
		})
		h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = h.Server.Receiver.URL + "/" + token })
		h.Undercut(18000, 30)
		exhaust(t, h, 0)
		deliveries := string(h.OK("GET", h.Path+"/deliveries", nil))
		h.Server.Stop()
		if shown := deliveries + h.Server.Logged.String(); strings.Contains(shown, token) || !strings.Contains(shown, "a delivery failed") {
			t.Errorf("the deliveries and the log say: %s", shown)
		}
	})
}
