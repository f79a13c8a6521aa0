package server

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/notice"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/report/exports"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/ecb"
	"github.com/stayparity/stayparity/internal/source/frankfurter"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/status"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/backup"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Services are the operations that the API, the portal and the commands share.
type Services struct {
	Box     *secret.Box
	Memory  *admission.Memory
	Backups *backup.Daily // nil if the server makes none
	Mailer  *mail.Mailer  // nil without a mail server

	Accounts *account.Service
	Hotels   *hotel.Service
	Alerts   *alert.Service

	Monitor       *monitor.Service
	Findings      *finding.Service
	Confirmations *confirm.Service
	Matching      *matching.Service
	Imports       *importer.Service
	Exports       *exports.Service

	Connections *connect.Service
	Schedule    *schedule.Service
	Exchange    *exchange.Service

	Reports *report.Service

	Digests *digest.Service
	Notices *notice.Notifier
	Status  *status.Service
}

func (s *Server) makeServices(ctx context.Context) error {
	policy, err := egress.NewPolicy(s.WebhookAllow, s.Offline)
	if err != nil {
		return fmt.Errorf("--webhook-allow: %w", err)
	}
	if err := providers.CheckURLs(s.ProviderURLs); err != nil {
		return fmt.Errorf("--provider-url: %w", err)
	}

	if s.Mailer, err = mail.New(mail.Config{URL: s.SMTPURL, From: s.MailFrom, PublicURL: s.PublicURL}); err != nil {
		return err
	}
	if s.Box, err = secret.Unlock(ctx, s.DB, s.SecretKey, s.Data.Folder); err != nil {
		return err
	}
	s.Memory = admission.NewMemory()

	// From the lowest layer up, since each uses those before it.
	s.makeBackups()
	s.makeAccounts(policy)
	s.makeAlerts(policy)
	s.makeMonitor()
	s.makeImports(policy)
	s.makeSchedule()
	s.makeReports()
	s.makeMail()
	return nil
}

func (s *Server) makeAccounts(policy egress.Policy) {
	s.Accounts = &account.Service{
		DB:        s.DB,
		Now:       s.Now,
		PublicURL: s.PublicURL,
		Box:       s.Box,
		HTTP:      policy.NewHTTPClient(s.Network, account.ProviderTimeout, account.MaxProviderReply),
		Memory:    s.Memory,
		Mailer:    s.Mailer,
		Log:       s.Log,
	}
	s.Hotels = &hotel.Service{DB: s.DB, Box: s.Box, Egress: policy, Now: s.Now}
}

func (s *Server) makeAlerts(policy egress.Policy) {
	sender := alert.NewSender(alert.SenderConfig{
		DB:      s.DB,
		Box:     s.Box,
		Egress:  policy,
		Network: s.Network,
		Mailer:  s.Mailer,
		Links:   mail.Links(s.PublicURL),
		Now:     s.Now,
		Log:     s.Log,
		Timing:  s.Timing,
	})
	s.Alerts = &alert.Service{DB: s.DB, Box: s.Box, Sender: sender, Now: s.Now}
}

func (s *Server) makeMonitor() {
	hasPublisher := s.ProviderURLs[ecb.Provider.Name] != "" || s.ProviderURLs[frankfurter.Provider.Name] != ""
	s.Exchange = &exchange.Service{DB: s.DB, Now: s.Now, Log: s.Log, Offline: s.Offline && !hasPublisher}
	s.Findings = &finding.Service{DB: s.DB, Now: s.Now}
	s.Monitor = &monitor.Service{
		DB:       s.DB,
		Hotels:   s.Hotels,
		Findings: s.Findings,
		Sender:   s.Alerts.Sender,
		Exchange: s.Exchange,
		Now:      s.Now,
	}
	s.Confirmations = &confirm.Service{DB: s.DB, Findings: s.Findings, Monitor: s.Monitor, Now: s.Now}
	s.Matching = &matching.Service{Monitor: s.Monitor}
}

func (s *Server) makeSchedule() {
	s.Connections = &connect.Service{DB: s.DB, Box: s.Box, Monitor: s.Monitor, Now: s.Now}
	s.Schedule = &schedule.Service{
		DB:          s.DB,
		Connections: s.Connections,
		Monitor:     s.Monitor,
		Jobs:        s.Jobs,
		Now:         s.Now,
	}
	s.reachProviders(nil)
}

func (s *Server) makeReports() {
	s.Reports = &report.Service{DB: s.DB, Findings: s.Findings, Monitor: s.Monitor, Now: s.Now}
	s.Status = &status.Service{
		Data:        s.Data,
		PublicURL:   s.PublicURL,
		Mailer:      s.Mailer,
		Backups:     s.Backups,
		Connections: s.Connections,
		Alerts:      s.Alerts,
		Now:         s.Now,
	}
}

func (s *Server) makeMail() {
	links := mail.Links(s.PublicURL)
	s.Digests = &digest.Service{
		DB:      s.DB,
		Box:     s.Box,
		Jobs:    s.Jobs,
		Reports: s.Reports,
		Mailer:  s.Mailer,
		Links:   links,
		Now:     s.Now,
		Log:     s.Log,
	}
	s.Notices = &notice.Notifier{DB: s.DB, Jobs: s.Jobs, Mailer: s.Mailer, Now: s.Now, Finders: []notice.Finder{
		notice.FailingDeliveries(s.DB, links),
		notice.StoppedSources(s.Connections, links),
	}}
}

// HurryProviders drops the waits for rate limits and between attempts, which a sandbox does not need.
// The demo and tests call it before anything is read.
func (s *Server) HurryProviders() {
	s.reachProviders(func(ctx context.Context, _ time.Duration) error { return ctx.Err() })
}

func (s *Server) reachProviders(pause func(context.Context, time.Duration) error) {
	network := source.NewNetwork(source.Options{
		Clock:   s.Now,
		URLs:    s.ProviderURLs,
		Offline: s.Offline,
		DB:      s.DB,
		Log:     s.Log,
		Pause:   pause,
	})
	s.Connections.Network, s.Exchange.Network = network, network
}

func (s *Server) makeBackups() {
	if s.DB.Dialect() != store.SQLite || s.Operations.KeepBackups == 0 {
		return
	}
	s.Backups = &backup.Daily{
		DataFolder:         s.Data.Folder,
		Folder:             s.Operations.BackupFolder,
		Keep:               s.Operations.KeepBackups,
		KeyFromEnvironment: s.SecretKey != "",
		Now:                s.Now,
	}
}

func (s *Server) makeImports(policy egress.Policy) {
	s.Imports = &importer.Service{
		DB:      s.DB,
		Hotels:  s.Hotels,
		Monitor: s.Monitor,
		Jobs:    s.Jobs,
		Memory:  s.Memory,
		Now:     s.Now,
		Log:     s.Log,
		Box:     s.Box,
		Egress:  policy,
		Network: s.Network,
	}
	s.Exports = &exports.Service{DB: s.DB, Monitor: s.Monitor, Now: s.Now, Log: s.Log}
}
