package api_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

func outsidersGetNowhere(t *testing.T, h *servertest.Hotel) {
	w, nobody, poster, stranger := newWorld(t, h), &servertest.Account{Server: h.Server}, h.As(account.Poster), h.Server.NewAccount()
	stranger.OK(w.call(w.named("setSource"), true))
	for _, op := range w.operations {
		method, target, body := w.call(op, false)
		wantStatus(t, nobody, http.StatusUnauthorized, method, target, body)
		if !slices.Contains([]string{"postCheck", "importFile", "importFiles"}, op.OperationID) {
			wantStatus(t, poster, http.StatusForbidden, method, target, body)
		} else if status, reply := poster.Do(method, target, body); status == http.StatusForbidden {
			t.Errorf("%s refuses a token for checks: %s", op.OperationID, reply)
		}
		if strings.Contains(op.path, "{id}") {
			wantStatus(t, stranger, http.StatusNotFound, method, target, body)
		} else if method == http.MethodGet {
			_, reply := stranger.Do(method, target, body)
			for kind, id := range w.ids {
				if strings.Contains(string(reply), id) {
					t.Errorf("%s shows another account one of its %s", op.OperationID, kind)
				}
			}
		}
	}
}

func membersReachNoSecretOrRole(t *testing.T, h *servertest.Hotel) {
	w, member := newWorld(t, h), h.As(account.Member)
	guarded := func() (state [][]byte) {
		for _, query := range []string{
			`SELECT signing_key FROM accounts WHERE id = $1`,
			`SELECT webhook_url FROM hotels WHERE account_id = $1 AND webhook_url IS NOT NULL`,
			`SELECT credentials FROM provider_keys WHERE account_id = $1`,
			`SELECT email || role FROM users WHERE account_id = $1 ORDER BY id`,
			`SELECT hash FROM api_tokens t JOIN users u ON u.id = t.user_id WHERE account_id = $1 AND role = 'admin' ORDER BY t.id`,
		} {
			rows, err := store.All(t.Context(), h.Server.DB, store.Unscoped, func(row *[]byte) []any { return []any{row} }, query, h.Actor.Account)
			servertest.Must(t, err)
			state = append(state, rows...)
		}
		return state
	}
	before := guarded()
	for _, op := range w.operations {
		for _, all := range []bool{false, true} {
			_, reply := member.Do(w.call(op, all))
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

func wrongInputNeverBreaksTheServer(t *testing.T, h *servertest.Hotel) {
	w, long := newWorld(t, h), strings.Repeat("é", 9000)
	texts := []any{"a\x00b", long, ""}
	numbers := []any{-1, 1 << 31, json.Number("9223372036854775807"), json.Number("1e300")}
	byFormat := map[string][]any{
		"date": {"0000-01-01", "9999-12-31"}, "date-time": {"0000-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"},
	}
	parameters := []string{"a\x00b", "\xff", long, "-9223372036854775808", "0000-01-01", "9999-12-31", "1y2p0ij32e8e7." + h.ID.String()}
	for _, op := range w.operations {
		if op.method == http.MethodPost && (strings.Contains(op.path, "/findings/") || strings.HasPrefix(op.path, "/cases/")) {
			w.openFinding()
		}
		try := func(target, body string) {
			if status, reply := h.Do(op.method, target, body); status >= http.StatusInternalServerError || status == http.StatusUnauthorized {
				t.Errorf("%s %.150s %.300s: %d %s", op.method, target, body, status, reply)
			}
		}
		_, target, body := w.call(op, false)
		for _, p := range op.Parameters {
			for i, text := range parameters {
				if p.Name != "id" && p.Name != "limit" || i == 0 { // one parser serves every route
					try(w.target(op, p.Name, text), body)
				}
			}
		}
		if body != "" {
			try(target, strings.Replace(body, "e", "\xff", 1))
			try(target, strings.Replace(body, "e", "\x00", 1))
		}
		if content, ok := op.RequestBody.Content["application/json"]; ok {
			w.fields(content.Schema, "", func(field string, s *schema) {
				values := map[any][]any{"string": texts, "object": texts, "integer": numbers, "number": numbers}[s.kind()]
				if s.Enum != nil {
					values = texts[:1]
				}
				for _, value := range slices.Concat(values, byFormat[s.Format]) {
					try(target, w.body(op, false, field, value))
				}
			})
		}
	}
}
