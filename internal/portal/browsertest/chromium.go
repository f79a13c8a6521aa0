// Package browsertest drives the portal in Chromium as a user does: by the words on the page.
package browsertest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/stayparity/stayparity/internal/store/storetest"
)

// These deadlines only end a test that has failed.
const (
	startTimeout = time.Minute
	testTimeout  = 5 * time.Minute
)

// Without these, each window would draw an address bar of its own, and each page would get a new frame.
const slowFeatures = "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,RenderDocument,BackForwardCache"

// stopChromium does nothing until Chromium has been started.
var stopChromium = func() {}

// chromium is started once, since a start costs more than most tests do.
var chromium = sync.OnceValues(func() (context.Context, error) {
	// The headless shell draws the same pages a quarter faster.
	path, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		path, err = exec.LookPath("chromium")
	}
	if err != nil {
		return nil, err
	}

	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.StartTimeout(startTimeout),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", slowFeatures),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, endProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)

	stopChromium = func() {
		closeTab()
		endProcess()
	}
	return ctx, chromedp.Do(ctx)
})

// Stop ends Chromium. TestMain calls it after the tests.
func Stop() { stopChromium() }

// Start opens a window until the test ends. Whatever a page's console reports of a script or of the content
// security policy fails the test.
func Start(t testing.TB) *Browser {
	t.Helper()
	ctx, err := chromium()
	if errors.Is(err, exec.ErrNotFound) {
		storetest.SkipOrFail(t, "chromium is not installed")
	}
	if err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	t.Cleanup(cancel)
	ctx, closeWindow := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())

	b := &Browser{t: t, ctx: ctx}
	b.Resize(Desktop)

	console := chromedp.Console(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for message, err := range console {
			if err == nil && isFault(message) {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	t.Cleanup(func() {
		closeWindow()
		watching.Wait()
	})
	return b
}

func isFault(message chromedp.ConsoleMessage) bool {
	// A refused form is logged as a resource that failed to load.
	if strings.HasPrefix(message.Text, "Failed to load resource") {
		return false
	}
	return message.Type == chromedp.ConsoleError || message.IsException()
}
