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

// Run serves the demo until ctx ends, and then removes its data.
func Run(ctx context.Context, listener net.Listener, version string, out io.Writer) error {
	folder, err := os.MkdirTemp("", "stayparity-demo-")
	if err != nil {
		return err
	}
	config := server.Config{
		Data: store.Location{Folder: folder}, PublicURL: "http://" + listener.Addr().String(), Offline: true, Version: version,
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	}
	if err = run(ctx, config, listener, &syncWriter{to: out}); ctx.Err() != nil {
		err = nil // interrupted, perhaps in the middle of the past
	}
	return errors.Join(err, os.RemoveAll(folder))
}

func run(ctx context.Context, config server.Config, listener net.Listener, out io.Writer) error {
	// The providers, the receiver and the mailbox are all of the world that the server may reach.
	world := http.NewServeMux()
	worldListener, err := net.Listen("tcp", anyFreePort)
	if err != nil {
		return err
	}
	defer serve(worldListener, world).Close()
	worldURL := "http://" + worldListener.Addr().String()
	mailListener, err := net.Listen("tcp", anyFreePort)
	if err != nil {
		return err
	}
	defer serveMailbox(mailListener, out).Close()
	config.SMTPURL, config.MailFrom = "smtp://"+mailListener.Addr().String(), "StayParity <parity@quillwort.example>"

	g := &group{clock: &clock{}, receiverURL: worldURL}
	g.market = market{start: g.clock.now(), now: g.clock.now}
	g.clock.behind.Store(int64((historyDays + 1) * day))
	world.Handle("/", g.market.providers())

	config.Now, config.ProviderURLs, config.WebhookAllow = g.clock.now, sandbox.URLs(worldURL), []string{worldURL}
	if g.Server, err = server.Open(ctx, config); err != nil {
		return err
	}
	defer g.Close()
	g.HurryProviders()
	g.Webhooks.Sender.Now = chrono.Now // a receiver refuses a signature from the past
	if err := g.found(ctx); err != nil {
		return err
	}
	key, err := g.Webhooks.NewKey(ctx, g.manager)
	if err != nil {
		return err
	}
	receiver, err := newReceiver(key, out)
	if err != nil {
		return err
	}
	world.Handle("POST "+eventsPath, receiver)

	// A visitor who comes before the past is over waits in the listener's queue.
	fmt.Fprintf(out, "StayParity demo: four invented hotels in an invented market. Nothing leaves this machine.\n\n%s\n", g.waysIn())
	if err := g.playPast(ctx); err != nil {
		return fmt.Errorf("making the demo's history: %w", err)
	}
	behindDoor, err := net.Listen("tcp", anyFreePort)
	if err != nil {
		return err
	}
	defer serve(listener, g.door(behindDoor.Addr())).Close()
	fmt.Fprintf(out, "\nReady, and checking prices live. Ctrl-C stops the demo and deletes its data.\n\n%s\n", g.waysIn())
	return g.Serve(ctx, behindDoor)
}

func (g *group) waysIn() string {
	return fmt.Sprintf("  Portal, signed in:  %[1]s/\n  API token:          %[2]s\n  Try it:             curl -H 'Authorization: Bearer %[2]s' %[1]s%[3]s/hotels\n",
		g.PublicURL, g.token, api.Prefix)
}

func serve(listener net.Listener, handler http.Handler) io.Closer {
	web := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	go web.Serve(listener) //nolint:errcheck // it ends when it is closed
	return web
}
