// Package demo runs the real server on a throw-away database, for invented hotels (hotels.go) in an invented
// market (market.go). It plays their last weeks on a clock that is set back (past.go), and then runs live.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

// Run serves the demo until ctx ends, and then removes its data. Several goroutines write to out.
func Run(ctx context.Context, listener net.Listener, version string, out io.Writer) error {
	folder, err := os.MkdirTemp("", "stayparity-demo-")
	if err != nil {
		return fmt.Errorf("making the demo's data folder: %w", err)
	}

	config := server.Config{
		Data:      store.Location{Folder: folder},
		PublicURL: "http://" + listener.Addr().String(),
		Offline:   true,
		Version:   version,
		Log:       slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	}
	err = run(ctx, config, listener, out)
	if ctx.Err() != nil {
		err = nil // it was interrupted, perhaps while the past was being played
	}
	return errors.Join(err, os.RemoveAll(folder))
}

func run(ctx context.Context, config server.Config, listener net.Listener, out io.Writer) error {
	// The providers, the receiver and the mailbox are all that the server may reach.
	outside := http.NewServeMux()
	outsideListener, err := net.Listen("tcp", anyFreePort)
	if err != nil {
		return fmt.Errorf("starting the providers: %w", err)
	}
	defer serve(outsideListener, outside).Close()
	outsideURL := "http://" + outsideListener.Addr().String()

	mailListener, err := net.Listen("tcp", anyFreePort)
	if err != nil {
		return fmt.Errorf("starting the mailbox: %w", err)
	}
	defer serveMailbox(mailListener, out).Close()

	g := newGroup(outsideURL)
	outside.Handle("/", g.market.providers())

	config.Now = g.clock.now
	config.ProviderURLs = sandbox.URLs(outsideURL)
	config.WebhookAllow = []string{outsideURL}
	config.SMTPURL = "smtp://" + mailListener.Addr().String()
	config.MailFrom = "StayParity <parity@quillwort.example>"

	if g.Server, err = server.Open(ctx, config); err != nil {
		return err
	}
	defer g.Close()
	g.HurryProviders()
	g.Alerts.Sender.Now = chrono.Now // a receiver refuses a signature from the past

	if err := g.createAccount(ctx); err != nil {
		return fmt.Errorf("creating the demo's account: %w", err)
	}
	receiver, err := g.newReceiver(ctx, out)
	if err != nil {
		return fmt.Errorf("starting the receiver: %w", err)
	}
	outside.Handle("POST "+eventsPath, receiver)

	return g.playAndServe(ctx, listener, out)
}

// playAndServe leaves a visitor who comes before the past is over waiting in the listener's queue.
func (g *group) playAndServe(ctx context.Context, listener net.Listener, out io.Writer) error {
	fmt.Fprintln(out, "StayParity demo: invented hotels in an invented market. Nothing leaves this machine.")
	g.printAccess(out)

	if err := g.playPast(ctx); err != nil {
		return fmt.Errorf("making the demo's history: %w", err)
	}

	behindProxy, err := net.Listen("tcp", anyFreePort)
	if err != nil {
		return fmt.Errorf("starting the server: %w", err)
	}
	defer serve(listener, g.signInProxy(behindProxy.Addr())).Close()

	fmt.Fprintln(out, "\nReady, and checking prices live. Ctrl-C stops the demo and deletes its data.")
	g.printAccess(out)
	return g.Serve(ctx, behindProxy)
}

func (g *group) printAccess(out io.Writer) {
	const text = `
  Portal, signed in:  %[1]s/
  API token:          %[2]s
  Try it:             curl -H 'Authorization: Bearer %[2]s' %[1]s%[3]s/hotels

`
	fmt.Fprintf(out, text, g.PublicURL, g.token, api.Prefix)
}

func serve(listener net.Listener, handler http.Handler) io.Closer {
	web := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	go web.Serve(listener) //nolint:errcheck // it ends when it is closed
	return web
}
