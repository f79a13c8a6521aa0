package server_test

import (
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/middleware"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// The browser is at 127.0.0.2, which only Linux has without setting it up.
func TestBehindATLSProxyCookiesAreSecureAndTheLogNamesTheBrowser(t *testing.T) {
	proxy := httptest.NewUnstartedServer(nil)
	origin := "https://" + proxy.Listener.Addr().String()
	trusted, err := middleware.ParseProxies([]string{"127.0.0.1"})
	servertest.Must(t, err)

	s := servertest.Start(t, storetest.SQLite(t), func(c *server.Config) {
		c.PublicURL, c.Operations.TrustedProxies = origin, trusted
	})

	node, err := url.Parse(s.URL)
	servertest.Must(t, err)
	proxy.Config.Handler = httputil.NewSingleHostReverseProxy(node)
	proxy.StartTLS()
	defer proxy.Close()

	browser := proxy.Client()
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}
	browser.Transport.(*http.Transport).DialContext = dialer.DialContext
	browser.Jar, err = cookiejar.New(nil)
	servertest.Must(t, err)

	created, err := s.Accounts.Create(t.Context(), "Test group", "admin@hotel.example")
	servertest.Must(t, err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, created.PasswordLink,
		strings.NewReader("password=long+enough+to+pass"))
	servertest.Must(t, err)
	request.Header = http.Header{
		"Content-Type":    {"application/x-www-form-urlencoded"},
		"Origin":          {origin},
		"X-Forwarded-For": {"203.0.113.9"},
	}

	page, err := browser.Do(request)
	servertest.Must(t, err)
	defer page.Body.Close()
	if page.StatusCode != http.StatusOK || page.Request.Response == nil || page.Request.URL.Path == "/sign-in" {
		t.Fatalf("choosing a password led to %s, %s", page.Request.URL, page.Status)
	}

	first := page.Request.Response
	for first.Request.Response != nil {
		first = first.Request.Response
	}
	if cookie := first.Cookies()[0]; cookie.Name != "__Host-stayparity_session" || !cookie.Secure || !cookie.HttpOnly {
		t.Errorf("the cookie is %s", cookie)
	}

	servertest.Eventually(t, "the request is logged", func() bool {
		return strings.Contains(s.Logged.String(), "POST /password")
	})
	if log := s.Logged.String(); !strings.Contains(log, "client=127.0.0.2") || strings.Contains(log, "203.0.113.9") {
		t.Error("the log does not name the browser's own address")
	}
}
