package api_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestARoleDecidesWhatATokenMayDo(t *testing.T) {
	servertest.Run(t, onlyAValidBearerTokenGetsIn, onlyAnAdministratorChangesWhereEventsGo,
		aMemberNeverSeesOrChangesTheURL)
}

func onlyAValidBearerTokenGetsIn(t *testing.T, h *servertest.Hotel) {
	get := func(authorization string) wireReply {
		return exchange(t, h.Server.URL,
			"GET /api/v1/hotels HTTP/1.1\r\nHost: test\r\nAuthorization: "+authorization+"\r\n\r\n")
	}

	servertest.Equal(t, "in another case", get("bearer  "+h.Token).status, http.StatusOK)

	for _, wrong := range []string{"", "Bearer", "Bearer " + h.Token + "x", "Basic " + h.Token, h.Token} {
		reply := get(wrong)
		if reply.problem(t).Status != http.StatusUnauthorized || reply.header.Get("WWW-Authenticate") != "Bearer" {
			t.Errorf("%q: got %+v", wrong, reply)
		}
	}
}

func onlyAnAdministratorChangesWhereEventsGo(_ *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 30)
	delivery := "/deliveries/" + h.Settled()[0].ID.String()
	member := h.As(account.Member)

	// In an order in which each can succeed.
	calls := []struct{ method, path, body string }{
		{method: "POST", path: delivery + "/retry"},
		{method: "POST", path: h.Path + "/deliveries/retry", body: `{"since": "2027-01-01T00:00:00Z"}`},
		{method: "POST", path: h.Path + "/test-event"},
		{method: "POST", path: h.Path + "/alert-rule/copy", body: `{"hotelIds": [], "withWebhookUrl": true}`},
		{
			method: "PUT",
			path:   h.Path + "/alert-rule",
			body:   `{"enabled": false, "webhookUrl": "https://hooks.example/"}`,
		},
		{method: "DELETE", path: h.Path},
		{method: "POST", path: "/signing-key"},
		{method: "DELETE", path: "/signing-key"},
	}
	for _, call := range calls {
		member.WantStatus(http.StatusForbidden, call.method, call.path, call.body)
		h.OK(call.method, call.path, call.body)
	}
}

func aMemberNeverSeesOrChangesTheURL(t *testing.T, h *servertest.Hotel) {
	member := h.As(account.Member)
	rule := ruleOf(member, h)
	servertest.Equal(t, "the member's view", rule.WebhookURL, h.Server.Receiver.URL+"/…")

	rule.MinDelta = 900
	member.OK("PUT", h.Path+"/alert-rule", rule)

	// Even the right URL is refused, so that guessing tells nothing.
	for _, url := range []string{"", "https://hooks.example/", h.Rule.WebhookURL} {
		rule.WebhookURL = url
		member.WantStatus(http.StatusForbidden, "PUT", h.Path+"/alert-rule", rule)
	}

	if stored := ruleOf(h.Account, h); stored.MinDelta != 900 || stored.WebhookURL != h.Rule.WebhookURL {
		t.Errorf("the rule is %+v", stored)
	}
}
