// Package server wires the features together by hand, and runs them: the operations (services.go), their
// routes in the API (routes.go) and the portal (pages.go), and the background work (chores.go).
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/portal"
	"github.com/stayparity/stayparity/internal/server/metrics"
	"github.com/stayparity/stayparity/internal/server/middleware"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

// Config is what the operator chooses. The zero value of each field is its default.
type Config struct {
	Data         store.Location
	SecretKey    string
	PublicURL    string // where users reach the server, for links; no trailing slash
	WebhookAllow []string
	ProviderURLs map[string]string
	SMTPURL      string
	MailFrom     string
	Offline      bool
	Operations   Operations
	Version      string
	Log          *slog.Logger

	// Tests and the demo replace these.
	Now     chrono.Clock
	Network egress.Network
	Timing  alert.Timing
}

// Operations is the operator's choices about running the server.
type Operations struct {
	KeepDays        int // of past prices and deliveries; zero keeps all
	KeepBackups     int // of SQLite, one a day; zero makes none
	BackupFolder    string
	HTTPS           *HTTPS // nil for plain HTTP
	TrustedProxies  middleware.Proxies
	MetricsListener net.Listener // nil for no metrics
}

// Server is every feature, on one database.
type Server struct {
	Config
	Services
	DB     *store.DB
	Jobs   *jobs.Runner
	Portal *portal.Portal

	mux     *http.ServeMux
	api     *api.API
	metrics *metrics.Metrics
}

// Open opens the database and wires the features. Nothing runs until Serve, so commands can use it too.
func Open(ctx context.Context, config Config) (*Server, error) {
	if config.Now == nil {
		config.Now = chrono.Now
	}
	if config.Network.Dial == nil {
		config.Network = egress.SystemNetwork()
	}
	if config.Log == nil {
		config.Log = slog.Default()
	}

	db, err := store.Open(ctx, config.Data)
	if err != nil {
		return nil, err
	}

	s := &Server{
		Config:  config,
		DB:      db,
		Jobs:    jobs.New(db, config.Log),
		mux:     http.NewServeMux(),
		metrics: metrics.New(db, config.Now, config.Version),
	}
	if err := s.wire(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func (s *Server) wire(ctx context.Context) error {
	if err := s.makeServices(ctx); err != nil {
		return err
	}
	if err := s.Findings.Upgrade(ctx); err != nil {
		return err
	}
	if err := s.Monitor.CatchUp(ctx); err != nil {
		return err
	}
	s.addRoutes()
	s.addPages()
	s.addChores()
	return s.Jobs.Prepare(ctx)
}

// Close closes the database. Call it after Serve has returned.
func (s *Server) Close() error { return s.DB.Close() }
