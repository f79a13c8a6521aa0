package portal_test

import (
	"net/http"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestThePagesOfAlertsSayWhatIsTrue(t *testing.T) {
	servertest.Run(t,
		aNewHotelIsLedToADestination,
		anEmailDestinationSaysAtOnceThatThereIsNoMailServer,
		theAlertRuleKeepsWhatWasTyped,
		anUnknownSellerIsQuestioned,
		aKorunaHotelSetsItsThresholdInKorunaAndSeesWhatWaitsForARate,
		aNewKeyOffersToSendWhatFailedWithoutOne,
		aFailureShowsItsLastAnswerAndTheCount,
		retryOfAClosedFindingSaysThatNothingWasSent,
	)
}

func aNewHotelIsLedToADestination(t *testing.T, h *servertest.Hotel) {
	h.OK("DELETE", h.Path, nil)
	details := hotel.Details{Name: "Villa Marisol", Currency: "EUR", Timezone: "Europe/Madrid"}
	withoutRule := servertest.Call[hotel.Hotel](h.Account, "POST", "/hotels", details)
	c, alerts := visitorOf(t, h), "/hotels/"+withoutRule.ID.String()+"/settings/alerts"

	c.get(alerts).shows(t, "main .primary", "Add a destination")
	c.get(alerts).shows(t, ".card", "Add a destination", "E-mail digest", "Set up alerts")
	c.get("/").shows(t, ".steps li:last-child", "Set up alerts")

	h.OK("POST", "/destinations", map[string]string{"name": "Sales", "kind": "slack", "url": h.Server.Receiver.URL})

	c.get(alerts).lacks(t, "main .primary", "Set up alerts")
	c.get("/").shows(t, ".steps li:last-child", "Done")
}

func anEmailDestinationSaysAtOnceThatThereIsNoMailServer(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	c.get("/settings/destinations/new?kind=email").shows(t, ".note", "cannot send e-mail")
	c.get("/settings/destinations/new?kind=slack").lacks(t, "main", "cannot send e-mail")
}

func theAlertRuleKeepsWhatWasTyped(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)

	saved := c.submit(h.Path+"/settings/alerts/rule",
		"enabled", "on", "minDeltaMinor", "7,5", "minDeltaPct", "2.5", "minTrust", "seen_twice",
		"sellers", "booking", "otherSellers", "Expedia.de; Trip.com, ", "payloadVersion", "1")

	saved.want(t, http.StatusOK,
		"€7.50 and at least 2.5%", "Booking.com, Expedia, Trip.com", "Also seen twice", "No webhook URL is set")
	c.get("/settings/audit").shows(t, ".audit", "Alert rule changed", "Hotel Aurora", "€7.50")
}

func anUnknownSellerIsQuestioned(t *testing.T, h *servertest.Hotel) {
	c, form := visitorOf(t, h), h.Path+"/settings/alerts/rule"

	for _, typed := range []string{"Bookng.com", "Booking.com Expedia"} {
		c.post(form, "otherSellers", typed).want(t, http.StatusUnprocessableEntity, "is no seller", "watch it anyway")
	}
	c.submit(form, "otherSellers", "Ferienprofi", "watchUnknown", "on").want(t, http.StatusOK, "Ferienprofi")
}

func aKorunaHotelSetsItsThresholdInKorunaAndSeesWhatWaitsForARate(t *testing.T, h *servertest.Hotel) {
	h.OK("PATCH", h.Path, `{"currency": "CZK"}`)
	c, form := visitorOf(t, h), h.Path+"/settings/alerts/rule"

	c.post(form, "minDeltaMinor", "-5").want(t, http.StatusUnprocessableEntity, "Must be CZK")
	saved := c.submit(form, "enabled", "on", "minDeltaMinor", "150", "webhookUrl", h.Rule.WebhookURL)
	saved.shows(t, ".facts", "CZK", "150.00")
	saved.lacks(t, "main", "€")

	readings := h.Pair("booking", 30, 500000, 450000)
	readings[0].Currency, readings[1].Currency = "CZK", "CZK"
	h.Check(readings...)
	c.get(h.Path+"/settings/alerts").want(t, http.StatusOK, "Waiting for an exchange rate", "1 event will go out")
	c.get("/findings/"+h.Findings()[0].ID.String()).want(t, http.StatusOK, "Its event waits for an")
	c.get("/settings/exchange-rates").want(t, http.StatusOK)
}

func aNewKeyOffersToSendWhatFailedWithoutOne(t *testing.T, h *servertest.Hotel) {
	h.OK("DELETE", "/signing-key", nil)
	h.Undercut(18000, 30)
	h.Settled()
	c := visitorOf(t, h)

	c.post(h.Path+"/settings/alerts/test").want(t, http.StatusUnprocessableEntity, "Nothing was sent", "no signing key")
	c.submit("/settings/webhooks").want(t, http.StatusOK, "1 event failed for lack of a key", "Send what failed")
	c.submit("/settings/webhooks/send").want(t, http.StatusOK, "Queued 1 event again.")

	h.Settled()
	c.get(h.Path+"/settings/alerts").want(t, http.StatusOK, "Delivered").lacks(t, "main", "No signing key")
}

func aFailureShowsItsLastAnswerAndTheCount(t *testing.T, h *servertest.Hotel) {
	c, page := visitorOf(t, h), h.Path+"/settings/alerts"
	undercutAnswered := func(status int, nights ...int) {
		h.Server.Receiver.Answer(h.Hook, servertest.Status(status))
		h.Undercut(18000, nights...)
		servertest.Eventually(t, "it is answered", func() bool { return len(h.Deliveries()[0].Log) > 0 })
	}

	undercutAnswered(http.StatusMovedPermanently, 1)
	c.get(page).want(t, http.StatusOK, "301 Moved Permanently", "give the final URL").
		lacks(t, "main", "Newest of")

	undercutAnswered(http.StatusBadRequest, 2, 3, 4)
	h.Settled()
	c.get(page).want(t, http.StatusOK, "400 Bad Request", "4 failures", "/settings/deliveries?status=failed")

	undercutAnswered(http.StatusBadGateway, 5)
	c.get(page).want(t, http.StatusOK, "502 Bad Gateway")
	h.OK("DELETE", h.Path, nil)
}

func retryOfAClosedFindingSaysThatNothingWasSent(t *testing.T, h *servertest.Hotel) {
	h.Server.Receiver.Answer(h.Hook, servertest.Status(http.StatusGone))
	h.Undercut(18000, 30)
	failed := h.Settled()[0]
	h.Undercut(20000, 30)

	visitorOf(t, h).submit("/settings/failures/"+failed.ID.String()+"/retry").
		want(t, http.StatusOK, "Nothing was sent: the undercut that it reports is no longer open.")
}

func TestAFreshServerLeadsToAVerifiedWebhook(t *testing.T) {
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
	b.Click("Webhooks")
	if strings.Contains(b.Text("body"), key) {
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
