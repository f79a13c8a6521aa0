// Package server wires the features together by hand, and runs them.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/jobs"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/secret"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/webhook"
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
	Timing  webhook.Timing
}

// Server is every feature, on one database.
type Server struct {
	Config
	DB  *store.DB
	Box *secret.Box

	Accounts *account.Service
	Hotels   *hotel.Service
	Findings *finding.Service
	Monitor  *monitor.Service
	Webhooks *webhook.Service
	Mailer   *mail.Mailer // nil without a mail server
	sourceFeatures
	insightFeatures
	digestFeatures
	portalFeatures
	importFeatures
	operationFeatures

	jobs *jobs.Runner
	mux  *http.ServeMux
	api  *api.API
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
	s := &Server{Config: config, DB: db, jobs: jobs.New(db, config.Log), mux: http.NewServeMux()}
	if err := s.wire(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// Close closes the database. Call it after Serve has returned.
func (s *Server) Close() error { return s.DB.Close() }

func (s *Server) wire(ctx context.Context) error {
	policy, err := egress.NewPolicy(s.WebhookAllow, s.Offline)
	if err != nil {
		return err
	}
	if s.Box, err = secret.Unlock(ctx, s.DB, s.SecretKey, s.Data.Folder); err != nil {
		return err
	}
	if s.Mailer, err = mail.New(s.SMTPURL, s.MailFrom); err != nil {
		return err
	}
	sender := webhook.NewSender(webhook.SenderConfig{DB: s.DB, Box: s.Box, Egress: policy, Network: s.Network, Now: s.Now, Log: s.Log, Timing: s.Timing})
	s.Accounts = &account.Service{DB: s.DB, Now: s.Now}
	s.Hotels = &hotel.Service{DB: s.DB, Box: s.Box, Egress: policy, Now: s.Now}
	s.Findings = &finding.Service{DB: s.DB}
	s.Webhooks = &webhook.Service{DB: s.DB, Box: s.Box, Sender: sender, Now: s.Now}
	s.Monitor = &monitor.Service{DB: s.DB, Hotels: s.Hotels, Findings: s.Findings, Sender: sender, Now: s.Now}
	s.jobs.Every("expire findings", time.Minute, s.Monitor.Expire)

	s.api = api.New(s.mux, s.Accounts, s.Version, s.Log)
	s.api.Hotels(s.Hotels, s.Monitor)
	s.api.Checks(s.Monitor)
	s.api.Findings(s.Findings, s.Monitor)
	s.api.Settings(s.Hotels, s.Monitor)
	s.api.Alerts(s.Hotels)
	s.api.Webhooks(s.Webhooks)
	for _, wire := range []func() error{s.wireSources, s.wireInsight, s.wireDigests, s.wirePortal, s.wireImports, s.wireOperations} {
		if err := wire(); err != nil {
			return err
		}
	}
	return s.jobs.Prepare(ctx)
}
