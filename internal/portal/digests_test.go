package portal_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAUserAddsADigestAndPreviewsIt(t *testing.T) {
	t.Parallel()
	post, b := mailtest.Start(t), browsertest.Start(t)
	s := servertest.Start(t, storetest.SQLite(t), func(c *server.Config) { c.SMTPURL = post.URL })
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.Undercut(17000, 3, 4, 5)

	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Settings")
	b.Click("Add")
	b.Fill("E-mail", "revenue@hotel.example")
	b.Fill("How often", "weekly")
	b.Fill("Day of the week", "tuesday")
	b.Fill("Hour", "8")
	b.Inspect("digest-add")
	b.Click("Save digest")
	b.See("Digest, Tuesdays at 08:00")
	b.Inspect("digest-listed")

	b.Click("Send test")
	if mail := post.Next(t); !strings.Contains(mail.Text, "Booking.com") {
		t.Errorf("the test digest says:\n%s", mail.Text)
	}

	b.Click("Change")
	b.Fill("How often", "daily")
	b.Click("Save digest")
	b.See("Digest, daily at 08:00")

	b.Click("Preview")
	const framed = `document.querySelector("iframe").contentDocument`
	servertest.Eventually(t, "the frame shows the mail with its styles", func() bool {
		return browsertest.Eval[bool](b, `!!`+framed+`.body?.innerText.includes("Booking.com") &&
			getComputedStyle(`+framed+`.body).margin === "0px"`)
	})
	b.Screenshot("digest-preview")

	b.Click("Alerts")
	b.Toggle("Remove")
	b.Click("Remove recipient")
	b.See("Nobody gets one yet.")

	h.NewHotel("Villa Marisol").Undercut(18000, 3)
	b.Click("Group digests")
	b.Click("Add recipient")
	b.Fill("E-mail", "head@hotel.example")
	b.Fill("How often", "monthly")
	b.Inspect("digest-group-add")
	b.Click("Save digest")
	b.See("All hotels · Monthly report, on the 1st at 07:00 in Europe/Prague")
	b.Inspect("digest-groups")
	b.Click("Preview")
	b.See("2 hotels in ")
	b.Screenshot("digest-report")
}

func TestTheFormsOfAlertsWorkWithoutScripts(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	h := s.NewAccount().NewHotel("Hotel Aurora")
	sister, foreign := h.NewHotel("Villa Marisol"), s.NewAccount().NewHotel("Another's")
	admin := signedIn(t, s, invite(t, h.Account, account.Admin).ID)
	member := signedIn(t, s, invite(t, h.Account, account.Member).ID)
	alerts := h.Path + "/settings/alerts"
	ruleOf := func(h *servertest.Hotel) hotel.AlertRule {
		return servertest.Call[hotel.AlertRule](h.Account, "GET", h.Path+"/alert-rule", nil)
	}

	member.get(alerts+"/recipient").want(t, http.StatusOK, "--smtp-url")
	member.post(alerts+"/recipient", "email", "eva@hotel.example", "frequency", "daily").
		want(t, http.StatusUnprocessableEntity, "cannot send e-mail")
	member.get(alerts+"/digest/letter").want(t, http.StatusOK, `<base target="_top">`, "Hotel Aurora")

	h.SetRule(func(rule *hotel.AlertRule) { rule.SendClosed, rule.MaxNightsAhead = true, 30 })
	admin.post(alerts+"/webhook", "webhookUrl", "ftp://hotel.example").
		want(t, http.StatusUnprocessableEntity, "Check “Webhook URL”")
	admin.submit(alerts+"/webhook", "webhookUrl", s.Receiver.URL+"/new").
		want(t, http.StatusOK, "/new", "and when it closes", "At most 30")

	member.post(alerts+"/copy").want(t, http.StatusUnprocessableEntity, "at least one hotel", "Villa Marisol")
	member.post(alerts+"/copy", "hotels", foreign.ID.String()).want(t, http.StatusNotFound)
	member.post(alerts+"/copy", "hotels", sister.ID.String(), "withUrl", "on").want(t, http.StatusForbidden)
	member.submit(alerts+"/copy", "hotels", sister.ID.String()).want(t, http.StatusOK, "copied to 1 hotel")
	if rule := ruleOf(sister); rule.MaxNightsAhead != 30 || rule.WebhookURL != sister.Rule.WebhookURL {
		t.Errorf("the copy is %+v", rule)
	}
	admin.submit(alerts+"/copy", "hotels", sister.ID.String(), "withUrl", "on")
	servertest.Equal(t, "the copied URL", ruleOf(sister).WebhookURL, s.Receiver.URL+"/new")
}

func TestAGroupDigestWhoseOnlyHotelIsDeletedSaysWhyItIsPaused(t *testing.T) {
	t.Parallel()
	post := mailtest.Start(t)
	s := servertest.Start(t, storetest.SQLite(t), func(c *server.Config) { c.SMTPURL = post.URL })
	h := s.NewAccount().NewHotel("Hotel Aurora")
	sold := h.NewHotel("Villa Marisol")
	h.OK("POST", "/recipients", `{"email": "head@hotel.example", "frequency": "daily", "hour": 7,
		"timezone": "UTC", "hotelIds": ["`+sold.ID.String()+`"]}`)

	h.OK("DELETE", sold.Path, nil)
	visitorOf(t, h).get("/settings/digests").shows(t, "main", "Paused", "while it follows no hotel")
}
