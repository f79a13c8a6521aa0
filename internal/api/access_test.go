package api_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

type guardedCall struct {
	role         account.Role // the least that may make it
	method, path string
	body         any
}

// callsOn is every call about one hotel and its data, in an order in which each can succeed.
func callsOn(h *servertest.Hotel) []guardedCall {
	h.Undercut(18000, 30, 31)
	sent := h.Settled()
	finding, delivery := "/findings/"+sent[0].Finding.String(), "/deliveries/"+sent[0].ID.String()
	calls := []guardedCall{
		{account.Poster, "POST", h.Path + "/checks", `{"readings": []}`},
		{account.Member, "PATCH", h.Path, `{"name": "Renamed"}`},
		{account.Member, "PUT", h.Path + "/rooms", `{"roomTypes": []}`},
		{account.Member, "PUT", h.Path + "/rate-plans", `{"ratePlans": []}`},
		{account.Member, "PUT", h.Path + "/taxes", `{"rules": []}`},
		{account.Member, "POST", h.Path + "/alert-rule/copy", `{"hotelIds": []}`},
		{account.Member, "POST", finding + "/dismiss", `{"reason": "x"}`},
		{account.Member, "POST", "/findings/" + sent[1].Finding.String() + "/fix", nil},
		{account.Member, "POST", h.Path + "/findings/close", `{"ids": [], "status": "fixed"}`},
		{account.Member, "GET", finding, nil},
		{account.Member, "GET", delivery, nil},
	}
	for _, part := range []string{"", "/rooms", "/rate-plans", "/taxes", "/alert-rule", "/findings", "/deliveries"} {
		calls = append(calls, guardedCall{account.Member, "GET", h.Path + part, nil})
	}
	return append(calls, []guardedCall{
		{account.Admin, "POST", delivery + "/retry", nil},
		{account.Admin, "POST", h.Path + "/deliveries/retry", `{"since": "2027-01-01T00:00:00Z"}`},
		{account.Admin, "POST", h.Path + "/test-event", nil},
		{account.Admin, "POST", h.Path + "/alert-rule/copy", `{"hotelIds": [], "withWebhookUrl": true}`},
		{account.Admin, "PUT", h.Path + "/alert-rule", `{"enabled": false, "webhookUrl": "https://hooks.example/"}`},
		{account.Admin, "DELETE", h.Path, nil},
	}...)
}

var accountCalls = []guardedCall{
	{account.Member, "GET", "/hotels", nil},
	{account.Member, "POST", "/hotels", `{"name": "A", "currency": "EUR", "timezone": "UTC"}`},
	{account.Member, "PUT", "/exchange-rates/2027-01-01", `{"rates": {"CZK": "25"}}`},
	{account.Member, "GET", "/exchange-rates/2027-01-01", nil},
	{account.Member, "DELETE", "/exchange-rates/2027-01-01", nil},
	{account.Member, "GET", "/signing-key", nil},
	{account.Admin, "POST", "/signing-key", nil},
	{account.Admin, "DELETE", "/signing-key", nil},
}

func tokenIsNeeded(t *testing.T, h *servertest.Hotel) {
	for header, want := range map[string]int{
		"": 401, "Bearer": 401, "Bearer " + h.Token + "x": 401, "Basic " + h.Token: 401, h.Token: 401, "bearer  " + h.Token: 200,
	} {
		reply := exchange(t, h.Server.URL, "GET /api/v1/hotels HTTP/1.1\r\nHost: test\r\nAuthorization: "+header+"\r\n\r\n")
		if reply.status != want || want == 401 && (reply.header.Get("WWW-Authenticate") != "Bearer" || reply.problem(t).Detail == "") {
			t.Errorf("%q: got %+v", header, reply)
		}
	}
}

func rolesLimitCalls(t *testing.T, h *servertest.Hotel) {
	rising := []*servertest.Account{h.As(account.Poster), h.As(account.Member), h.Account}
	for _, c := range append(callsOn(h), accountCalls...) {
		for _, caller := range rising {
			if caller.Actor.Role == c.role {
				caller.OK(c.method, c.path, c.body)
				break
			}
			wantStatus(t, caller, http.StatusForbidden, c.method, c.path, c.body)
		}
	}
}

func memberNeverSeesOrChangesTheURL(t *testing.T, h *servertest.Hotel) {
	member := h.As(account.Member)
	rule := ruleOf(member, h)
	servertest.Equal(t, "the member's view", rule.WebhookURL, h.Server.Receiver.URL+"/…")
	rule.MinDelta = 900
	member.OK("PUT", h.Path+"/alert-rule", rule)
	// Even the right URL is refused, so that guessing tells nothing.
	for _, rule.WebhookURL = range []string{"", "https://hooks.example/", h.Rule.WebhookURL} {
		wantStatus(t, member, http.StatusForbidden, "PUT", h.Path+"/alert-rule", rule)
	}
	if stored := ruleOf(h.Account, h); stored.MinDelta != 900 || stored.WebhookURL != h.Rule.WebhookURL {
		t.Errorf("the rule is %+v", stored)
	}
}
