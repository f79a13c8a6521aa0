package api_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

func outsidersGetNowhere(t *testing.T, h *servertest.Hotel) {
	w := newWorld(t, h)
	nobody := &servertest.Account{Server: h.Server}
	stranger := h.Server.NewAccount()
	stranger.OK(w.call(w.named("setSource"), true))

	for _, op := range w.operations {
		method, target, body := w.call(op, false)
		nobody.WantStatus(http.StatusUnauthorized, method, target, body)

		if strings.Contains(op.path, "{id}") {
			stranger.WantStatus(http.StatusNotFound, method, target, body)
		} else if method == http.MethodGet {
			_, reply := stranger.Do(method, target, body)
			w.wantNothingShown(t, op, reply, func(string) bool { return true })
		}
	}
}

// wantNothingShown fails if a reply names the world's hotel, or its thing of a kind that must be hidden.
func (w *world) wantNothingShown(t *testing.T, op operation, reply []byte, hidden func(kind string) bool) {
	t.Helper()
	if strings.Contains(string(reply), "Aurora") {
		t.Errorf("%s shows the hotel's name", op.OperationID)
	}
	for kind, id := range w.ids {
		if hidden(kind) && strings.Contains(string(reply), id) {
			t.Errorf("%s shows one of its %s", op.OperationID, kind)
		}
	}
}

func aTokenForChecksOnlyBringsPrices(t *testing.T, h *servertest.Hotel) {
	w, poster := newWorld(t, h), h.As(account.Poster)

	for _, op := range w.operations {
		status, reply := poster.Do(w.call(op, false))

		bringsPrices := slices.Contains([]string{"postCheck", "importFile", "importFiles"}, op.OperationID)
		if refused := status == http.StatusForbidden; refused == bringsPrices {
			t.Errorf("%s gave %d: %s", op.OperationID, status, reply)
		}
	}
}

func anotherRegionsHotelDoesNotExist(t *testing.T, h *servertest.Hotel) {
	w := newWorld(t, h)
	south := h.NewRegion("South", h.NewHotel("Hotel Brisa"))
	admin := h.AsUserOf(account.Admin, account.Selection{Regions: []ident.ID{south.ID}})
	// Colleagues are known to each other, whatever hotels they reach.
	hidden := func(kind string) bool { return kind != "users" }

	for _, op := range w.operations {
		method, target, body := w.call(op, false)
		status, reply := admin.Do(method, target, body)
		w.wantNothingShown(t, op, reply, hidden)

		kind := strings.Split(op.path, "/")[1]
		if strings.Contains(op.path, "{id}") && hidden(kind) && status != http.StatusNotFound {
			t.Errorf("%s gave %d: %.200s", op.OperationID, status, reply)
		}

		appliesToAll := slices.Contains([]string{"signing-key", "exchange-rates", "sources", "users"}, kind)
		if (appliesToAll || op.OperationID == "createHotel") && method != http.MethodGet &&
			status != http.StatusForbidden {
			t.Errorf("%s applies to all hotels, and gave %d", op.OperationID, status)
		}
	}
}

func aViewerReadsWhatAMemberDoesAndChangesNothing(t *testing.T, h *servertest.Hotel) {
	w, viewer, member := newWorld(t, h), h.As(account.Viewer), h.As(account.Member)

	for _, op := range w.operations {
		method, target, body := w.call(op, false)
		want := http.StatusForbidden
		if method == http.MethodGet {
			want, _ = member.Do(method, target, body)
		}
		viewer.WantStatus(want, method, target, body)
	}
}

func membersReachNoSecretOrRole(t *testing.T, h *servertest.Hotel) {
	w, member := newWorld(t, h), h.As(account.Member)
	guarded := func() []string {
		return []string{
			string(h.OK("GET", "/signing-key", nil)),
			string(h.OK("GET", "/users", nil)),
			string(h.OK("GET", "/regions", nil)),
			ruleOf(h.Account, h).WebhookURL,
			keysSavedAt(h.Account),
		}
	}
	before := guarded()

	for _, op := range w.operations {
		for _, allFields := range []bool{false, true} {
			_, reply := member.Do(w.call(op, allFields))
			for _, secret := range []string{h.Key, h.Hook, h.Token, sandbox.Key} {
				if strings.Contains(string(reply), secret) {
					t.Errorf("%s shows a member %s", op.OperationID, secret)
				}
			}
		}
		if op.method != http.MethodGet {
			servertest.Equal(t, "keys, URLs and roles after "+op.OperationID, guarded(), before)
		}
	}
}

func keysSavedAt(a *servertest.Account) (times string) {
	type provider struct {
		KeySavedAt string `json:"keySavedAt"`
	}
	for _, p := range servertest.Call[store.List[provider]](a, "GET", "/sources", nil).Items {
		times += p.KeySavedAt + ";"
	}
	return times
}

// Values that fit their field's type, and are wrong or extreme.
var (
	longText = strings.Repeat("é", 9000)

	wrongTexts   = []any{"a\x00b", longText, ""}
	wrongNumbers = []any{-1, 1 << 31, json.Number("9223372036854775807"), json.Number("1e300")}
	wrongByType  = map[any][]any{
		"string":  wrongTexts,
		"object":  wrongTexts,
		"integer": wrongNumbers,
		"number":  wrongNumbers,
	}
	wrongByFormat = map[string][]any{
		"date":      {"0000-01-01", "9999-12-31"},
		"date-time": {"0000-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"},
	}
	wrongParameters = []string{
		"a\x00b", "\xff", longText, "-9223372036854775808", "0000-01-01", "9999-12-31", "1y2p0ij32e8e7.07daj6qpg0002",
	}
)

func wrongInputNeverBreaksTheServer(t *testing.T, h *servertest.Hotel) {
	w := newWorld(t, h)

	for _, op := range w.operations {
		// An earlier call may have closed the finding.
		if op.method == http.MethodPost &&
			(strings.Contains(op.path, "/findings/") || strings.HasPrefix(op.path, "/cases/")) {
			w.openFinding()
		}

		for _, call := range w.wrongCalls(op) {
			status, reply := h.Do(op.method, call.target, call.body)
			if status >= http.StatusInternalServerError || status == http.StatusUnauthorized {
				t.Errorf("%s %.150s %.300s: %d %s", op.method, call.target, call.body, status, reply)
			}
		}
	}
}

type wrongCall struct{ target, body string }

// wrongCalls are sound calls of an operation with one thing spoiled in each.
func (w *world) wrongCalls(op operation) (calls []wrongCall) {
	_, target, body := w.call(op, false)

	for _, parameter := range op.Parameters {
		texts := wrongParameters
		if parameter.Name == "id" || parameter.Name == "limit" {
			texts = texts[:1] // one parser serves every route
		}
		for _, text := range texts {
			calls = append(calls, wrongCall{target: w.target(op, parameter.Name, text), body: body})
		}
	}

	if body != "" {
		for _, wrongByte := range []string{"\xff", "\x00"} {
			calls = append(calls, wrongCall{target: target, body: strings.Replace(body, "e", wrongByte, 1)})
		}
	}

	if content, isJSON := op.RequestBody.Content["application/json"]; isJSON {
		w.fields(content.Schema, "", func(field string, s *schema) {
			values := wrongByType[s.kind()]
			if s.Enum != nil {
				values = wrongTexts[:1]
			}
			for _, value := range slices.Concat(values, wrongByFormat[s.Format]) {
				calls = append(calls, wrongCall{target: target, body: w.body(op, false, field, value)})
			}
		})
	}
	return calls
}
