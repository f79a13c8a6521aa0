package portal_test

import (
	"net/http"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestThePageOfAlerts(t *testing.T) {
	servertest.Run(t,
		theAlertRuleKeepsWhatWasTyped,
	)
}

func theAlertRuleKeepsWhatWasTyped(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	c.submit(h.Path+"/settings/alerts/rule", "enabled", "on", "minDeltaMinor", "7,5", "minDeltaPct", "2.5", "minTrust", "seen_twice",
		"sellers", "booking", "otherSellers", "Expedia.de; Trip.com, ", "payloadVersion", "1").
		want(t, http.StatusOK, "€7.50 and at least 2.5%", "Booking.com, Expedia, Trip.com", "Also seen twice", "No webhook URL is set")
	c.get("/settings/audit").shows(t, ".audit", "Alert rule changed", "Hotel Aurora", "€7.50")
}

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
