package portal_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestFromAFreshServerToAVerifiedWebhook(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	link, err := s.Accounts.SetupLink(t.Context())
	must(t, err)
	b.Open(link)
	b.Inspect("fresh-setup")
	b.Fill("Hotel or group", "Aurora Hotels")
	b.Fill("E-mail", "eva@hotel.example")
	b.Fill("New password", password)
	b.Click("Create account")
	b.Inspect("fresh-overview")
	b.Click("Add hotel")
	b.Fill("Hotel name", "Hotel Aurora")
	b.Fill("Time zone", "Europe/Prague")
	b.Click("Save hotel")
	b.Click("Queue")
	b.See("No prices yet")
	b.Screenshot("fresh-queue")

	b.Click("Settings")
	b.Click("Set up alerts")
	b.Fill("Cheaper by at least", "5")
	b.Fill("Webhook URL", "http://hotel.example/hook")
	b.Click("Save rule")
	b.See("Nothing was saved. Check “Webhook URL”.")
	b.Inspect("fresh-refused")
	b.Fill("Webhook URL", s.Receiver.URL+"/hook/secret")
	b.Click("Save rule")
	b.See("€5.00")
	b.See("No signing key")
	b.Click("Go to Webhooks")
	b.Click("Create key")
	b.Inspect("fresh-key")
	key := b.Text(".copyable code")
	if b.Click("Webhooks"); strings.Contains(b.Text("body"), key) {
		t.Error("the key is shown twice")
	}

	s.Receiver.Answer("/hook/secret", servertest.Status(http.StatusUnauthorized))
	b.Click("Alerts")
	b.Click("Send test event")
	b.See("Rejected")
	s.Receiver.Answer("/hook/secret", servertest.Status(http.StatusNoContent))
	b.Click("Retry")
	b.See("Delivered")
	requests := s.Receiver.Wait("/hook/secret", 2)
	verifier, err := standardwebhooks.NewWebhook(key)
	must(t, err)
	must(t, verifier.Verify(requests[1].Body, requests[1].Header))
	if requests[0].Header.Get("webhook-id") != requests[1].Header.Get("webhook-id") {
		t.Error("Retry changed the id")
	}
	b.Click("Delivery log")
	b.See("1. HTTP 401")
	b.See("2. HTTP 204")

	b.Click("Team")
	b.Fill("E-mail", "jan@hotel.example")
	b.Click("Invite")
	invitation := b.Text(".copyable code")
	b.Click("Sign out")
	b.Open(invitation)
	b.Inspect("fresh-password")
	b.Fill("New password", password)
	b.Click("Save and sign in")
	b.Click("Settings")
	if page := b.Text("body"); strings.Contains(page, "/hook/secret") || strings.Contains(page, "Send test event") {
		t.Errorf("a member sees too much:\n%s", page)
	}
	b.Click("Webhooks")
	b.See("Only an administrator can replace it.")
	b.Click("Alerts")
	b.Click("Edit rule")
	b.Fill("Webhook URL", s.Receiver.URL+"/elsewhere") // as if the field were not read-only
	b.Click("Save rule")
	b.See("Only an administrator may change the webhook URL.")
}

