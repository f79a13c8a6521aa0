package server_test

import (
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/middleware"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAnOperatorSeesMetricsAndLogsButNoSecrets(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		metrics, err := net.Listen("tcp", "127.0.0.1:0")
		servertest.Must(t, err)
		proxies, err := middleware.ParseProxies([]string{"127.0.0.1"})
		servertest.Must(t, err)
		s := servertest.Start(t, at, func(c *server.Config) {
			c.Operations = server.Operations{MetricsListener: metrics, TrustedProxies: proxies}
		})

		get := func(url string) string {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
			servertest.Must(t, err)
			request.Header.Set("X-Forwarded-For", "203.0.113.9")
			request.Close = true

			reply, err := http.DefaultClient.Do(request)
			servertest.Must(t, err)
			defer reply.Body.Close()

			body, err := io.ReadAll(reply.Body)
			servertest.Must(t, err)
			return string(body)
		}

		shows := func(what, text string, want bool, parts ...string) {
			t.Helper()
			for _, part := range parts {
				if strings.Contains(text, part) != want {
					t.Errorf("%s shows %q: %v", what, part, !want)
				}
			}
		}

		h := s.NewAccount().NewHotel("Hotel Aurora")
		s.Receiver.Answer(h.Hook, servertest.Status(http.StatusGone))
		h.Check(h.Pair("booking", 30, 20000, 18000)...)
		servertest.Eventually(t, "the delivery has failed", func() bool {
			return h.Deliveries()[0].Status == alert.Failed
		})
		get(s.URL + "/invitation/token-in-a-path?key=token-in-a-query")

		shows("/readyz", get(s.URL+"/readyz"), true, "ok\n")
		shows("the public address", get(s.URL+"/metrics"), false, "stayparity_hotels")

		scraped := get("http://" + metrics.Addr().String() + "/metrics")
		shows("/metrics", scraped, true,
			"stayparity_database_up 1\n",
			"stayparity_hotels 1\n",
			`stayparity_open_findings{trust="confirmed"} 1`,
			`stayparity_deliveries{status="failed"} 1`,
			`stayparity_deliveries{status="pending"} 0`,
			"stayparity_delivery_overdue_seconds 0\n",
			`stayparity_http_request_duration_seconds_count{route="POST /api/v1/hotels/{id}/checks",status="200"} 1`)

		shows("the log", s.Logged.String(), true,
			`route="POST /api/v1/hotels/{id}/checks" status=200`, "client=203.0.113.9")
		shows("the log or /metrics", s.Logged.String()+scraped, false, "token-in-a", h.Token, h.Key, h.Hook)

		audit := servertest.Call[store.List[account.AuditEntry]](h.Account, "GET", "/audit-log", nil).Items
		isNewKey := func(e account.AuditEntry) bool {
			return e.Action == "signing_key.created" && e.Actor == h.Actor.Name
		}
		if !slices.ContainsFunc(audit, isNewKey) {
			t.Errorf("the audit log is %+v", audit)
		}
		shows("another account's audit log", string(s.NewAccount().OK("GET", "/audit-log", nil)), false, h.Actor.Name)
	})
}
