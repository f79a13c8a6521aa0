package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

var must = servertest.Must

// site is the running binary with one hotel, for the tests that cause one fault at a time.
type site struct {
	rig.Installation
	t        *testing.T
	node     *rig.Node
	receiver *servertest.Receiver
	client   rig.Client
	key      string
	hotel    string
	checks   int
	flags    []string // of serve
}

// newEmptySite has no account, and no server running yet.
func newEmptySite(t *testing.T, at store.Location) *site {
	return &site{Installation: rig.Installation{Binary: binary, Data: at}, t: t, receiver: servertest.NewReceiver(t)}
}

func newSite(t *testing.T, at store.Location, secretKey string) *site {
	t.Helper()
	s := newEmptySite(t, at)
	s.SecretKey = secretKey
	s.start()

	var err error
	s.client.Token, err = s.NewAccount(t.Context(), "admin@hotel.example")
	must(t, err)
	s.key, err = s.client.NewKey(t.Context())
	must(t, err)
	s.hotel, err = s.client.NewHotel(t.Context(), s.receiver.URL+"/hook")
	must(t, err)
	return s
}

func (s *site) start() {
	s.t.Helper()
	node, err := s.Serve(s.t.Context(), append(s.flags, "--webhook-allow", s.receiver.URL)...)
	must(s.t, err)
	s.t.Cleanup(node.Kill)
	s.node, s.client.URL = node, node.URL
}

// nextCheck opens one more finding.
func (s *site) nextCheck() parity.Check {
	s.checks++
	stay := parity.NewStay(chrono.Now().Date(time.UTC)+chrono.Date(2+s.checks), 1, 2)
	return rig.Prices(stay, chrono.Now(), rig.DirectPrice*9/10, "booking")
}

func (s *site) check() error {
	_, err := rig.Call[monitor.Result](s.t.Context(), s.client, "POST", s.hotel+"/checks", s.nextCheck())
	return err
}

func (s *site) findings() []api.Finding {
	s.t.Helper()
	findings, err := rig.List[api.Finding](s.t.Context(), s.client, s.hotel+"/findings")
	must(s.t, err)
	return findings
}

func (s *site) run(args ...string) string {
	s.t.Helper()
	output, err := s.Run(s.t.Context(), args...)
	must(s.t, err)
	return output
}

func (s *site) refuses(why string, args ...string) {
	s.t.Helper()
	if _, err := s.Run(s.t.Context(), args...); err == nil || !strings.Contains(err.Error(), why) {
		s.t.Errorf("%v gave %v, want a refusal with %q", args, err, why)
	}
}

func (s *site) refusesToServe(why string, flags ...string) {
	s.t.Helper()
	if _, err := s.Serve(s.t.Context(), flags...); err == nil || !strings.Contains(err.Error(), why) {
		s.t.Errorf("serve %v gave %v, want a refusal with %q", flags, err, why)
	}
}

func wantProblem(t *testing.T, err error, status int, words string) {
	t.Helper()
	problem, ok := errors.AsType[*api.Problem](err)
	if !ok || problem.Status != status || !strings.Contains(problem.Detail, words) {
		t.Fatalf("got %v, want status %d with %q", err, status, words)
	}
}
