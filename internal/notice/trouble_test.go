package notice_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/notice"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestAdministratorsHearOfATroubleOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		// The server has no mailer, so that only the test's own watch tells of anything.
		s, smtp := servertest.Start(t, at), mailtest.Start(t)
		mailer, err := mail.New(mail.Config{URL: smtp.URL})
		servertest.Must(t, err)
		a := s.NewAccount()
		s.NewAccount()
		var stopped []notice.Trouble
		var blind error
		watch := &notice.Notifier{DB: s.DB, Mailer: mailer, Now: s.Now, Log: s.Log, Finders: []notice.Finder{
			s.Troubles.Finders[0], func(context.Context) ([]notice.Trouble, error) { return stopped, blind },
		}}
		// after lets time pass, has three nodes look at once, and wants one mail with some words or, with none, no mail.
		after := func(wait time.Duration, words ...string) {
			t.Helper()
			s.Clock.Advance(wait)
			var nodes sync.WaitGroup
			for range 3 {
				nodes.Go(func() {
					if err := watch.NotifyAdmins(t.Context()); !errors.Is(err, blind) {
						t.Error(err)
					}
				})
			}
			nodes.Wait()
			if len(smtp.Inbox) != min(len(words), 1) {
				t.Fatalf("%d mails, for %q", len(smtp.Inbox), words)
			}
			for range len(smtp.Inbox) {
				got := smtp.Next(t)
				for _, word := range append(words, a.Actor.Name) {
					if !strings.Contains(got.To+got.Subject+got.Text, word) {
						t.Errorf("no %q in %+v", word, got)
					}
				}
			}
		}
		night := 10
		deliver := func(h *servertest.Hotel, want alert.Status) {
			t.Helper()
			night++
			h.Check(h.Pair("booking", night, 20000, 18000)...)
			servertest.Eventually(t, string(want), func() bool { return h.Deliveries()[0].Status == want })
		}

		a.OK("DELETE", "/signing-key", nil)
		var hotels []*servertest.Hotel
		for i := range 13 {
			hotels = append(hotels, a.NewHotel(fmt.Sprintf("Hotel %02d", i)))
		}
		after(0)
		for _, h := range hotels[1:] {
			deliver(h, alert.Failed)
		}
		smtp.Refusing.Store(true)
		after(0)
		smtp.Refusing.Store(false)
		after(11*time.Minute, "Webhook deliveries are failing", "Hotel 01: the account has no signing key", s.URL+hotels[1].Path+"/settings/deliveries", "and 2 more")

		deliver(hotels[0], alert.Failed)
		stopped = []notice.Trouble{{Account: a.Actor.Account, Key: "source", Title: "A source has stopped"}}
		after(time.Minute)
		after(time.Hour, "StayParity: A source has stopped")

		// Neither a short respite nor a finder that fails is a recovery.
		was := stopped
		stopped = nil
		after(30 * time.Minute)
		blind = errors.New("cannot look")
		after(2 * time.Hour)
		stopped, blind = was, nil
		after(48 * time.Hour)

		a.OK("POST", "/signing-key", nil)
		for _, h := range hotels {
			deliver(h, alert.Delivered)
		}
		after(2 * time.Hour)
		a.OK("DELETE", "/signing-key", nil)
		deliver(hotels[5], alert.Failed)
		after(time.Minute, "Webhook deliveries are failing", "Hotel 05")
	})
}
