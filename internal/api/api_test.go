package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestWhatIsPutInComesBackOut(t *testing.T) {
	servertest.Run(t,
		hotelsAreListedChangedAndDeleted,
		settingsComeBackAsStored,
		exchangeRatesAreKeptByDay,
		anAlertRuleGetsDefaultsAndCanBeCopied,
		findingsArePagedFilteredAndSorted,
		hostileTextStaysText,
	)
}

// everyPage follows a list's cursors to its end. The path must have a query.
func everyPage[T any](a *servertest.Account, path string) (items []T) {
	for next := new(""); next != nil; {
		list := servertest.Call[store.List[T]](a, "GET", path+"&cursor="+*next, nil)
		items = append(items, list.Items...)
		next = list.Next
	}
	return items
}

func hotelsAreListedChangedAndDeleted(t *testing.T, h *servertest.Hotel) {
	second, third := h.NewHotel("Second"), h.NewHotel("Third")
	third.Undercut(18000, 30)
	gone := third.Settled()[0]

	h.OK("PATCH", h.Path, `{"name": "First", "currency": "czk", "timezone": null}`)
	h.OK("DELETE", third.Path, nil)

	servertest.Equal(t, "hotels", everyPage[hotel.Hotel](h.Account, "/hotels?limit=1"), []hotel.Hotel{
		{ID: second.ID, Details: hotel.Details{Name: "Second", Currency: "EUR", Timezone: "Europe/Prague"}},
		{ID: h.ID, Details: hotel.Details{Name: "First", Currency: "CZK", Timezone: "Europe/Prague"}},
	})
	for _, path := range []string{third.Path, "/findings/" + gone.Finding.String(), "/deliveries/" + gone.ID.String()} {
		h.WantStatus(http.StatusNotFound, "GET", path, nil)
	}
}

func settingsComeBackAsStored(t *testing.T, h *servertest.Hotel) {
	bodies := map[string]string{
		"/rooms": `{"roomTypes":[{"name":"Double","rank":1}],` +
			`"mappings":[{"channel":"booking","roomRef":"7\u0000","roomType":"Double"}]}`,
		"/rate-plans": `{"ratePlans":[{"name":"B&B","board":"breakfast"}],` +
			`"mappings":[{"channel":"direct","ratePlanRef":"BB","ratePlan":"B&B"}]}`,
		"/taxes": `{"rules":[{"channel":"booking","percent":12.5,"perGuestMinor":200}]}`,
	}
	for path, body := range bodies {
		unset := string(h.OK("GET", h.Path+path, nil))
		h.OK("PUT", h.Path+path, unset)

		h.OK("PUT", h.Path+path, body)
		servertest.Equal(t, path, string(h.OK("GET", h.Path+path, nil)), body)
	}
}

func exchangeRatesAreKeptByDay(t *testing.T, h *servertest.Hotel) {
	for _, day := range []string{"01", "02", "03"} {
		h.OK("PUT", "/exchange-rates/2027-01-"+day, `{"rates": {"CZK": "24.25", "USD": "1.1"}}`)
	}
	h.OK("PUT", "/exchange-rates/2027-01-03", `{"rates": {"GBP": "0.85"}}`)
	h.OK("DELETE", "/exchange-rates/2027-01-02", nil)

	type dayRates struct {
		Date  string            `json:"date"`
		Rates map[string]string `json:"rates"`
	}
	servertest.Equal(t, "rates", everyPage[dayRates](h.Account, "/exchange-rates?limit=1"), []dayRates{
		{Date: "2027-01-03", Rates: map[string]string{"GBP": "0.85"}},
		{Date: "2027-01-01", Rates: map[string]string{"CZK": "24.25", "USD": "1.1"}},
	})
	h.WantStatus(http.StatusOK, "GET", "/exchange-rates/2027-01-01", nil)
	h.WantStatus(http.StatusNotFound, "GET", "/exchange-rates/2027-01-02", nil)
	h.Server.NewAccount().WantStatus(http.StatusNotFound, "GET", "/exchange-rates/2027-01-01", nil)
}

func ruleOf(a *servertest.Account, h *servertest.Hotel) hotel.AlertRule {
	return servertest.Call[hotel.AlertRule](a, "GET", h.Path+"/alert-rule", nil)
}

