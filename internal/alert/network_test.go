package alert_test

import (
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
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
			return wireConn{Conn: conn, wire: w, number: number}, err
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

func (w *wire) resolveTo(address string) { w.resolvesTo.Store(new(netip.MustParseAddr(address))) }

func TestConnectionsAreKeptButASilentOneIsNotTriedTwice(t *testing.T) {
	t.Parallel()
	var w wire
	impatient := func(c *server.Config) { c.Timing.Answer = 3 * time.Second }
	h := servertest.Start(t, storetest.SQLite(t), w.plugInto, impatient).NewAccount().NewHotel("Hotel Aurora")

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

const urlToken = "tok3n-of-the-receiver"

func TestEachAttemptChecksTheAddressThatItDials(t *testing.T) {
	t.Parallel()
	var w wire
	h := servertest.Start(t, storetest.SQLite(t), w.plugInto).NewAccount().NewHotel("Hotel Aurora")
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "https://hooks.example/" + urlToken })

	// The name leads nowhere, then to a public address, and then to a private one.
	h.Undercut(18000, 1)
	for attempt, address := range []string{"11.22.33.44", "10.1.2.3"} {
		waiting := answered(t, h, attempt+1)
		w.resolveTo(address)
		skipTo(h, waiting.NextAt)
	}

	var problems []string
	for _, attempt := range wantEnd(t, h, alert.Failed, alert.Rejected, 3).Log {
		problems = append(problems, attempt.Problem)
	}
	servertest.Equal(t, "problems", problems, []string{
		"the host's name could not be resolved",
		"the connection was refused",
		egress.ErrNotPublic.Error(),
	})

	for i, address := range []string{"100.64.0.9", "::ffff:192.168.0.9", "64:ff9b::a01:203"} {
		w.resolveTo(address)
		h.Undercut(18000, i+2)
		wantEnd(t, h, alert.Failed, alert.Rejected, 1)
		h.OK("POST", h.Path+"/test-event", nil)
		wantEnd(t, h, alert.Failed, alert.Rejected, 1)
	}

	useDestination(h, alert.Slack, fields{"url": "https://hooks.example/" + urlToken})
	h.Undercut(18000, 10)
	wantEnd(t, h, alert.Failed, alert.Rejected, 1)

	servertest.Equal(t, "dials, of which one was for the public address", w.dials.Load(), 1)
	wantNoToken(t, h)
}

func TestAReplyThatRepeatsTheURLIsNotStored(t *testing.T) {
	t.Parallel()
	h := servertest.Start(t, storetest.SQLite(t)).NewAccount().NewHotel("Hotel Aurora")
	h.Server.Receiver.Answer("/"+urlToken, func(w http.ResponseWriter, r *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprintf(conn, "%s is no HTTP\r\n\r\n", r.URL)
			conn.Close()
		}
	})
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = h.Server.Receiver.URL + "/" + urlToken })

	h.Undercut(18000, 30)
	exhaust(t, h, 0)

	wantNoToken(t, h)
}

// wantNoToken stops the server, so that its log is whole.
func wantNoToken(t *testing.T, h *servertest.Hotel) {
	t.Helper()
	deliveries := string(h.OK("GET", h.Path+"/deliveries", nil))
	h.Server.Stop()

	shown := deliveries + h.Server.Logged.String()
	if strings.Contains(shown, urlToken) || !strings.Contains(shown, "a delivery failed") {
		t.Errorf("the deliveries and the log say: %s", shown)
	}
}

func TestAReceiverOnHTTPSNeedsAValidCertificate(t *testing.T) {
	t.Parallel()
	var received atomic.Int32
	receiver := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { received.Add(1) }))
	defer receiver.Close()

	// Every name resolves to a public address, and every dial reaches the receiver, which is example.com.
	network := egress.Network{
		Lookup: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("11.22.33.44")}, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, receiver.Listener.Addr().String())
		},
		RootCAs: x509.NewCertPool(),
	}
	network.RootCAs.AddCert(receiver.Certificate())
	s := servertest.Start(t, storetest.SQLite(t), func(c *server.Config) { c.Offline, c.Network = false, network })
	h := s.NewAccount().NewHotel("Hotel Aurora")

	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "https://another.example/hook" })
	h.Undercut(18000, 30)
	waiting := answered(t, h, 1)
	servertest.Equal(t, "problem", waiting.Log[0].Problem, "the receiver's TLS certificate is not valid")

	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "https://example.com/hook" })
	skipTo(h, waiting.NextAt)
	wantEnd(t, h, alert.Delivered, "", 2)
	servertest.Equal(t, "requests", received.Load(), 1)
}
