package front_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server/front"
)

func TestOnlyTrustedProxiesNameTheClient(t *testing.T) {
	proxies, err := front.ParseProxies([]string{"10.0.0.0/8", " ::1"})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ peer, headers, want string }{
		"a stranger's header":      {"198.51.100.1:5", "203.0.113.9", "198.51.100.1:5"},
		"one proxy":                {"10.0.0.1:5", "203.0.113.9", "203.0.113.9:5"},
		"a forged first hop":       {"10.0.0.1:5", "10.0.0.7, 203.0.113.9", "203.0.113.9:5"},
		"two proxies, two headers": {"[::1]:5", "192.0.2.1, 203.0.113.9\n10.0.0.2", "203.0.113.9:5"},
		"a port":                   {"10.0.0.1:5", "[2001:db8::1]:443", "[2001:db8::1]:5"},
		"a mapped address":         {"10.0.0.1:5", "203.0.113.9, ::ffff:10.0.0.2", "203.0.113.9:5"},
		"no header":                {"10.0.0.1:5", "", "10.0.0.1:5"},
		"no address":               {"10.0.0.1:5", "203.0.113.9, unknown", "10.0.0.1:5"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr, request.Header["X-Forwarded-For"] = c.peer, strings.Split(c.headers, "\n")
		var got string
		proxies.Unmask(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { got = r.RemoteAddr })).ServeHTTP(httptest.NewRecorder(), request)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAPanicIsLoggedAndNeverPassesForAReply(t *testing.T) {
	for name, written := range map[string]int{"before the reply": 0, "within the reply": 100_000} {
		t.Run(name, func(t *testing.T) {
			var log bytes.Buffer
			var noted int
			server := httptest.NewServer(front.Watch(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if written > 0 {
					_, _ = w.Write(make([]byte, written))
				}
				panic("the cause")
			}), slog.New(slog.NewTextHandler(&log, nil)), func(_ *http.Request, status int, _ time.Duration) { noted = status }))
			reply, err := http.Get(server.URL)
			if err != nil {
				t.Fatal(err)
			}
			body, err := io.ReadAll(reply.Body)
			reply.Body.Close()
			server.Close()
			if err == nil && reply.StatusCode != http.StatusInternalServerError || bytes.Contains(body, []byte("the cause")) {
				t.Errorf("the client got %s and %.100q", reply.Status, body)
			}
			if noted != http.StatusInternalServerError || !strings.Contains(log.String(), "the cause") {
				t.Errorf("noted status %d, and logged %q", noted, &log)
			}
		})
	}
}
