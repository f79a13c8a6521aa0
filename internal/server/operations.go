package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/stayparity/stayparity/internal/front"
	"github.com/stayparity/stayparity/internal/metrics"
	"github.com/stayparity/stayparity/internal/retention"
)

// Operations is the operator's choices about running the server.
type Operations struct {
	KeepDays        int // of past prices and deliveries; zero keeps all
	TrustedProxies  front.Proxies
	MetricsListener net.Listener // nil for no metrics
}

type operationFeatures struct {
	metrics *metrics.Metrics
}

func (s *Server) wireOperations() error {
	s.metrics = metrics.New(s.DB, s.Now, s.Version)
	s.mux.HandleFunc(healthRoute, answerOK)
	s.mux.HandleFunc(readyRoute, s.answerReady)
	s.api.Audit()
	old := &retention.Service{DB: s.DB, Now: s.Now, Days: s.Operations.KeepDays}
	if old.Days > 0 {
		s.jobs.Every("delete old data", time.Hour, old.Sweep)
	}
	return nil
}

const (
	healthRoute = "GET /healthz"
	readyRoute  = "GET /readyz"
	readyWithin = 2 * time.Second
)

func answerOK(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

func (s *Server) answerReady(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyWithin)
	defer cancel()
	if err := s.DB.Ping(ctx); err != nil {
		s.Log.Warn("not ready", "error", err)
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	answerOK(w, r)
}
