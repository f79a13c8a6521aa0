package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/front"
)

type serveCommand struct {
	dataFlags
	Listen        string            `help:"The address to listen on." default:"127.0.0.1:8080"`
	PublicURL     string            `help:"Where users reach this server, for links and cookies. By default, the address that it listens on." placeholder:"URL"`
	TrustedProxy  []string          `help:"Believe X-Forwarded-For from this address or network. May be repeated." placeholder:"CIDR"`
	WebhookAllow  []string          `help:"Exempt an exact origin from the rules for webhook URLs. May be repeated." placeholder:"ORIGIN"`
	ProviderURL   map[string]string `help:"Point a provider at a sandbox or a test server. May be repeated." placeholder:"NAME=URL" mapsep:","`
	SMTPURL       string            `name:"smtp-url" help:"The mail server, as smtp://user:password@host:587 or smtps://…" placeholder:"URL"`
	MailFrom      string            `help:"The address that e-mail comes from." placeholder:"ADDRESS"`
	Offline       bool              `help:"Connect only to the database, the mail server and the origins named above."`
	KeepDays      int               `help:"Delete the prices of nights, and the deliveries, that are more than this many days past. 0 keeps all." default:"800"`
	MetricsListen string            `help:"Serve Prometheus metrics at /metrics on this address, with no password." placeholder:"ADDRESS"`
	LogFormat     string            `help:"text or json." enum:"text,json" default:"text"`
	LogLevel      slog.Level        `help:"debug, info, warn or error." default:"info"`
}

func (c *serveCommand) Run(ctx context.Context, out io.Writer) error {
	config, err := c.serverConfig()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	if config.PublicURL, err = publicURL(c.PublicURL, listener.Addr().(*net.TCPAddr)); err != nil {
		return err
	}
	if c.MetricsListen != "" {
		if config.Operations.MetricsListener, err = net.Listen("tcp", c.MetricsListen); err != nil {
			return fmt.Errorf("--metrics-listen: %w", err)
		}
		defer config.Operations.MetricsListener.Close()
	}
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	config.Log.Info("serving", "url", config.PublicURL, "listen", listener.Addr().String(), "database", s.DB.Dialect(), "version", config.Version)
	link, err := s.Accounts.SetupLink(context.WithoutCancel(ctx)) // a signal from here on is an orderly stop
	if err != nil {
		return err
	}
	if link != "" { // a credential, so it stays out of the log
		fmt.Fprintf(out, "Create the first administrator at this link, which works once:\n%s\n", link)
	}
	stopping := context.AfterFunc(ctx, func() { config.Log.Info("stopping: finishing the work in flight") })
	defer stopping()
	return s.Serve(ctx, listener)
}

const maxKeepDays = 36500

func (c *serveCommand) serverConfig() (config server.Config, err error) {
	config = c.config()
	config.WebhookAllow, config.ProviderURLs, config.Offline = c.WebhookAllow, c.ProviderURL, c.Offline
	config.SMTPURL, config.MailFrom = c.SMTPURL, c.MailFrom
	config.Log = c.logger()
	if config.Operations.KeepDays = c.KeepDays; c.KeepDays < 0 || c.KeepDays > maxKeepDays {
		return config, fmt.Errorf("--keep-days must be from 1 to %d, or 0 to keep all", maxKeepDays)
	}
	if config.Operations.TrustedProxies, err = front.ParseProxies(c.TrustedProxy); err != nil {
		return config, fmt.Errorf("--trusted-proxy: %w", err)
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

// publicURL is an origin in lower case, with no trailing slash.
func publicURL(given string, listening *net.TCPAddr) (string, error) {
	switch {
	case given == "" && listening.IP.IsUnspecified():
		return fmt.Sprintf("http://localhost:%d", listening.Port), nil
	case given == "":
		return "http://" + listening.String(), nil
	}
	origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(given), "/"))
	if u, err := url.Parse(origin); err != nil || u.Hostname() == "" || origin != "https://"+u.Host && origin != "http://"+u.Host {
		return "", errors.New("--public-url must be https:// or http:// and a host, with no path, such as https://parity.hotel.example")
	}
	return origin, nil
}
