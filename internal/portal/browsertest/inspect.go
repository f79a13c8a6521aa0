package browsertest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"

	"github.com/stayparity/stayparity/internal/store/storetest"
)

// The widths that pages are made for.
const (
	Desktop = 1360
	Phone   = 390
)

// Resize sets the window's width.
func (b *Browser) Resize(width int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, 800))
}

// SetDark switches between the dark and the light colours.
func (b *Browser) SetDark(dark bool) {
	b.t.Helper()
	Eval[string](b, fmt.Sprintf(`document.documentElement.style.colorScheme = %t ? "dark" : "light"`, dark))
}

// Screenshot saves the whole page as NAME.png in the folder that STAYPARITY_TEST_SCREENSHOTS names, if it does.
func (b *Browser) Screenshot(name string) {
	b.t.Helper()
	folder := os.Getenv("STAYPARITY_TEST_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err := cmp.Or(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644)); err != nil {
		b.t.Fatal(err)
	}
}

// seriousFaults runs only those of axe's usual rules that can find one.
const seriousFaults = `axe.run({resultTypes: ["violations"], preload: false,
	rules: Object.fromEntries(axe._audit.rules.filter(r => ["minor", "moderate"].includes(r.impact)).map(r => [r.id, {enabled: false}])),
}).then(result => result.violations.map(v => v.help + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary))`

// Inspect fails the test if the page has a serious fault of accessibility at desktop width in light colours
// or on a phone in dark ones, or if it scrolls sideways.
func (b *Browser) Inspect(name string) {
	b.t.Helper()
	// Tests run in the portal's folder.
	axe, err := os.ReadFile(filepath.Join("browsertest", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		storetest.SkipOrFail(b.t, "axe-core is not installed: run npm ci in internal/portal/browsertest")
	}
	Eval[bool](b, string(axe)+";true")
	for _, width := range []int64{Phone, Desktop} {
		b.Resize(width)
		b.SetDark(width == Phone)
		b.Screenshot(fmt.Sprintf("%s-%d", name, width))
		for _, finding := range Eval[[]string](b, seriousFaults) {
			b.t.Errorf("%s at %d px: %s", name, width, finding)
		}
		if Eval[bool](b, `document.documentElement.scrollWidth > innerWidth`) {
			b.t.Errorf("%s scrolls sideways at %d px", name, width)
		}
	}
}
