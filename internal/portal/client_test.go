package portal_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/portal"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

// client is a browser without scripts, which follows no redirect.
type client struct {
	t      testing.TB
	server *servertest.Server
	http   *http.Client
	header http.Header
}

func stranger(t testing.TB, s *servertest.Server) *client {
	jar, err := cookiejar.New(nil)
	must(t, err)

	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{t: t, server: s, http: &http.Client{Jar: jar, CheckRedirect: stay}, header: http.Header{}}
}

func signedIn(t testing.TB, s *servertest.Server, user ident.ID) *client {
	address, err := url.Parse(s.URL)
	must(t, err)

	c := stranger(t, s)
	c.http.Jar.SetCookies(address, []*http.Cookie{sessionOf(t, s, user)})
	return c
}

// visitorOf is signed in as the hotel's administrator.
func visitorOf(t *testing.T, h *servertest.Hotel) *client { return signedIn(t, h.Server, h.Actor.User) }

func sessionOf(t testing.TB, s *servertest.Server, user ident.ID) *http.Cookie {
	session, err := s.Accounts.StartSession(t.Context(), user)
	must(t, err)
	return &http.Cookie{Name: portal.SessionCookie, Value: session, Path: "/"}
}

// signInLink signs a browser in from another port of the same host, which shares its cookies.
func signInLink(t testing.TB, s *servertest.Server, user ident.ID) string {
	cookie := sessionOf(t, s, user)
	setter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, cookie)
		http.Redirect(w, r, s.URL, http.StatusSeeOther)
	}))
	t.Cleanup(setter.Close)
	return setter.URL
}

// do takes a path, or a link that the server gave out.
func (c *client) do(method, path string, form url.Values) reply {
	c.t.Helper()
	address := c.server.URL + strings.TrimPrefix(path, c.server.PublicURL)
	request, err := http.NewRequestWithContext(c.t.Context(), method, address, strings.NewReader(form.Encode()))
	must(c.t, err)

	request.Close = true // an idle connection would hold up the server's shutdown
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")

	response, err := c.http.Do(request)
	must(c.t, err)
	defer response.Body.Close()

	body, err := io.ReadAll(response.Body)
	must(c.t, err)
	return reply{status: response.StatusCode, header: response.Header, body: string(body)}
}

func (c *client) get(path string) reply { return c.do(http.MethodGet, path, nil) }

// post takes names and values in turn.
func (c *client) post(path string, fields ...string) reply {
	form := url.Values{}
	for pair := range slices.Chunk(fields, 2) {
		form.Add(pair[0], pair[1])
	}
	return c.do(http.MethodPost, path, form)
}

// submit posts a form that must be taken, and follows it to the next page.
func (c *client) submit(path string, fields ...string) reply {
	c.t.Helper()
	return c.get(c.post(path, fields...).want(c.t, http.StatusSeeOther).header.Get("Location"))
}

type reply struct {
	status int
	header http.Header
	body   string
}

// want ends the test unless the reply has a status, and some texts in its HTML.
func (r reply) want(t testing.TB, status int, texts ...string) reply {
	t.Helper()
	lacksOne := slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.body, text) })

	if r.status != status || lacksOne {
		_, main, _ := strings.Cut(r.body, "<main")
		t.Fatalf("want %d with %q, got %d: %s", status, texts, r.status, main)
	}
	return r
}

// text is that of the first element that a selector matches.
func (r reply) text(t *testing.T, selector string) string {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(r.body))
	must(t, err)
	return page.Find(selector).First().Text()
}

func (r reply) attribute(t *testing.T, selector, name string) string {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(r.body))
	must(t, err)
	return page.Find(selector).AttrOr(name, "")
}

// shows checks the words of the first element that a selector matches, in their order.
func (r reply) shows(t *testing.T, selector string, words ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(r.want(t, http.StatusOK).text(t, selector)), " ")

	rest := text
	for _, word := range words {
		var found bool
		if _, rest, found = strings.Cut(rest, word); !found {
			t.Fatalf("%s does not show %q in its place: %s", selector, word, text)
		}
	}
}

func (r reply) lacks(t *testing.T, selector, words string) {
	t.Helper()
	if text := r.want(t, http.StatusOK).text(t, selector); strings.Contains(text, words) {
		t.Fatalf("%s shows %q: %s", selector, words, text)
	}
}
