package digest_test

import (
	"path"
	"reflect"
	"runtime"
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

const (
	day  = 24 * time.Hour
	desk = "desk@hotel.example"
)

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
	return world{Account: s.NewAccount(), smtp: smtp, t: t}
}

// play runs scenarios one after another on each database. Each starts on a Monday at 06:30 in Prague.
func play(t *testing.T, scenarios ...func(world)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		shared := start(t, at)

		for _, scenario := range scenarios {
			name := runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name()
			t.Run(path.Ext(name)[1:], func(t *testing.T) {
				s := *shared.Server
				s.T = t
				for _, earlier := range []string{`DELETE FROM recipients`, `DELETE FROM hotels`} {
					_, err := s.DB.Exec(t.Context(), store.Unscoped, earlier)
					servertest.Must(t, err)
				}

				w := world{Account: s.NewAccount(), smtp: shared.smtp, t: t}
				w.moveTo(time.Monday, 6)
				scenario(w)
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

// add makes an address follow a hotel, and gives the recipient's path.
func (w world) add(h *servertest.Hotel, email string, schedule digest.Schedule) string {
	w.t.Helper()
	sub := digest.Subscription{Email: email, Schedule: schedule}
	return "/recipients/" + servertest.Call[digest.Recipient](w.Account, "POST", h.Path+"/recipients", sub).ID.String()
}

func (w world) recipient(path string) digest.Recipient {
	w.t.Helper()
	return servertest.Call[digest.Recipient](w.Account, "GET", path, nil)
}

// send runs the server's chore and its jobs. A job from before the clock moved would keep out a new one.
func (w world) send() {
	w.t.Helper()
	ctx, jobs, kind := w.t.Context(), w.Server.Jobs, digest.MailJob{}.Kind()

	servertest.Must(w.t, jobs.Drain(ctx, kind))
	servertest.Must(w.t, jobs.RunChore(ctx, "send digests"))
	servertest.Must(w.t, jobs.Drain(ctx, kind))
}

// one is the only mail that is due at a time.
func (w world) one(weekday time.Weekday, hour int) mailtest.Received {
	w.t.Helper()
	w.moveTo(weekday, hour)
	return w.oneNow()
}

func (w world) oneNow() mailtest.Received {
	w.t.Helper()
	w.send()
	if len(w.smtp.Inbox) == 0 {
		w.t.Fatalf("no mail at %s", w.Server.Now())
	}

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
	w.send()
	if len(w.smtp.Inbox) > 0 {
		w.t.Fatalf("one mail too many at %s: %s", w.Server.Now(), w.smtp.Next(w.t).Subject)
	}
}

// says wants parts of a text, in order.
func (w world) says(text string, parts ...string) {
	w.t.Helper()
	rest := strings.ReplaceAll(text, "\u00a0", " ")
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

// refuses wants a POST to fail with a status and a cause.
func (w world) refuses(status int, cause, path string, body any) {
	w.t.Helper()
	got, reply := w.Do("POST", path, body)
	servertest.Equal(w.t, "the status of "+string(reply), got, status)
	w.says(string(reply), cause)
}

// nights is a seller's price against the hotel's 200 euros, from one night ahead to another.
func nights(h *servertest.Hotel, seller parity.Channel, first, last int, cents money.Minor) []parity.Reading {
	var readings []parity.Reading
	for night := first; night <= last; night++ {
		readings = append(readings, h.Pair(seller, night, 20000, cents)...)
	}
	return readings
}

func onGoogle(h *servertest.Hotel, seller parity.Channel, night int, cents money.Minor) []parity.Reading {
	return []parity.Reading{
		h.Reading(parity.Direct, parity.Google, night, 20000),
		h.Reading(seller, parity.Google, night, cents),
	}
}
