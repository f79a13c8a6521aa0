// Package servertest runs the real server in a test, offline and on loopback, and calls it as users do.
package servertest

import (
	"context"
	"log/slog"
	"net"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest/printed"
	"github.com/stayparity/stayparity/internal/store"
)

// Server is a running server with a clock that the test can move and a receiver that it may send to.
type Server struct {
	*server.Server
	T        testing.TB
	URL      string
	Clock    *Clock
	Receiver *Receiver
	Logged   *printed.Text
	Stop     func() // finishes the work in flight; also called when the test ends
}

// answeredRequests matches the log's lines of requests that did not fail on the server.
var answeredRequests = regexp.MustCompile(`.* msg=request .* status=[234].*\n`)

// Start runs a server until the test ends. Each option may change its configuration.
func Start(t testing.TB, at store.Location, options ...func(*server.Config)) *Server {
	t.Helper()
	s := &Server{T: t, Clock: new(Clock), Receiver: NewReceiver(t), Logged: new(printed.Text)}
	config := server.Config{
		Data:         at,
		Offline:      true,
		WebhookAllow: []string{s.Receiver.URL},
		Version:      "test",
		Now:          s.Clock.Now,
		Log:          slog.New(slog.NewTextHandler(s.Logged, nil)),
		Timing:       alert.Timing{Answer: time.Minute, Poll: 50 * time.Millisecond},
	}

	t.Cleanup(func() {
		if t.Failed() {
			log := answeredRequests.ReplaceAllString(s.Logged.String(), "")
			t.Log("the server's log, without the requests that it answered as meant:\n" + log)
		}
	})

	s.run(config, options)
	return s
}

// Node starts another server on the same data, clock and receiver: a second node or, after Stop, a restart.
func (s *Server) Node(options ...func(*server.Config)) *Server {
	s.T.Helper()
	node := *s
	node.run(s.Config, options)
	return &node
}

func (s *Server) run(config server.Config, options []func(*server.Config)) {
	s.T.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(s.T, err)
	s.URL = "http://" + listener.Addr().String()

	config.PublicURL = s.URL
	for _, option := range options {
		option(&config)
	}
	s.Server, err = server.Open(s.T.Context(), config)
	Must(s.T, err)

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, listener) }()

	s.Stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			s.T.Error(err)
		}
		s.Close()
	})
	s.T.Cleanup(s.Stop)
}

// Clock is the real time plus however far the test has moved it.
type Clock struct{ ahead atomic.Int64 }

// Now is a chrono.Clock.
func (c *Clock) Now() chrono.Instant { return chrono.Now().Add(time.Duration(c.ahead.Load())) }

// Advance moves the clock.
func (c *Clock) Advance(d time.Duration) { c.ahead.Add(int64(d)) }

// AdvanceToNoon moves the clock to the next 12:00 UTC, so that no day ends by itself during a test.
func (c *Clock) AdvanceToNoon() {
	const day = 24 * time.Hour
	now := c.Now().Time()
	c.Advance(now.Add(day / 2).Truncate(day).Add(day / 2).Sub(now))
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for what the server does in the background. The deadline only ends a test that has failed.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}
