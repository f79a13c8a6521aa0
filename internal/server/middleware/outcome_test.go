package middleware_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server/middleware"
)

func TestAPanicIsLoggedAndNeverPassesForAReply(t *testing.T) {
	for name, written := range map[string]int{"it comes before the reply": 0, "it comes within the reply": 100_000} {
		t.Run(name, func(t *testing.T) {
			route := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if written > 0 {
					_, _ = w.Write(make([]byte, written))
				}
				panic("the cause")
			})
			var log bytes.Buffer
			var reported int
			report := func(_ *http.Request, status int, _ time.Duration) { reported = status }
			server := httptest.NewServer(middleware.ReportOutcome(route, slog.New(slog.NewTextHandler(&log, nil)),
				report))

			reply, err := http.Get(server.URL)
			if err != nil {
				t.Fatal(err)
			}
			body, err := io.ReadAll(reply.Body)
			reply.Body.Close()
			server.Close()

			seemsWhole := err == nil && reply.StatusCode != http.StatusInternalServerError
			if seemsWhole || bytes.Contains(body, []byte("the cause")) {
				t.Errorf("the client got %s and %.100q", reply.Status, body)
			}
			if reported != http.StatusInternalServerError || !strings.Contains(log.String(), "the cause") {
				t.Errorf("reported status %d, and logged %q", reported, &log)
			}
		})
	}
}
