package docs_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/docs"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// blocks is a page's code in one language.
func blocks(page, language string) (code []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		code = append(code, match[1])
	}
	return code
}

// realEvents is each event in each payload version, with every optional field somewhere.
func realEvents(a *servertest.Account) []servertest.Request {
	return slices.Concat(hotelEvents(a, hotel.Version3), hotelEvents(a, hotel.Version1), destinationEvents(a))
}

// hotelEvents is a test event, and the opening and closing of a detailed finding and of one from Google.
func hotelEvents(a *servertest.Account, version hotel.PayloadVersion) []servertest.Request {
	h := a.NewHotel("Hôtel <Étoile> 🏨")
	h.SetRule(func(rule *hotel.AlertRule) {
		rule.PayloadVersion = version
		rule.SendClosed = true
		rule.MinTrust = parity.SeenOnce
	})
	h.OK("PUT", h.Path+"/rooms", `{"roomTypes": [{"name": "Double", "rank": 0}]}`)
	h.OK("PUT", h.Path+"/rate-plans", `{
		"ratePlans": [{"name": "B&B", "board": "breakfast"}],
		"mappings": [{"channel": "direct", "ratePlanRef": "BB", "ratePlan": "B&B"}]}`)
	h.Undercut(19900, 30)

	direct := h.Reading(parity.Direct, parity.BookingEngine, 30, 20000)
	direct.RatePlanRef = "BB"
	direct.Cancellation = parity.FreeCancellation

	seller := h.Reading("booking", parity.SellerPage, 30, 17999)
	seller.Board = parity.Breakfast
	seller.Cancellation = parity.FreeCancellation
	seller.FreeCancellationUntil = seller.Date
	seller.Taxes = parity.TaxesIncluded
	seller.RoomRef = "7"
	seller.Guests = 2
	seller.Link = "https://seller.example/"

	directOnGoogle := h.Reading(parity.Direct, parity.Google, 31, 20000)
	sellerOnGoogle := h.Reading("agoda", parity.Google, 31, 18000)
	h.Check(direct, seller, directOnGoogle, sellerOnGoogle)
	h.Settled()

	for _, f := range h.Findings() {
		h.OK("POST", "/findings/"+f.ID.String()+"/fix", nil)
	}
	h.OK("POST", h.Path+"/test-event", nil)
	return h.Requests(5)
}

// destinationEvents is a test, each case event, and the events of a longer stay in koruna against a price list.
func destinationEvents(a *servertest.Account) []servertest.Request {
	h := a.NewHotel("Hotel Vltava")
	h.OK("PATCH", h.Path, `{"currency": "CZK"}`)
	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })

	destination := servertest.Call[api.Destination](a, "POST", "/destinations", map[string]any{
		"name":          "Tickets",
		"kind":          "webhook",
		"url":           a.Server.Receiver.URL + h.Hook,
		"hotelIds":      []any{h.ID},
		"findingEvents": true,
	})
	h.OK("POST", "/destinations/"+destination.ID.String()+"/test", nil)

	for _, price := range []money.Minor{900_000, 700_000, 1_000_000} {
		readings := h.Pair("booking", 30, 1_000_000, price)
		readings[0].Source = parity.PriceList
		for i := range readings {
			readings[i].Currency, readings[i].Nights = "CZK", 2
		}
		h.Check(readings...)
		h.Settled()
	}
	return h.Requests(6)
}

