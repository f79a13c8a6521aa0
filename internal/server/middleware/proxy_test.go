package middleware_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/server/middleware"
)

func TestOnlyTrustedProxiesNameTheClient(t *testing.T) {
	proxies, err := middleware.ParseProxies([]string{"10.0.0.0/8", " ::1"})
	if err != nil {
		t.Fatal(err)
	}

	cases := map[string]struct{ peer, headers, want string }{
		"a stranger's header is ignored": {peer: "198.51.100.1:5", headers: "203.0.113.9", want: "198.51.100.1:5"},
		"a proxy's header is believed":   {peer: "10.0.0.1:5", headers: "203.0.113.9", want: "203.0.113.9:5"},
		"a forged first hop is ignored":  {peer: "10.0.0.1:5", headers: "10.0.0.7, 203.0.113.9", want: "203.0.113.9:5"},
		"two headers are read as one": {
			peer:    "[::1]:5",
			headers: "192.0.2.1, 192.0.2.9\n10.0.0.2",
			want:    "192.0.2.9:5",
		},
		"a hop may have a port": {peer: "10.0.0.1:5", headers: "[2001:db8::1]:443", want: "[2001:db8::1]:5"},
		"a mapped address is its IPv4": {
			peer:    "10.0.0.1:5",
			headers: "192.0.2.9, ::ffff:10.0.0.2",
			want:    "192.0.2.9:5",
		},
		"no header leaves the proxy":     {peer: "10.0.0.1:5", headers: "", want: "10.0.0.1:5"},
		"an unknown hop ends the search": {peer: "10.0.0.1:5", headers: "203.0.113.9, unknown", want: "10.0.0.1:5"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			request := httptest.NewRequest(http.MethodGet, "/", nil)
			request.RemoteAddr = c.peer
			request.Header["X-Forwarded-For"] = strings.Split(c.headers, "\n")

			var got string
			route := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { got = r.RemoteAddr })
			proxies.UseClientAddress(route).ServeHTTP(httptest.NewRecorder(), request)

			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
