// Command screenshots draws the guide's pictures from the demo, in Chromium. Run it in the repository's root:
//
//	go run ./tools/screenshots
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/stayparity/stayparity/internal/demo"
)

const (
	folder  = "docs/images"
	width   = 1280
	height  = 800
	timeout = 10 * time.Minute
)

// picture is the page that some links lead to from the overview. Each link is the first that starts with its words.
type picture struct {
	name  string
	links []string
}

var pictures = []picture{
	{name: "sources", links: []string{"Casa Almorenga", "Settings", "Sources"}},
	{name: "checklist", links: []string{"Casa Almorenga", "Settings", "Checklist"}},
	{name: "taxes", links: []string{"Saltgrass Key Resort", "Settings", "Taxes and fees"}},
	{name: "queue", links: []string{"Casa Almorenga"}},
	{name: "calendar", links: []string{"Casa Almorenga", "Calendar"}},
	{name: "case", links: []string{"Casa Almorenga", "Booking.com"}},
	{name: "evidence", links: []string{"Casa Almorenga", "Booking.com", "Evidence sheet"}},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", err)
		os.Exit(1)
	}
}

func run() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}

	ctx, stopDemo := context.WithTimeout(context.Background(), timeout)
	demoEnded := make(chan error, 1)
	go func() {
		demoEnded <- demo.Run(ctx, listener, "demo", io.Discard)
		stopDemo()
	}()

	// The first request waits until the demo has played its past.
	err = drawAll(ctx, "http://"+listener.Addr().String())
	stopDemo()
	return errors.Join(err, <-demoEnded)
}

func drawAll(ctx context.Context, overview string) error {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.StartTimeout(time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, endChromium := chromedp.NewExecAllocator(ctx, options...)
	defer endChromium()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()

	for _, p := range pictures {
		if err := p.draw(ctx, overview); err != nil {
			return fmt.Errorf("drawing %s: %w", p.name, err)
		}
	}
	return nil
}

func (p picture) draw(ctx context.Context, overview string) error {
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, height), chromedp.Navigate(overview)); err != nil {
		return err
	}
	for _, words := range p.links {
		if err := follow(ctx, words); err != nil {
			return fmt.Errorf("following %q: %w", words, err)
		}
	}

	image, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, p.name+".png"), image, 0o644)
}

func follow(ctx context.Context, words string) error {
	script := fmt.Sprintf(`[...document.links].find(a => a.textContent.trim().startsWith(%q)).href`, words)

	address, err := chromedp.Run(ctx, chromedp.Evaluate[string](script))
	if err != nil {
		return err
	}
	return chromedp.Do(ctx, chromedp.Navigate(address))
}
