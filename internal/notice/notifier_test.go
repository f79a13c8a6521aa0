package notice_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/notice"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/jobs/jobstest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// office is an account whose administrators' mail the test reads.
type office struct {
	*servertest.Account
	t      *testing.T
	smtp   *mailtest.Server
	nights int
}

func newOffice(t *testing.T, at store.Location) *office {
	smtp := mailtest.Start(t)
	s := servertest.Start(t, at, func(c *server.Config) { c.SMTPURL = smtp.URL })
	return &office{Account: s.NewAccount(), t: t, smtp: smtp}
}

// undercut makes one more delivery for a hotel, and waits for its end.
func (o *office) undercut(h *servertest.Hotel) {
	o.nights++
	h.Undercut(18000, o.nights)
	h.Settled()
}

// mailsAfter lets time pass, has three nodes look at once, and gives the mails that follow.
func (o *office) mailsAfter(wait time.Duration) []mailtest.Received {
	o.t.Helper()
	o.Server.Clock.Advance(wait)

	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			if err := o.Server.Jobs.RunChore(o.t.Context(), "tell of troubles"); err != nil {
				o.t.Error(err)
			}
		})
	}
	nodes.Wait()

	err := o.Server.Jobs.Drain(o.t.Context(), notice.MailJob{}.Kind())
	if !o.smtp.Refusing.Load() {
		servertest.Must(o.t, err)
	}

	var mails []mailtest.Received
	for len(o.smtp.Inbox) > 0 {
		mails = append(mails, o.smtp.Next(o.t))
	}
	return mails
}

func (o *office) wantNone(wait time.Duration) {
	o.t.Helper()
	if mails := o.mailsAfter(wait); len(mails) > 0 {
		o.t.Fatalf("a mail came: %s", mails[0].Text)
	}
}

func (o *office) wantOne(wait time.Duration, words ...string) {
	o.t.Helper()
	mails := o.mailsAfter(wait)
	if len(mails) != 1 {
		o.t.Fatalf("%d mails came, want one with %q", len(mails), words)
	}

	whole := mails[0].To + mails[0].Subject + mails[0].Text
	for _, word := range append(words, o.Actor.Name) {
		if !strings.Contains(whole, word) {
			o.t.Errorf("no %q in %s", word, whole)
		}
	}
}

func TestAnAdministratorHearsOfATroubleOnceUntilItHasRecovered(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		o := newOffice(t, at)
		var hotels []*servertest.Hotel
		for i := range 13 {
			hotels = append(hotels, o.NewHotel(fmt.Sprintf("Hotel %02d", i)))
		}
		o.wantNone(0)

		// A mail server that is down only delays the mail.
		o.smtp.Refusing.Store(true)
		o.OK("DELETE", "/signing-key", nil)
		for _, h := range hotels[1:] {
			o.undercut(h)
		}
		o.wantNone(0)
		o.smtp.Refusing.Store(false)
		jobstest.RetryNow(t, o.Server.DB)
		o.wantOne(0, "Webhook deliveries are failing", "Hotel 01: the account has no signing key", "and 2 more",
			o.Server.URL+hotels[1].Path+"/settings/deliveries")

		// Another hotel is the same trouble. Another trouble waits for the end of the quiet hour.
		o.Server.Receiver.Answer("/chat", servertest.Status(http.StatusGone))
		chat := servertest.Call[api.Destination](o.Account, "POST", "/destinations",
			map[string]any{"name": "Revenue", "kind": "slack", "url": o.Server.Receiver.URL + "/chat"})
		o.undercut(hotels[0])
		o.wantNone(time.Minute)
		o.wantOne(time.Hour, "Alerts to a destination are failing", "Revenue: the receiver rejected")
		o.wantNone(12 * time.Hour)

		o.OK("DELETE", "/destinations/"+chat.ID.String(), nil)
		o.OK("POST", "/signing-key", nil)
		for _, h := range hotels {
			o.undercut(h)
		}
		o.wantNone(2 * time.Hour)

		o.OK("DELETE", "/signing-key", nil)
		o.undercut(hotels[5])
		o.wantOne(time.Minute, "Webhook deliveries are failing", "Hotel 05")
	})
}

func TestNeitherAShortRespiteNorAFinderThatFailsIsARecovery(t *testing.T) {
	o := newOffice(t, storetest.SQLite(t))
	config := o.Server.Config
	o.Server.Stop() // so that only this test's own notifier looks, and takes the jobs
	stopped := []notice.Trouble{{Account: o.Actor.Account, Key: "source", Title: "A source has stopped"}}

	var present []notice.Trouble
	var blindness error
	notifier := newNotifier(t, config, func(context.Context) ([]notice.Trouble, error) { return present, blindness })
	look := func(wait time.Duration) {
		o.Server.Clock.Advance(wait)
		if err := notifier.Dispatch(t.Context()); !errors.Is(err, blindness) {
			t.Fatal(err)
		}
		servertest.Must(t, notifier.Jobs.Drain(t.Context(), notice.MailJob{}.Kind()))
	}

	present = stopped
	look(0)
	present = nil
	look(30 * time.Minute)
	blindness = errors.New("cannot look")
	look(2 * time.Hour)
	present, blindness = stopped, nil
	look(48 * time.Hour)

	servertest.Equal(t, "mails", len(o.smtp.Inbox), 1)
}

// newNotifier makes one with a single finder, whose jobs run only when they are drained.
func newNotifier(t *testing.T, config server.Config, finder notice.Finder) *notice.Notifier {
	t.Helper()
	mailer, err := mail.New(mail.Config{URL: config.SMTPURL})
	servertest.Must(t, err)

	db := storetest.Open(t, config.Data)
	notifier := &notice.Notifier{DB: db, Jobs: jobs.New(db, config.Log), Mailer: mailer, Now: config.Now}
	notifier.Finders = []notice.Finder{finder}
	jobs.Register(notifier.Jobs, notice.JobOptions, notifier.Send)
	servertest.Must(t, notifier.Jobs.Prepare(t.Context()))
	return notifier
}

func TestAnAdministratorOfSomeHotelsHearsOnlyOfThose(t *testing.T) {
	o := newOffice(t, storetest.SQLite(t))
	own, other := o.NewHotel("Hotel Linden"), o.NewHotel("Hotel Thames")
	limited := o.AsUserOf(account.Admin, account.Selection{Hotels: []ident.ID{own.ID}})
	o.OK("DELETE", "/signing-key", nil)
	o.undercut(own)
	o.undercut(other)

	mails := o.mailsAfter(0)

	servertest.Equal(t, "mails", len(mails), 2)
	for _, got := range mails {
		if got.To == limited.Actor.Name && strings.Contains(got.Text, "Thames") {
			t.Errorf("the limited administrator read: %s", got.Text)
		}
	}
}
