package digest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const day = 24 * time.Hour

var (
	prague, _ = time.LoadLocation("Europe/Prague")
	atSeven   = digest.Schedule{Frequency: digest.Daily, Hour: 7}
)

// world is a server, its mail server, and an account that has both to itself.
type world struct {
	*servertest.Account
	smtp *mailtest.Server
	t    testing.TB
}

func start(t testing.TB, at store.Location) world {
	smtp := mailtest.Start(t)
	s := servertest.Start(t, at, func(c *server.Config) { c.SMTPURL = smtp.URL })
	return world{s.NewAccount(), smtp, t}
}

func TestDigests(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		shared := start(t, at)
		for _, test := range []struct {
			name string
			run  func(world)
		}{
			{"it tells what is new, worse, still open and fixed", tellsChanges},
			{"it claims no parity that it did not see", claimsNoParity},
			{"markup stays text", keepsMarkupText},
			{"a group's manager gets one mail of bounded length", mergesHotels},
			{"changes of hour, zone and clock leave one a period", followsChanges},
			{"a mail server that is down delays it", outlastsMailServer},
			{"Alerting off pauses it", pauses},
			{"one click unsubscribes", unsubscribes},
			{"tests are limited and change nothing", limitsTests},
			{"bad input is refused", refusesBadInput},
			{"restarts and two nodes leave one, late", survivesRestarts}, // last: it stops the server
		} {
			t.Run(test.name, func(t *testing.T) {
				s := *shared.Server
				s.T = t
				_, err := s.DB.Exec(t.Context(), store.Unscoped, `DELETE FROM hotels`)
				servertest.Must(t, err)
				w := world{s.NewAccount(), shared.smtp, t}
				w.moveTo(time.Monday, 6)
				test.run(w)
			})
		}
	})
}

// moveTo sets the clock forward to half past an hour in Prague.
func (w world) moveTo(weekday time.Weekday, hour int) {
	now := w.Server.Now().Time().In(prague)
	to := time.Date(now.Year(), now.Month(), now.Day(), hour, 30, 0, 0, prague)
	for to.Weekday() != weekday || to.Before(now) {
		to = to.AddDate(0, 0, 1)
	}
	w.Server.Clock.Advance(to.Sub(now))
}

func (w world) add(h *servertest.Hotel, email string, schedule digest.Schedule) (path string) {
	w.t.Helper()
	return "/recipients/" + servertest.Call[digest.Recipient](w.Account, "POST", h.Path+"/recipients", digest.Subscription{Email: email, Schedule: schedule}).ID.String()
}

func (w world) recipient(path string) digest.Recipient {
	w.t.Helper()
	return servertest.Call[digest.Recipient](w.Account, "GET", path, nil)
}

// send runs the chore, and waits for any digest that the server's own run of it has claimed.
func (w world) send() {
	w.t.Helper()
	servertest.Must(w.t, w.Server.Digests.SendDue(w.t.Context()))
	servertest.Eventually(w.t, "no digest in flight", func() bool {
		leased, err := store.Value[int](w.t.Context(), w.Server.DB, store.Unscoped, `SELECT count(*) FROM recipients WHERE held_until > 0 AND last_error = ''`)
		return err == nil && leased == 0
	})
}

// one is the only mail that is due at a time.
func (w world) one(weekday time.Weekday, hour int) mailtest.Received {
	w.t.Helper()
	w.moveTo(weekday, hour)
	w.send()
	got := w.smtp.Next(w.t)
	w.nothingMore()
	return got
}

func (w world) none(weekday time.Weekday, hour int) {
	w.t.Helper()
	w.moveTo(weekday, hour)
	w.nothingMore()
}

func (w world) nothingMore() {
	w.t.Helper()
	if w.send(); len(w.smtp.Inbox) > 0 {
		w.t.Fatalf("one mail too many at %s: %s", w.Server.Now(), w.smtp.Next(w.t).Subject)
	}
}

// says wants parts of a text, in order.
func (w world) says(text string, parts ...string) {
	w.t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			w.t.Fatalf("no %q in its place in:\n%s", part, text)
		}
	}
}

