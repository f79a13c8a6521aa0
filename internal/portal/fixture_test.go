package portal_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	storetest.Main(m)
}

var must = servertest.Must

const password = "correct horse battery"

// client is a browser without scripts, which follows no redirect.
type client struct {
	t      testing.TB
	server *servertest.Server
	http   *http.Client
	header http.Header
}

type reply struct {
	status int
	header http.Header
	body   string
}

func stranger(t testing.TB, s *servertest.Server) *client {
	jar, err := cookiejar.New(nil)
	must(t, err)
	return &client{t, s, &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, http.Header{}}
}

func signedIn(t testing.TB, s *servertest.Server, user ident.ID) *client {
	c := stranger(t, s)
	address, err := url.Parse(s.URL)
	must(t, err)
	c.http.Jar.SetCookies(address, []*http.Cookie{sessionOf(t, s, user)})
	return c
}

func sessionOf(t testing.TB, s *servertest.Server, user ident.ID) *http.Cookie {
	session, err := s.Accounts.StartSession(t.Context(), user)
	must(t, err)
	return &http.Cookie{Name: portal.SessionCookie, Value: session, Path: "/"}
}

// signInLink signs a browser in from another port of the same host, which shares its cookies.
func signInLink(t testing.TB, s *servertest.Server, user ident.ID) string {
	cookie := sessionOf(t, s, user)
	door := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, cookie)
		http.Redirect(w, r, s.URL, http.StatusSeeOther)
	}))
	t.Cleanup(door.Close)
	return door.URL
}

func (c *client) do(method, path string, form url.Values) reply {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.server.URL+strings.TrimPrefix(path, c.server.PublicURL), strings.NewReader(form.Encode()))
	must(c.t, err)
	request.Header, request.Close = c.header.Clone(), true
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := c.http.Do(request)
	must(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(c.t, err)
	return reply{response.StatusCode, response.Header, string(body)}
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

func (r reply) want(t testing.TB, status int, texts ...string) reply {
	t.Helper()
	if r.status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.body, text) }) {
		_, main, _ := strings.Cut(r.body, "<main")
		t.Fatalf("want %d with %q, got %d: %s", status, texts, r.status, main)
	}
	return r
}

func (r reply) text(t *testing.T, selector string) string {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(r.body))
	must(t, err)
	return page.Find(selector).First().Text()
}

func invite(t *testing.T, a *servertest.Account, role account.Role) account.Invitation {
	email := "jana-" + a.Server.DB.NewID().String()[7:] + "@hotel.example"
	invitation, err := a.Server.Accounts.Invite(t.Context(), a.Actor, account.Invitee{Email: email, Role: role})
	must(t, err)
	return invitation
}

// offer is a flexible rate with breakfast.
func offer(h *servertest.Hotel, channel parity.Channel, night int, room string, cents money.Minor) parity.Reading {
	r := h.Reading(channel, parity.SellerPage, night, cents)
	if channel == parity.Direct {
		r.Source = parity.BookingEngine
	}
	r.RoomLabel, r.Board, r.Cancellation, r.Taxes, r.Link = room, parity.Breakfast, parity.FreeCancellation, parity.TaxesIncluded, "https://"+string(channel)+".example/offer"
	return r
}

