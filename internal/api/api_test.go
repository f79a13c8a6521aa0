package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestAPI(t *testing.T) {
	servertest.Run(t, hotelsAreListedChangedAndDeleted, settingsComeBackAsStored, exchangeRatesByDay, alertRuleDefaultsAndCopies, findingsArePagedFilteredAndSorted,
		tokenIsNeeded, rolesLimitCalls, memberNeverSeesOrChangesTheURL,
		refusalsNameTheirCause, badReadingRefusesTheWholeCheck, bodiesPastTheLimit, slowBodiesTimeOut, chunkedAndAnnouncedBodies, hostileTextStaysText)
}

// everyPage follows a list's cursors to its end. The path must have a query.
func everyPage[T any](a *servertest.Account, path string) (items []T) {
	for next := new(""); next != nil; {
		list := servertest.Call[store.List[T]](a, "GET", path+"&cursor="+*next, nil)
		items, next = append(items, list.Items...), list.Next
	}
	return items
}

func wantStatus(t *testing.T, a *servertest.Account, want int, method, path string, body any) {
	t.Helper()
	if status, reply := a.Do(method, path, body); status != want {
		t.Errorf("%s %s: got %d %.200s, want %d", method, path, status, reply, want)
	}
}

func hotelsAreListedChangedAndDeleted(t *testing.T, h *servertest.Hotel) {
	second, third := h.NewHotel("Second"), h.NewHotel("Third")
	h.OK("PATCH", h.Path, `{"name": "First", "currency": "czk", "timezone": null}`)
	third.Undercut(18000, 30)
	gone := third.Settled()[0]
	h.OK("DELETE", third.Path, nil)
	servertest.Equal(t, "hotels", everyPage[hotel.Hotel](h.Account, "/hotels?limit=1"), []hotel.Hotel{
		{ID: second.ID, Details: hotel.Details{Name: "Second", Currency: "EUR", Timezone: "Europe/Prague"}},
		{ID: h.ID, Details: hotel.Details{Name: "First", Currency: "CZK", Timezone: "Europe/Prague"}},
	})
	for _, path := range []string{third.Path, "/findings/" + gone.Finding.String(), "/deliveries/" + gone.ID.String()} {
		wantStatus(t, h.Account, http.StatusNotFound, "GET", path, nil)
	}
}

func settingsComeBackAsStored(t *testing.T, h *servertest.Hotel) {
	for path, body := range map[string]string{
		"/rooms":      `{"roomTypes":[{"name":"Double","rank":1}],"mappings":[{"channel":"booking","roomRef":"7\u0000","roomType":"Double"}]}`,
		"/rate-plans": `{"ratePlans":[{"name":"B&B","board":"breakfast"}],"mappings":[{"channel":"direct","ratePlanRef":"BB","ratePlan":"B&B"}]}`,
		"/taxes":      `{"rules":[{"channel":"booking","percent":12.5,"perGuestMinor":200}]}`,
	} {
		h.OK("PUT", h.Path+path, string(h.OK("GET", h.Path+path, nil)))
		h.OK("PUT", h.Path+path, body)
		servertest.Equal(t, path, string(h.OK("GET", h.Path+path, nil)), body)
	}
}

func exchangeRatesByDay(t *testing.T, h *servertest.Hotel) {
	for _, day := range []string{"01", "02", "03"} {
		h.OK("PUT", "/exchange-rates/2027-01-"+day, `{"rates": {"CZK": "24.25", "USD": "1.1"}}`)
	}
	h.OK("PUT", "/exchange-rates/2027-01-03", `{"rates": {"GBP": "0.85"}}`)
	h.OK("DELETE", "/exchange-rates/2027-01-02", nil)
	type dayRates struct {
		Date  string            `json:"date"`
		Rates map[string]string `json:"rates"`
	}
	servertest.Equal(t, "rates", fmt.Sprint(everyPage[dayRates](h.Account, "/exchange-rates?limit=1")), "[{2027-01-03 map[GBP:0.85]} {2027-01-01 map[CZK:24.25 USD:1.1]}]")
	wantStatus(t, h.Account, http.StatusOK, "GET", "/exchange-rates/2027-01-01", nil)
	wantStatus(t, h.Account, http.StatusNotFound, "GET", "/exchange-rates/2027-01-02", nil)
	wantStatus(t, h.Server.NewAccount(), http.StatusNotFound, "GET", "/exchange-rates/2027-01-01", nil)
}