func (w world) omits(text string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			w.t.Fatalf("%q in:\n%s", part, text)
		}
	}
}

// nights is a seller's price against the hotel's 200 euros, from one night ahead to another.
func nights(h *servertest.Hotel, seller parity.Channel, first, last int, cents money.Minor) (readings []parity.Reading) {
	for night := first; night <= last; night++ {
		readings = append(readings, h.Pair(seller, night, 20000, cents)...)
	}
	return readings
}

func onGoogle(h *servertest.Hotel, seller parity.Channel, night int, cents money.Minor) []parity.Reading {
	return []parity.Reading{h.Reading(parity.Direct, parity.Google, night, 20000), h.Reading(seller, parity.Google, night, cents)}
}

func limitsTests(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, "desk@hotel.example", atSeven)
	h.Check(nights(h, "booking", 10, 10, 18000)...)
	for _, preview := range []string{path, h.Path} {
		got := servertest.Call[digest.Preview](w.Account, "GET", preview+"/digest", nil)
		w.says(got.Subject+got.Text+got.HTML, "1 new", "10% cheaper", "<!doctype html>", "10% cheaper")
		w.omits(got.Text+got.HTML, digest.UnsubscribePath)
	}
	for range digest.TestsAnHour {
		w.OK("POST", path+"/test-digest", nil)
		w.says(w.smtp.Next(w.t).Subject, "[Test] Hotel Lípa: 1 new")
	}
	if status, _ := w.Do("POST", path+"/test-digest", nil); status != http.StatusTooManyRequests {
		w.t.Errorf("one test too many: %d", status)
	}
	w.says(w.one(time.Monday, 8).Subject, "1 new")
	w.OK("POST", path+"/test-digest", nil)
	w.says(w.smtp.Next(w.t).Subject, "1 still open")
}

func refusesBadInput(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, " Desk@Hotel.example ", atSeven)
	for body, cause := range map[string]string{
		`{"email": "desk@hotel.example", "frequency": "daily", "hour": 9}`:                      "already on",
		`{"email": "a@hotel.example\r\nBcc: b@hotel.example", "frequency": "daily", "hour": 9}`: "not an e-mail address",
		`{"email": "a@hotel.example", "frequency": "weekly", "hour": 9}`:                        "weekday",
		`{"email": "a@hotel.example", "frequency": "hourly", "hour": 9}`:                        "frequency",
		`{"email": "a@hotel.example", "frequency": "daily", "hour": 24}`:                        "hour",
	} {
		status, reply := w.Do("POST", h.Path+"/recipients", body)
		w.says(fmt.Sprint(status, string(reply)), "422", cause)
	}
	stranger := w.Server.NewAccount()
	for _, call := range [][2]string{{"GET", path}, {"DELETE", path}, {"GET", path + "/digest"}, {"POST", path + "/test-digest"}, {"GET", h.Path + "/recipients"}, {"GET", h.Path + "/digest"}} {
		if status, _ := stranger.Do(call[0], call[1], nil); status != http.StatusNotFound {
			w.t.Errorf("%s by another account: %d", call, status)
		}
	}
	w.OK("PUT", path, digest.Subscription{Email: "owner@hotel.example", Schedule: atSeven})
	w.says(string(w.OK("GET", h.Path+"/recipients", nil)), "owner@hotel.example", `"state":"active"`)
	w.OK("DELETE", path, nil)
	w.says(string(w.OK("GET", h.Path+"/recipients", nil)), `"items":[]`)
}

func TestWithoutAMailServerThereIsOnlyThePreview(t *testing.T) {
	w := world{Account: servertest.Start(t, storetest.SQLite(t)).NewAccount(), t: t}
	h := w.NewHotel("Hotel Lípa")
	status, reply := w.Do("POST", h.Path+"/recipients", digest.Subscription{Email: "desk@hotel.example", Schedule: atSeven})
	w.says(fmt.Sprint(status, string(reply)), "422", "--smtp-url")
	w.says(string(w.OK("GET", h.Path+"/digest", nil)), "Hotel Lípa: no prices")
}
