package browsertest

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Browser is one tab of a browser with no cookies yet.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

func (b *Browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// Eval runs JavaScript on the page, and waits for its result.
func Eval[T any](b *Browser, script string) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// Open goes to a URL.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
}

// find is the first visible element that a selector matches and whose own words are these. then is JavaScript
// that goes on from the element.
func (b *Browser) find(selector, words, then string) chromedp.JSPath {
	b.t.Helper()
	path := fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.checkVisibility() &&
		(e.ariaLabel ?? e.innerText).trim().split("\n")[0] === %q)%s`, selector, words, then)

	if !Eval[bool](b, "!!"+path) {
		b.t.Fatalf("there is no %q on the page:\n%s", words, b.Text("body"))
	}
	return chromedp.JSPath(path)
}

// Click presses a link or a button, and waits for the page that it leads to.
func (b *Browser) Click(words string) {
	b.t.Helper()
	// A card that shows work under way must not be drawn again between finding its link and pressing it.
	Eval[bool](b, `document.querySelectorAll("[data-refresh]").forEach(e => delete e.dataset.refresh) ?? true`)

	if _, err := chromedp.RunResponse(b.ctx, chromedp.Click(b.find("a, button", words, ""))); err != nil {
		b.t.Fatalf("clicking %q: %v", words, err)
	}
}

// Toggle presses a checkbox, a radio button or a disclosure.
func (b *Browser) Toggle(words string) {
	b.t.Helper()
	b.do(chromedp.Click(b.find("summary, label, input[aria-label]", words, "")))
}

// Fill replaces the value of the field with a label.
func (b *Browser) Fill(label, value string) {
	b.t.Helper()
	Eval[string](b, fmt.Sprintf("(%s).value = %q", b.find("label", label, "?.control"), value))
}

// Type presses keys in the field with a label, so that the page's scripts hear of them.
func (b *Browser) Type(label, keys string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(b.find("label", label, "?.control"), keys))
}

// Attach chooses files in the field with a label.
func (b *Browser) Attach(label string, paths ...string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(b.find("label", label, "?.control"), paths))
}

// Text is what the first element that a selector matches shows.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return Eval[string](b, fmt.Sprintf(`document.querySelector(%q)?.innerText ?? ""`, selector))
}

// See waits until the page shows some words.
func (b *Browser) See(words string) {
	b.t.Helper()
	const patience = 30 * time.Second

	// chromedp.Poll would not do: just after a navigation, it may still ask the page before.
	for start := time.Now(); !strings.Contains(b.Text("body"), words); time.Sleep(25 * time.Millisecond) {
		if time.Since(start) > patience {
			b.t.Fatalf("the page never showed %q:\n%s", words, b.Text("body"))
		}
	}
}
