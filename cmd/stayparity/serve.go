package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/middleware"
)

type serveCommand struct {
	dataFlags
	addressFlags

	TrustedProxy []string          `help:"Believe X-Forwarded-For from this address or network." placeholder:"CIDR"`
	WebhookAllow []string          `help:"Exempt an exact origin from the rules for URLs." placeholder:"ORIGIN"`
	ProviderURL  map[string]string `help:"Point a provider at a sandbox." placeholder:"NAME=URL" mapsep:","`
	Offline      bool              `help:"Connect only to the database, the mail server and the origins named above."`

	SMTPURL  string `name:"smtp-url" help:"The mail server: smtp://user:password@host:587 or smtps://…" placeholder:"URL"`
	MailFrom string `help:"The address that e-mail comes from." placeholder:"ADDRESS"`

	KeepDays     int    `help:"Delete prices and deliveries more than so many days past. 0 keeps all." default:"800"`
	KeepBackups  uint16 `help:"Back up SQLite daily, and keep so many. 0 makes none." default:"7"`
	BackupFolder string `help:"Where daily backups go. By default, backups in the data folder." placeholder:"DIR"`

	LogFormat string     `help:"text or json." enum:"text,json" default:"text"`
	LogLevel  slog.Level `help:"debug, info, warn or error." default:"info"`
}

func (c *serveCommand) Run(ctx context.Context, out io.Writer) error {
	config, err := c.serverConfig()
	if err != nil {
		return err
	}
	listener, err := c.listen(&config)
	if err != nil {
		return err
	}

	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()

	tuneCollector()
	go returnUnusedMemory(ctx)
	config.Log.Info("serving",
		"url", config.PublicURL,
		"listen", listener.Addr().String(),
		"database", s.DB.Dialect(),
		"version", config.Version,
	)

	// From here on a signal is an orderly stop, and no error.
	link, err := s.Accounts.SetupLink(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	if link != "" {
		// It is a credential, so it stays out of the log.
		fmt.Fprintf(out, "Create the first administrator at this link, which works once:\n%s\n", link)
	}

	cancelNotice := context.AfterFunc(ctx, func() { config.Log.Info("stopping: finishing the work in flight") })
	defer cancelNotice()

	return s.Serve(ctx, listener)
}

const maxKeepDays = 36500

func (c *serveCommand) serverConfig() (server.Config, error) {
	if c.KeepDays < 0 || c.KeepDays > maxKeepDays {
		return server.Config{}, fmt.Errorf("--keep-days must be from 1 to %d, or 0 to keep all", maxKeepDays)
	}
	proxies, err := middleware.ParseProxies(c.TrustedProxy)
	if err != nil {
		return server.Config{}, fmt.Errorf("--trusted-proxy: %w", err)
	}
	if c.BackupFolder == "" {
		c.BackupFolder = filepath.Join(c.Data, "backups")
	}

	config := c.config()
	config.WebhookAllow = c.WebhookAllow
	config.ProviderURLs = c.ProviderURL
	config.Offline = c.Offline
	config.SMTPURL = c.SMTPURL
	config.MailFrom = c.MailFrom
	config.Log = c.logger()
	config.Operations = server.Operations{
		KeepDays:       c.KeepDays,
		KeepBackups:    int(c.KeepBackups),
		BackupFolder:   c.BackupFolder,
		TrustedProxies: proxies,
	}
	return config, nil
}

func (c *serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