func TestTheServerDoesWhatTheManualSays(t *testing.T) {
	a := servertest.Start(t, storetest.SQLite(t)).NewAccount()
	events := realEvents(a)
	_, document := send(t, http.MethodGet, a.Server.URL+"/developers/openapi.json", servertest.Request{})

	t.Run("events and examples fit the OpenAPI document", func(t *testing.T) {
		examples := blocks(docs.Webhooks, "json")
		servertest.Equal(t, "examples", len(examples), 4)

		validate := validator(t, document)
		for _, body := range examples {
			servertest.Must(t, validate(body))
			if validate(strings.Replace(body, `"id": `, `"key": `, 1)) == nil {
				t.Errorf("a body with no id fits: %s", body)
			}
		}
		for _, event := range events {
			servertest.Must(t, validate(string(event.Body)))
		}
	})

	t.Run("every field is explained", func(t *testing.T) {
		for _, event := range events {
			for _, field := range regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatch(string(event.Body), -1) {
				if !explains(docs.Webhooks, field[1]) {
					t.Errorf("the page does not explain %s", field[1])
				}
			}
		}
	})

	t.Run("the OpenAPI document passes Redocly's lint", func(t *testing.T) {
		folder := withNodeModules(t)
		write(t, folder, "openapi.json", string(document))

		lint := command(t, folder, "node", "node_modules/@redocly/cli/bin/cli.js",
			"lint", "--extends=recommended-strict", "--format=stylish", "openapi.json")
		lint.Env = append(lint.Env, "REDOCLY_TELEMETRY=off", "REDOCLY_SUPPRESS_UPDATE_NOTICE=true")
		output(t, lint)
	})

	t.Run("the API's worked example prints what it says", func(t *testing.T) {
		page, err := os.ReadFile("api.md")
		servertest.Must(t, err)
		need(t, "curl", "jq")

		script := strings.Join(blocks(string(page), "sh"), "")
		var want string
		for _, comment := range regexp.MustCompile(`(?m)^# (.*)`).FindAllStringSubmatch(script, -1) {
			want += comment[1]
		}

		shell := command(t, ".", "sh", "-ec", script)
		shell.Env = append(shell.Env, "SERVER="+a.Server.URL, "TOKEN="+a.Token, "no_proxy=127.0.0.1")
		servertest.Equal(t, "output", strings.ReplaceAll(output(t, shell), "\n", ""), want)
	})

	for name, prepare := range receivers {
		t.Run("the sample receiver "+name+" takes real events and refuses forged ones", func(t *testing.T) {
			url := startReceiver(t, prepare, a.Key)
			for _, event := range events {
				wantAnswer(t, url, event, http.StatusNoContent)
			}
			for _, forged := range forgeries(t, events[0], a.Key) {
				wantAnswer(t, url, forged, http.StatusUnauthorized)
			}
		})
	}

	t.Run("the sample sender's signature verifies", func(t *testing.T) {
		folder := withNodeModules(t)
		write(t, folder, "event.json", blocks(docs.Webhooks, "json")[0])

		listener, err := alert.VerifyingReceiver(a.Key, func([]byte, error) {})
		servertest.Must(t, err)
		receiver := httptest.NewServer(listener)
		defer receiver.Close()

		sender := command(t, folder, "node", sample(t, folder, "js", "send.mjs"), "event.json", receiver.URL)
		sender.Env = append(sender.Env, "STAYPARITY_WEBHOOK_SECRET="+a.Key)
		servertest.Equal(t, "status", output(t, sender), "204\n")
	})
}

// explains reports that a page names a field in code type: alone, or at either end of a path.
func explains(page, field string) bool {
	return strings.Contains(page, "`"+field+"`") ||
		strings.Contains(page, "."+field+"`") ||
		strings.Contains(page, "`"+field+".")
}

// validator judges a body by the schema that the document gives for its event.
func validator(t *testing.T, document []byte) func(body string) error {
	t.Helper()
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	servertest.Must(t, err)

	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	servertest.Must(t, compiler.AddResource("openapi.json", parsed))

	return func(body string) error {
		event, err := jsonschema.UnmarshalJSON(strings.NewReader(body))
		servertest.Must(t, err)

		const schemaOfEvent = "openapi.json#/webhooks/%s/post/requestBody/content/application~1json/schema"
		schema, err := compiler.Compile(fmt.Sprintf(schemaOfEvent, event.(map[string]any)["event"]))
		servertest.Must(t, err)
		return schema.Validate(event)
	}
}

// forgeries is an event with another body, with no headers, with a broken signature, and rightly signed
// at the wrong times.
func forgeries(t *testing.T, event servertest.Request, key string) []servertest.Request {
	t.Helper()
	signer, err := standardwebhooks.NewWebhook(key)
	servertest.Must(t, err)

	broken := event.Header.Clone()
	broken.Set("webhook-signature", "v1,?")
	forged := []servertest.Request{
		{Header: event.Header, Body: append([]byte(" "), event.Body...)},
		{Body: event.Body},
		{Header: broken, Body: event.Body},
	}

	for _, at := range []time.Time{time.Now().Add(-time.Hour), time.Now().Add(time.Hour)} {
		header := event.Header.Clone()
		signature, err := signer.Sign(header.Get("webhook-id"), at, event.Body)
		servertest.Must(t, err)
		header.Set("webhook-timestamp", strconv.FormatInt(at.Unix(), 10))
		header.Set("webhook-signature", signature)
		forged = append(forged, servertest.Request{Header: header, Body: event.Body})
	}
	return forged
}

func wantAnswer(t *testing.T, url string, event servertest.Request, want int) {
	t.Helper()
	if status, _ := send(t, http.MethodPost, url, event); status != want {
		t.Errorf("got %d, want %d for %v %.80s", status, want, event.Header, event.Body)
	}
}

func send(t *testing.T, method, url string, content servertest.Request) (status int, reply []byte) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, bytes.NewReader(content.Body))
	servertest.Must(t, err)
	maps.Copy(request.Header, content.Header)
	request.Close = true

	response, err := http.DefaultClient.Do(request)
	servertest.Must(t, err)
	defer response.Body.Close()

	reply, err = io.ReadAll(response.Body)
	servertest.Must(t, err)
	return response.StatusCode, reply
}
