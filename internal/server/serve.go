package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/server/middleware"
)

const (
	stopTimeout  = 30 * time.Second // for requests in flight to finish
	stallTimeout = 30 * time.Second // for a client that neither sends nor takes anything
)

// Serve answers requests, sends webhooks and runs jobs until ctx ends, and then finishes the work in flight.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)

	group.Go(func() error {
		if s.Operations.HTTPS != nil {
			return s.serveHTTPS(ctx, listener, s.handler())
		}
		return s.serveHTTP(ctx, listener, s.handler())
	})
	if listener := s.Operations.MetricsListener; listener != nil {
		group.Go(func() error { return s.serveHTTP(ctx, listener, s.metrics.Handler()) })
	}

	group.Go(func() error {
		s.Alerts.Sender.Run(ctx)
		return nil
	})
	group.Go(func() error {
		s.DB.Maintain(ctx, s.Log)
		return nil
	})
	group.Go(func() error { return s.Jobs.Run(ctx) })

	return group.Wait()
}

// handler is the routes and, from the inside out, what every request passes on its way to them.
func (s *Server) handler() http.Handler {
	handler := middleware.ReportOutcome(s.mux, s.Log, s.logRequest)
	return s.Operations.TrustedProxies.UseClientAddress(handler)
}

// statusClientHungUp is nginx's status for it, which keeps such requests out of the server's own errors.
const statusClientHungUp = 499

// logRequest names the route's pattern, since a path or a query may hold a token.
func (s *Server) logRequest(r *http.Request, status int, took time.Duration) {
	if status == http.StatusInternalServerError && r.Context().Err() != nil {
		status = statusClientHungUp
	}
	s.metrics.CountRequest(r.Pattern, status, took)

	level := slog.LevelInfo
	if r.Pattern == healthRoute || r.Pattern == readyRoute {
		level = slog.LevelDebug
	}
	client, _, _ := net.SplitHostPort(r.RemoteAddr)

	s.Log.LogAttrs(r.Context(), level, "request",
		slog.String("route", r.Pattern),
		slog.Int("status", status),
		slog.Int64("ms", took.Milliseconds()),
		slog.String("client", client),
	)
}

func (s *Server) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	web := &http.Server{
		Handler:           middleware.CutOffSlowClients(handler, stallTimeout),
		ReadTimeout:       stallTimeout,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}

	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()

	err := web.Shutdown(stopping)
	if errors.Is(err, context.DeadlineExceeded) {
		s.Log.Warn("cutting off the requests that are still running", "after", stopTimeout)
		return web.Close()
	}
	return err
}
