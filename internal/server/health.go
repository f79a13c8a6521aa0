package server

import (
	"context"
	"io"
	"net/http"
	"time"
)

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