func anAlertRuleGetsDefaultsAndCanBeCopied(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Other")
	foreign := h.Server.NewAccount().NewHotel("Foreign")
	copyPath := h.Path + "/alert-rule/copy"

	h.OK("PUT", h.Path+"/alert-rule", `{
		"enabled": true, "sellers": ["Expedia.de", "expedia"], "minTrust": null, "webhookUrl": " https://hooks.example/a "
	}`)
	want := hotel.AlertRule{WebhookURL: "https://hooks.example/a"}
	want.Enabled = true
	want.PayloadVersion = hotel.Version3
	want.Sellers = []parity.Channel{"expedia"}
	want.MinTrust = parity.Confirmed
	servertest.Equal(t, "the rule", ruleOf(h.Account, h), want)

	h.WantStatus(http.StatusNotFound, "POST", copyPath, api.RuleCopy{Hotels: []ident.ID{other.ID, foreign.ID}})
	servertest.Equal(t, "after a refused copy", ruleOf(h.Account, other).MinDelta, other.Rule.MinDelta)

	h.OK("POST", copyPath, api.RuleCopy{Hotels: []ident.ID{other.ID}})
	withOwnURL := hotel.AlertRule{Rule: want.Rule, WebhookURL: other.Rule.WebhookURL}
	servertest.Equal(t, "a copy", ruleOf(h.Account, other), withOwnURL)

	h.OK("POST", copyPath, api.RuleCopy{Hotels: []ident.ID{other.ID}, WithURL: true})
	servertest.Equal(t, "a copy with the URL", ruleOf(h.Account, other), want)
}

func findingsArePagedFilteredAndSorted(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 3)
	h.Undercut(15000, 5)
	h.Check(h.Reading(parity.Direct, parity.Google, 4, 20000), h.Reading("agoda", parity.Google, 4, 19000))
	h.Undercut(18000, 2)
	h.Undercut(17000, 6)
	h.Undercut(20000, 6)
	caseOfNight2 := "caseId=" + h.Findings()[1].Case.String()
	nights3To5 := fmt.Sprintf("from=%s&to=%s", h.Today+3, h.Today+5)

	nightsByQuery := map[string]string{
		"":                                     "62453",
		"sort=night":                           "23456",
		"sort=gap":                             "56234",
		"status=open":                          "2453",
		"status=fixed":                         "6",
		"trust=seen_once":                      "4",
		"ota=Booking.com&status=open&sort=gap": "523",
		"ota=nobody":                           "",
		caseOfNight2:                           "23",
		nights3To5:                             "453",
	}
	for query, want := range nightsByQuery {
		var nights strings.Builder
		for _, f := range everyPage[api.Finding](h.Account, h.Path+"/findings?limit=2&"+query) {
			fmt.Fprint(&nights, int(f.Date-h.Today))
		}
		servertest.Equal(t, query, nights.String(), want)
	}

	servertest.Equal(t, "deliveries", len(everyPage[alert.Delivery](h.Account, h.Path+"/deliveries?limit=3")), 4)
	empty := string(h.OK("GET", h.Path+"/findings?status=lapsed", nil))
	servertest.Equal(t, "an empty list", empty, `{"items":[],"next":null}`)
}

func hostileTextStaysText(t *testing.T, first *servertest.Hotel) {
	const text = `<script>alert("x")</script> '); DROP TABLE hotels; -- $1 $hotels %s \u0000 🏨`
	const label = text + "\x00\r\n"
	h := first.NewHotel(text)
	readings := h.Pair("booking", 30, 20000, 18000)
	readings[0].RoomLabel = label
	readings[1].RoomLabel = label
	h.Check(readings...)

	var event struct {
		Hotel    struct{ Name string }
		Evidence struct {
			Latest struct{ Seller struct{ RoomLabel string } }
		}
	}
	servertest.Must(t, json.Unmarshal(h.Requests(1)[0].Body, &event))
	servertest.Equal(t, "the hotel's name", event.Hotel.Name, text)
	servertest.Equal(t, "the room's label", event.Evidence.Latest.Seller.RoomLabel, label)

	dismiss := "/findings/" + h.Findings()[0].ID.String() + "/dismiss"
	h.WantStatus(http.StatusUnprocessableEntity, "POST", dismiss, api.CloseNote{Reason: "\x00"})
	h.WantStatus(http.StatusUnprocessableEntity, "POST", dismiss, api.CloseNote{Reason: strings.Repeat("a", 2001)})
	dismissed := servertest.Call[api.Finding](h.Account, "POST", dismiss, api.CloseNote{Reason: text})
	servertest.Equal(t, "the reason", dismissed.Reason, text)
}
