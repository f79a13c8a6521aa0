package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

// stopWithin is how long requests in flight get to finish.
const stopWithin = 30 * time.Second

// Serve answers requests, sends webhooks and runs jobs until ctx ends, and then finishes the work in flight.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s.mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWithin)
		defer cancel()
		return web.Shutdown(patience)
	})
	group.Go(func() error {
		s.Webhooks.Sender.Run(ctx)
		return nil
	})
	group.Go(func() error { return s.jobs.Run(ctx) })
	return group.Wait()
}
