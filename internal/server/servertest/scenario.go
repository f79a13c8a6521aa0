package servertest

import (
	"path"
	"reflect"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// Scenario is a test that needs only a hotel in an account of its own. It may move the clock.
type Scenario func(t *testing.T, h *Hotel)

// Run plays scenarios one after another on one server for each database, as subtests named after their functions.
func Run(t *testing.T, scenarios ...Scenario) {
	t.Helper()
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) { Start(t, at).Play(t, scenarios...) })
}

// Play is Run on a server that is already running.
func (s *Server) Play(t *testing.T, scenarios ...Scenario) {
	for _, scenario := range scenarios {
		name := runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name()
		t.Run(path.Ext(name)[1:], func(t *testing.T) {
			scenario(t, s.reportingTo(t).NewAccount().NewHotel("Hotel Aurora"))
		})
	}
}

// reportingTo is the same server and receiver, with helpers that fail a subtest and not its parent.
func (s *Server) reportingTo(t *testing.T) *Server {
	receiver := *s.Receiver
	receiver.t = t

	server := *s
	server.T, server.Receiver = t, &receiver
	return &server
}

// Equal ends the test unless two values are alike.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Fatalf("%s (-want +got):\n%s", what, difference)
	}
}