func ruleOf(a *servertest.Account, h *servertest.Hotel) hotel.AlertRule {
	return servertest.Call[hotel.AlertRule](a, "GET", h.Path+"/alert-rule", nil)
}

func alertRuleDefaultsAndCopies(t *testing.T, h *servertest.Hotel) {
	other, stranger := h.NewHotel("Other"), h.Server.NewAccount().NewHotel("Stranger")
	h.OK("PUT", h.Path+"/alert-rule", `{"enabled": true, "sellers": ["Expedia.de", "expedia"], "minTrust": null, "webhookUrl": " https://hooks.example/a "}`)
	want := hotel.AlertRule{Rule: hotel.Rule{Enabled: true, PayloadVersion: hotel.Version3}, WebhookURL: "https://hooks.example/a"}
	want.Sellers, want.MinTrust = []parity.Channel{"expedia"}, parity.Confirmed
	servertest.Equal(t, "rule", ruleOf(h.Account, h), want)
	servertest.Equal(t, "the audit log", everyPage[account.AuditEntry](h.Account, "/audit-log?")[0].Detail,
		"Hotel Aurora: alerting on; sellers: expedia; cheaper by at least "+money.EUR.Format(0)+" and 0%; least trust: confirmed; payload version 3")

	wantStatus(t, h.Account, http.StatusNotFound, "POST", h.Path+"/alert-rule/copy", api.RuleCopy{Hotels: []ident.ID{other.ID, stranger.ID}})
	servertest.Equal(t, "after a refused copy", ruleOf(h.Account, other).MinDelta, other.Rule.MinDelta)
	h.OK("POST", h.Path+"/alert-rule/copy", api.RuleCopy{Hotels: []ident.ID{other.ID}})
	servertest.Equal(t, "copy", ruleOf(h.Account, other), hotel.AlertRule{Rule: want.Rule, WebhookURL: other.Rule.WebhookURL})
	h.OK("POST", h.Path+"/alert-rule/copy", api.RuleCopy{Hotels: []ident.ID{other.ID}, WithURL: true})
	servertest.Equal(t, "copy with the URL", ruleOf(h.Account, other), want)
}

func findingsArePagedFilteredAndSorted(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 3)
	h.Undercut(15000, 5)
	h.Check(h.Reading(parity.Direct, parity.Google, 4, 20000), h.Reading("agoda", parity.Google, 4, 19000))
	h.Undercut(18000, 2)
	h.Undercut(17000, 6)
	h.Undercut(20000, 6)
	for query, want := range map[string]string{
		"": "62453", "sort=night": "23456", "sort=gap": "56234", "status=open": "2453", "status=fixed": "6", "trust=seen_once": "4",
		"ota=Booking.com&status=open&sort=gap": "523", "ota=nobody": "", "caseId=" + h.Findings()[1].Case.String(): "23",
		"from=" + (h.Today + 3).String() + "&to=" + (h.Today + 5).String(): "453",
	} {
		var nights strings.Builder
		for _, f := range everyPage[api.Finding](h.Account, h.Path+"/findings?limit=2&"+query) {
			fmt.Fprint(&nights, int(f.Date-h.Today))
		}
		servertest.Equal(t, query, nights.String(), want)
	}
	servertest.Equal(t, "deliveries", len(everyPage[alert.Delivery](h.Account, h.Path+"/deliveries?limit=3")), 4)
	servertest.Equal(t, "an empty list", string(h.OK("GET", h.Path+"/findings?status=lapsed", nil)), `{"items":[],"next":null}`)
}
