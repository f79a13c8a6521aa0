package api_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestWrongInputIsRefusedWithItsCause(t *testing.T) {
	servertest.Run(t, refusalsNameTheirCause, oneBadReadingRefusesTheWholeCheck)
}

func refusalsNameTheirCause(t *testing.T, h *servertest.Hotel) {
	rule := "PUT " + h.Path + "/alert-rule"
	check := "POST " + h.Path + "/checks"
	long := strings.Repeat("a", 9000)

	type refusal struct{ call, body, startOfDetail string }
	refusalsByStatus := map[int][]refusal{
		http.StatusBadRequest: {
			{"POST /hotels", ``, "request body is required"},
			{"POST /hotels", `{"name": `, "not valid JSON at byte"},
			{"POST /hotels", "{\"name\": \"\xff\"}", "not valid JSON at byte"},
			{check, `name,price`, "not valid JSON at byte"},
			{check, `{"readings": []} {}`, "not valid JSON at byte"},
		},
		http.StatusNotFound: {
			{"GET /nothing", ``, "no such call"},
			{"GET /hotels/%00", ``, "no such hotel"},
		},
		http.StatusUnprocessableEntity: {
			{"POST /hotels", `{"currency": "EUR", "timezone": "UTC"}`, "name: is required"},
			{"POST /hotels", `{"name": 1, "currency": "EUR", "timezone": "UTC"}`, "name: expected string"},
			{"POST /hotels", `{"name": "A\u0000", "currency": "EUR", "timezone": "UTC"}`,
				"name: must be one line"},
			{"POST /hotels", `{"name": "` + long + `", "currency": "EUR", "timezone": "UTC"}`,
				"name: expected length <= 200"},
			{"POST /hotels", `{"name": "A", "currency": "Kč", "timezone": "UTC"}`, `currency: "Kč" is not`},
			{rule, `{"enabled": true, "webhookURL": "https://hooks.example/"}`,
				"webhookURL: is not a known field"},
			{rule, `{"enabled": true, "` + long + `": 1}`,
				strings.Repeat("a", 200) + ": is not a known field"},
			{rule, `{"enabled": true, "webhookUrl": "https://a.internal/"}`,
				"webhookUrl: must name a public host"},
			{rule, `{"enabled": true, "sellers": ["booking", "?"]}`, `sellers[1]: "?" is not`},
			{rule, `{"enabled": true, "sellers": ["direct"]}`, "sellers: may name only sellers"},
			{rule, `{"enabled": true, "payloadVersion": 2}`, "payloadVersion: "},
			{rule, `{"enabled": true, "minDeltaEurMinor": -1}`, "minDeltaEurMinor: "},
			{rule, `{"enabled": true, "maxEventsPerMinute": -1}`, "maxEventsPerMinute: "},
			{"PUT " + h.Path + "/rooms", `{"roomTypes": [{"name": "A"}]}`, "roomTypes[0].rank: is required"},
			{"PUT /exchange-rates/2027-02-30", `{"rates": {}}`, `date: "2027-02-30" is not a date`},
			{"PUT /exchange-rates/2027-02-01", `{"rates": {"CZK": "0"}}`, "rates.CZK: "},
			{"GET /hotels?limit=1001", ``, "limit: "},
			{"GET /hotels?cursor=x", ``, "cursor: "},
			{"GET " + h.Path + "/findings?staus=open", ``, "staus: "},
			{"GET " + h.Path + "/findings?status=open'--", ``, "status: "},
			{"GET " + h.Path + "/findings?ota=%00%ff", ``, "ota: "},
			{check, `{"readings": null}`, "readings: must be a list"},
			{check, `{"readings": [{"occupancy": "2"}]}`, "readings[0].occupancy: must be a whole number"},
		},
	}

	for status, refusals := range refusalsByStatus {
		for _, want := range refusals {
			got := problemFor(t, h, want.call, want.body)
			if got.Status != status || !strings.HasPrefix(got.Detail, want.startOfDetail) {
				t.Errorf("%s %.80s: got %+v, want %d %q", want.call, want.body, got, status, want.startOfDetail)
			}

			field, _, _ := strings.Cut(want.startOfDetail, ": ")
			if status == http.StatusUnprocessableEntity && (len(got.Errors) != 1 || got.Errors[0].Location != field) {
				t.Errorf("%s %.80s: the fields at fault are %+v", want.call, want.body, got.Errors)
			}
		}
	}
	servertest.Equal(t, "the URL after all refusals", ruleOf(h.Account, h).WebhookURL, h.Rule.WebhookURL)
}

// checkOf is a check's body. Readings with no time get the clock's.
func checkOf(t *testing.T, h *servertest.Hotel, readings []parity.Reading) string {
	t.Helper()
	for i := range readings {
		readings[i].ReadAt = cmp.Or(readings[i].ReadAt, h.Server.Now())
	}

	text, err := json.Marshal(parity.Check{Readings: readings})
	servertest.Must(t, err)
	return string(text)
}

func oneBadReadingRefusesTheWholeCheck(t *testing.T, h *servertest.Hotel) {
	spoilers := map[string]func(*parity.Reading){
		"readAt":    func(r *parity.Reading) { r.ReadAt = h.Server.Now().Add(6 * time.Minute) },
		"link":      func(r *parity.Reading) { r.Link = "javascript:alert(1)" },
		"roomLabel": func(r *parity.Reading) { r.RoomLabel = strings.Repeat("a", 9000) },
	}
	for field, spoil := range spoilers {
		readings := append(h.Pair("booking", 30, 20000, 18000), h.Pair("booking", 31, 20000, 18000)...)
		spoil(&readings[3])

		problem := problemFor(t, h, "POST "+h.Path+"/checks", checkOf(t, h, readings))
		servertest.Equal(t, "the field at fault", problem.Errors[0].Location, "readings[3]."+field)
	}

	stored := servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil)
	servertest.Equal(t, "the newest reading's time", stored.ReadAt, 0)
}
