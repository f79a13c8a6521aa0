package browsertest

import (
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
	b.SavePicture(filepath.Join(folder, name+".png"))
}

// SavePicture writes the whole page to a PNG file.
func (b *Browser) SavePicture(path string) {
	b.t.Helper()
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err != nil {
		b.t.Fatal(err)
	}
	if err := os.WriteFile(path, picture, 0o644); err != nil {
		b.t.Fatal(err)
	}
}

// seriousFaults runs only those of axe's usual rules that can find one.
const seriousFaults = `(async () => {
	const lesser = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
	const rules = Object.fromEntries(lesser.map(rule => [rule.id, {enabled: false}]));
	const result = await axe.run({resultTypes: ["violations"], preload: false, rules});
	return result.violations.map(v => v.help + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary);
})()`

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

		for _, fault := range Eval[[]string](b, seriousFaults) {
			b.t.Errorf("%s at %d px: %s", name, width, fault)
		}
		if Eval[bool](b, `document.documentElement.scrollWidth > innerWidth`) {
			b.t.Errorf("%s scrolls sideways at %d px", name, width)
		}
	}
}
