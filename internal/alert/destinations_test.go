package alert_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestAdministratorsManageDestinations(t *testing.T) {
	servertest.Run(t,
		aDestinationsSecretsAreNeverShownAndKeptThroughChanges,
		aBadDestinationIsRefusedWithItsCause,
		aPausedDestinationCanBeTested,
		destinationsAreListedInPages,
		deletingADestinationCancelsWhatHasNotReachedIt,
		anAdministratorOfSomeHotelsCoversOnlyThose,
		aTestIsSeenOnlyByThoseWhoSeeItsDestination,
		aDestinationStaysManageableWhenOneOfItsHotelsIsDeleted,
	)
}

func aDestinationsSecretsAreNeverShownAndKeptThroughChanges(t *testing.T, h *servertest.Hotel) {
	path := useDestination(h, alert.Webhook, fields{"headerName": "X-Api-Key", "headerValue": "t0ken"})

	shown := servertest.Call[api.Destination](h.Account, "GET", path, nil)
	shown.Name = "Tickets"
	changed := h.OK("PUT", path, shown.DestinationDetails)
	h.OK("POST", path+"/test", nil)

	servertest.Equal(t, "header", h.Requests(1)[0].Header.Get("X-Api-Key"), "t0ken")
	all := string(changed) + string(h.OK("GET", "/destinations", nil)) + string(h.OK("GET", "/audit-log", nil))
	if strings.Contains(all, h.Hook) || strings.Contains(all, "t0ken") {
		t.Errorf("a secret is in %s", all)
	}

	// The stored header must not follow the URL to another host.
	shown.URL = "https://elsewhere.example/hook"
	h.WantStatus(http.StatusUnprocessableEntity, "PUT", path, shown.DestinationDetails)
}

func destinationsAreListedInPages(t *testing.T, h *servertest.Hotel) {
	for _, name := range []string{"first", "second", "third"} {
		h.OK("POST", "/destinations", fields{"name": name, "kind": "slack", "url": "https://hooks.example/" + name})
	}

	var pages [][]string
	for cursor := new(""); cursor != nil; {
		page := servertest.Call[store.List[api.Destination]](h.Account, "GET", "/destinations?limit=2&cursor="+*cursor, nil)
		pages = append(pages, store.MapList(page, func(d *api.Destination) string { return d.Name }).Items)
		cursor = page.Next
	}
	servertest.Equal(t, "the pages", pages, [][]string{{"third", "second"}, {"first"}})
}

func aBadDestinationIsRefusedWithItsCause(t *testing.T, h *servertest.Hotel) {
	const url = "https://hooks.example/a"
	for cause, body := range map[string]fields{
		"whole URL":        {"kind": "slack"},
		"https://":         {"kind": "teams", "url": "http://hooks.example/a"},
		"Workflow Builder": {"kind": "slack", "url": "https://hooks.slack.com/triggers/T1/2/3"},
		"switched off":     {"kind": "teams", "url": "https://hotel.webhook.office.com/webhookb2/1"},
		"a Slack dest":     {"kind": "webhook", "url": "https://hooks.slack.com/services/T1/B2/3"},
		"only for a web":   {"kind": "teams", "url": url, "headerValue": "x"},
		"sets itself":      {"kind": "webhook", "url": url, "headerName": "Webhook-Signature", "headerValue": "x"},
		"one line":         {"kind": "webhook", "url": url, "headerValue": "a\r\nX-Other: b"},
		"--smtp-url":       {"kind": "email", "email": "desk@hotel.example"},
		"CZK":              {"kind": "slack", "url": url, "minDeltaMinor": -5, "currency": "CZK"},
		"at least one":     {"kind": "slack", "url": url, "hotelIds": []string{}},
	} {
		body["name"] = "Revenue"
		status, reply := h.Do("POST", "/destinations", body)
		if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), cause) {
			t.Errorf("%v: %d %s", body, status, reply)
		}
	}
}

func aPausedDestinationCanBeTested(t *testing.T, h *servertest.Hotel) {
	path := useDestination(h, alert.Webhook, fields{"paused": true})

	queued := servertest.Call[alert.Delivery](h.Account, "POST", path+"/test", nil)

	body := bodyOf[payload.TestEvent](t, h.Requests(1)[0])
	servertest.Equal(t, "destination", body.Destination, payload.Subject{ID: queued.Destination, Name: "Revenue"})
	servertest.Equal(t, "its log", listed(h.Account, path+"/deliveries")[0].ID, queued.ID)
}

func deletingADestinationCancelsWhatHasNotReachedIt(t *testing.T, h *servertest.Hotel) {
	path := useDestination(h, alert.Webhook, nil)
	failOnce(t, h)

	h.OK("DELETE", path, nil)

	wantEnd(t, h, alert.Cancelled, "", 1)
	h.WantStatus(http.StatusNotFound, "GET", path, nil)
	servertest.Equal(t, "later events", h.Undercut(10000, 30, 31).Events, 0)
}

func anAdministratorOfSomeHotelsCoversOnlyThose(t *testing.T, own *servertest.Hotel) {
	other := own.NewHotel("Hotel Thames")
	limited := own.AsUserOf(account.Admin, account.Selection{Hotels: []ident.ID{own.ID}})
	body := fields{"name": "Revenue", "kind": "slack", "url": "https://hooks.example/a", "paused": true}

	added := servertest.Call[api.Destination](limited, "POST", "/destinations", body)
	servertest.Equal(t, "her all", added.Hotels, []ident.ID{own.ID})

	body["hotelIds"] = []ident.ID{other.ID}
	limited.WantStatus(http.StatusNotFound, "POST", "/destinations", body)
}

func aTestIsSeenOnlyByThoseWhoSeeItsDestination(t *testing.T, h *servertest.Hotel) {
	limited := h.AsUserOf(account.Admin, account.Selection{Hotels: []ident.ID{h.ID}})
	ofAll := useDestination(h, alert.Webhook, nil)
	hers := useDestination(h, alert.Webhook, fields{"hotelIds": []ident.ID{h.ID}})
	h.OK("DELETE", "/signing-key", nil)

	unseen := servertest.Call[alert.Delivery](h.Account, "POST", ofAll+"/test", nil)
	limited.OK("POST", hers+"/test", nil)
	servertest.Eventually(t, "both tests fail", func() bool { return len(listed(h.Account, "/deliveries")) == 2 })

	servertest.Equal(t, "her failures", len(listed(limited, "/deliveries")), 1)
	limited.WantStatus(http.StatusNotFound, "GET", "/deliveries/"+unseen.ID.String(), nil)
	retried := servertest.Call[alert.Retried](limited, "POST", "/deliveries/retry", fields{})
	servertest.Equal(t, "retried", retried.Retried, 1)
}

func aDestinationStaysManageableWhenOneOfItsHotelsIsDeleted(t *testing.T, h *servertest.Hotel) {
	sold := h.NewHotel("Hotel Thames")
	both := []ident.ID{h.ID, sold.ID}
	limited := h.AsUserOf(account.Admin, account.Selection{Hotels: both})
	path := useDestination(h, alert.Slack, fields{"hotelIds": both})

	h.OK("DELETE", sold.Path, nil)

	shown := servertest.Call[api.Destination](limited, "GET", path, nil)
	servertest.Equal(t, "its hotels", shown.Hotels, []ident.ID{h.ID})
	limited.OK("PUT", path, shown.DestinationDetails)
	wantWords(t, string(limited.OK("GET", "/destinations", nil)), shown.ID.String())
}