func TestAMorningInTheQueue(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	for night := 1; night <= 3; night++ {
		h.Check(h.Reading(parity.Direct, parity.Google, night, 20000), h.Reading("booking", parity.Google, night, 17000))
	}
	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Settings")
	b.See("This rule will send nothing by itself")
	b.Click("Queue") // with only single sightings, it opens on them
	b.Click("Findings")
	b.Click((h.Today + 1).Time().Format("Mon 2 Jan"))
	b.Click("Confirm")
	path := filepath.Join(t.TempDir(), "booking.png")
	must(t, os.WriteFile(path, picture(t), 0o600))
	b.Fill("Room", "Double")
	b.Fill("Board", "breakfast")
	b.Fill("Cancellation", "free")
	b.Fill("Your price", "200")
	b.Fill("Seller’s price", "171,50")
	b.Attach("Screenshots", path)
	b.Click("Save prices")
	b.See("Confirmed as a rate disparity. The webhook is on its way.")
	if width := browsertest.Eval[int](b, `(async () => { const i = document.querySelector(".timeline img"); i.loading = "eager"; await i.decode(); return i.naturalWidth })()`); width != 16 {
		t.Errorf("the screenshot is %d px wide", width)
	}
	if body := string(h.Requests(1)[0].Body); !strings.Contains(body, `"otaPriceEurMinor":17150`) {
		t.Errorf("the event is %s", body)
	}

	b.Click("Queue")
	b.Click("Seen once")
	b.Click("Findings")
	b.Toggle("Select all")
	b.See("2 selected")
	b.Inspect("queue-selecting")
	b.Click("Dismiss")
	b.See("2 findings closed as dismissed.")
}

func TestWorkingACase(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.Undercut(18000, 1, 2, 3, 4)
	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Queue")
	b.Click("Booking.com")
	b.See("Probably a promotion")
	b.Click("Own it")
	b.Fill("Follow up on", h.Today.String())
	b.Fill("Test booking", "AB-123")
	b.Click("Save")
	b.Fill("New note", "Rang the account manager.")
	b.Click("Add note")
	b.See("Rang the account manager.")

	b.Click("Queue")
	b.Click("Mine")
	b.See("Due today")
	b.Click("Booking.com")
	b.Click("Evidence sheet")
	b.See("Our test booking has the reference AB-123.")
	browsertest.Eval[bool](b, `navigator.clipboard.writeText = async (text) => (window.copied = text); window.print = () => (window.printed = true); true`)
	if done := browsertest.Eval[string](b, `document.querySelectorAll(".draft button, [data-print]").forEach((b) => b.click()); printed && copied`); !strings.HasPrefix(done, "Dear Booking.com team,\n") {
		t.Errorf("the clipboard got %q", done)
	}

	b.Click("Case")
	b.Toggle("Dismiss until…")
	b.Fill("Last day", (h.Today + 14).String())
	b.Fill("Reason", "Agreed for the spring.")
	b.Inspect("case-dismissing")
	b.Click("Dismiss case")
	b.Click("Queue")
	b.Click("Dismissed")
	b.See("Dismissed until " + (h.Today + 14).Time().Format("2 Jan"))
	b.Click("Booking.com")
	b.Click("Resume")
	b.See("4 findings opened again")
}

// With STAYPARITY_TEST_SCREENSHOTS set to a folder, this also leaves a picture of every page there.
func TestEveryPageIsAccessible(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	a := s.NewAccount()
	h, f := busyHotel(t, a, "")
	a.NewHotel("Penzion U Řeky")
	stale := a.NewHotel("Villa Marisol")
	readings := stale.Pair("booking", 5, 14000, 14000)
	readings[0].ReadAt, readings[1].ReadAt = s.Now().Add(-100*time.Hour), s.Now().Add(-100*time.Hour)
	stale.Check(readings...)
	ids := wildcards(t, h, f)
	walks := map[string][]string{} // two, for two cores
	for _, route := range s.Portal.Routes() {
		if path, isPage := strings.CutPrefix(route.Pattern, "GET "); isPage && !strings.HasPrefix(path, "/screenshots/") {
			walk := "daily work"
			if strings.Contains(path, "/settings/") {
				walk = "settings"
			}
			walks[walk] = append(walks[walk], path)
		}
	}
	for walk, paths := range walks {
		t.Run(walk, func(t *testing.T) {
			t.Parallel()
			b := browsertest.Start(t)
			b.Open(signInLink(t, s, a.Actor.User))
			for _, path := range paths {
				b.Open(s.URL + ids.Replace(path))
				b.Inspect("page" + strings.NewReplacer("/", "-", "{", "", "}", "", "$", "").Replace(path))
			}
		})
	}
}
