package main

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"os"
	"strings"

	"github.com/stayparity/stayparity/internal/server"
)

type serveCommand struct {
	dataFlags
	Listen       string            `help:"The address to listen on." default:"127.0.0.1:8080"`
	PublicURL    string            `help:"Where users reach this server, for links. By default, the address that it listens on." placeholder:"URL"`
	WebhookAllow []string          `help:"Exempt an exact origin from the rules for webhook URLs. May be repeated." placeholder:"ORIGIN"`
	ProviderURL  map[string]string `help:"Point a provider at a sandbox or a test server. May be repeated." placeholder:"NAME=URL" mapsep:","`
	SMTPURL      string            `name:"smtp-url" help:"The mail server, as smtp://user:password@host:587 or smtps://…" placeholder:"URL"`
	MailFrom     string            `help:"The address that e-mail comes from." placeholder:"ADDRESS"`
	Offline      bool              `help:"Connect only to the database, the mail server and the origins named above."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	config := c.config()
	config.PublicURL = strings.TrimSuffix(cmp.Or(c.PublicURL, "http://"+listener.Addr().String()), "/")
	config.WebhookAllow, config.ProviderURLs, config.Offline = c.WebhookAllow, c.ProviderURL, c.Offline
	config.SMTPURL, config.MailFrom = c.SMTPURL, c.MailFrom
	config.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	config.Log.Info("serving", "url", config.PublicURL, "version", config.Version)
	return s.Serve(ctx, listener)
}