// busyHotel has a few days of prices, findings of every trust, deliveries and settings. The first of its
// confirmed findings has a screenshot. Each text that a user or a source supplies ends in suffix.
func busyHotel(t *testing.T, a *servertest.Account, suffix string) (*servertest.Hotel, api.Finding) {
	h, room := a.NewHotel("Hotel Aurora"+suffix), "Deluxe Double"+suffix
	h.OK("PUT", h.Path+"/rooms", parity.Rooms{RoomTypes: []parity.RoomType{{Name: room, Rank: 2}, {Name: "Junior Suite", Rank: 3}},
		Mappings: []parity.RoomMapping{{Channel: "expedia", RoomLabel: "Suite, 1 King Bed" + suffix, RoomType: "Junior Suite"}}})
	h.OK("PUT", h.Path+"/rate-plans", parity.RatePlans{RatePlans: []parity.RatePlan{{Name: "Flex" + suffix, Board: parity.Breakfast, Cancellation: parity.FreeCancellation}}})
	h.OK("PUT", h.Path+"/taxes", parity.TaxRules{Rules: []parity.TaxRule{{Channel: "agoda", Percent: 12 * money.Point, PerGuest: 200}, {Percent: 12 * money.Point}}})
	h.OK("PUT", "/exchange-rates/"+h.Today.String(), `{"rates": {"CZK": "24.25"}}`)
	for day, rise := range []money.Minor{0, 0, 1000, 1000, 1800} {
		var readings []parity.Reading
		for night := 1; night < 24; night++ {
			own := 16900 + money.Minor(night%7/5*4000) + rise
			priced := func(undercut bool, percent money.Minor) money.Minor {
				if undercut && day > 0 {
					return own * (100 - percent) / 10000 * 100
				}
				return own
			}
			expedia := offer(h, "expedia", night, "Deluxe Double, City View"+suffix, priced(night == 9, 4))
			expedia.RatePlanRef, expedia.Board = "FLEX-BB"+suffix, 0
			if night%8 == 0 {
				expedia.Board = parity.RoomOnly
			}
			readings = append(readings, offer(h, parity.Direct, night, room, own), offer(h, parity.Direct, night, "Junior Suite", own+9000),
				offer(h, "booking", night, room, priced(night > 2 && night < 9, 10)), expedia,
				h.Reading(parity.Direct, parity.Google, night, own), h.Reading("agoda", parity.Google, night, priced(night%5 == 1, 22)))
			if day == 0 && night < 12 {
				readings = append(readings, h.Reading("trip", parity.Google, night, own))
			}
		}
		for i := range readings {
			readings[i].ReadAt = a.Server.Now().Add(time.Duration(day-4)*20*time.Hour - 25*time.Minute)
		}
		h.Check(readings...)
	}
	findings := h.Findings()
	f := findings[slices.IndexFunc(findings, func(f api.Finding) bool { return f.Trust == parity.Confirmed })]
	h.OK("POST", "/findings/"+f.ID.String()+"/confirmations", api.NewConfirmation{Screenshots: [][]byte{picture(t)}, Prices: confirm.Prices{
		Room: room, Board: parity.Breakfast, Cancellation: parity.FreeCancellation, Currency: money.EUR, DirectPrice: f.DirectPrice, SellerPrice: f.SellerPrice}})
	servertest.Eventually(t, "all is delivered", func() bool {
		return !slices.ContainsFunc(h.Deliveries(), func(d alert.Delivery) bool { return d.Status == alert.Pending })
	})
	a.Server.Receiver.Answer(h.Hook, servertest.Status(http.StatusGone))
	h.OK("POST", h.Path+"/test-event", nil)
	servertest.Eventually(t, "a delivery fails", func() bool { return h.Deliveries()[0].Status == alert.Failed })
	return h, f
}

func picture(t *testing.T) []byte {
	var out bytes.Buffer
	must(t, png.Encode(&out, image.NewGray(image.Rect(0, 0, 16, 9))))
	return out.Bytes()
}

// wildcards fills in a route's path with a busy hotel's own ids. A new wildcard needs a line here.
func wildcards(t *testing.T, h *servertest.Hotel, f api.Finding) *strings.Replacer {
	confirmations := servertest.Call[store.List[confirm.Confirmation]](h.Account, "GET", "/findings/"+f.ID.String()+"/confirmations", nil)
	token := servertest.Call[account.Token](h.Account, "POST", "/tokens", account.TokenDetails{Name: "Rate shopper", ChecksOnly: true})
	stay := parity.Stay{Date: h.Today + 200, Occupancy: 2}
	check, err := h.Server.Schedule.UploadPage(t.Context(), h.Actor, h.ID, strings.NewReader(savedPage(stay.Date, 169)), stay, h.Server.Now())
	must(t, err)
	return strings.NewReplacer(
		"{check}", check.ID.String(),
		"{provider}", "serpapi",
		"{$}", "",
		"{hotel}", h.ID.String(),
		"{finding}", f.ID.String(),
		"{case}", f.Case.String(),
		"{screenshot}", confirmations.Items[0].Screenshots[0].String(),
		"{delivery}", h.Deliveries()[0].ID.String(),
		"{user}", invite(t, h.Account, account.Member).ID.String(),
		"{region}", h.NewRegion("Bohemia", h).ID.String(),
		"{token}", token.ID.String(),
		"{night}", (h.Today + 8).String(),
		"{guests}", "2",
	)
}

func visitorOf(t *testing.T, h *servertest.Hotel) *client { return signedIn(t, h.Server, h.Actor.User) }

// newestCase is the path of the newest finding's case.
func newestCase(h *servertest.Hotel) string { return "/cases/" + h.Findings()[0].Case.String() }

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

// thirdNight is the path of the calendar's page for two guests, three nights ahead.
func thirdNight(h *servertest.Hotel) string {
	return h.Path + "/calendar/" + (h.Today + 3).String() + "/2"
}
