package digest_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestEachPeriodHasOneDigest(t *testing.T) {
	play(t,
		changesOfHourZoneAndClockLeaveOneAPeriod,
		aMailServerThatIsDownOnlyDelaysIt,
		turningAlertingOffPausesIt,
		restartsAndTwoNodesLeaveOneLate, // last, because it stops the server
	)
}

func changesOfHourZoneAndClockLeaveOneAPeriod(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, desk, atSeven)
	moveHour := func(hour int) {
		schedule := digest.Schedule{Frequency: digest.Daily, Hour: hour}
		w.OK("PUT", path, digest.Subscription{Email: desk, Schedule: schedule})
	}
	w.nothingMore()
	w.one(time.Monday, 7)

	// Neither a clock that is set back nor a later hour repeats a period.
	w.Server.Clock.Advance(-2 * day)
	w.none(time.Sunday, 7)
	moveHour(18)
	w.none(time.Monday, 18)

	// An hour that has passed is served at once.
	w.none(time.Tuesday, 12)
	moveHour(7)
	w.one(time.Tuesday, 13)

	w.OK("PATCH", h.Path, `{"timezone": "Asia/Dubai"}`)
	w.none(time.Wednesday, 2)
	w.one(time.Wednesday, 5)
	w.OK("PATCH", h.Path, `{"timezone": "Europe/Lisbon"}`)
	w.none(time.Wednesday, 12)
	w.none(time.Thursday, 7)
	w.one(time.Thursday, 8)

	// A clock that was a year ahead does not silence the year.
	w.Server.Clock.Advance(364 * day)
	w.one(time.Friday, 15)
	w.Server.Clock.Advance(-364 * day)
	w.nothingMore()
	w.one(time.Saturday, 15)
}

func aMailServerThatIsDownOnlyDelaysIt(w world) {
	h := w.NewHotel("Hotel Lípa")
	path, unknown := w.add(h, desk, atSeven), w.add(h, "nobody@hotel.example", atSeven)
	h.Check(nights(h, "booking", 10, 10, 18000)...)

	w.smtp.Refusing.Store(true)
	w.none(time.Monday, 7)
	waiting := w.recipient(path)
	servertest.Equal(w.t, "the error", waiting.LastError, "the mail server refused the message (SMTP 451)")
	if waiting.SentAt != 0 || waiting.NextAt.Sub(w.Server.Now()) > time.Hour {
		w.t.Errorf("the recipient is %+v", waiting)
	}
	w.refuses(http.StatusServiceUnavailable, "SMTP 451", path+"/test-digest", nil)

	w.smtp.Refusing.Store(false)
	w.says(w.one(time.Monday, 9).Subject, "1 new")
	if served := w.recipient(path); served.LastError != "" || served.SentAt == 0 {
		w.t.Errorf("the recipient is %+v", served)
	}
	servertest.Equal(w.t, "the error", w.recipient(unknown).LastError, "the mail server refused the address (SMTP 550)")
}

func turningAlertingOffPausesIt(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, desk, atSeven)

	h.SetRule(func(rule *hotel.AlertRule) { rule.Enabled = false })
	w.none(time.Monday, 7)
	if r := w.recipient(path); r.State != digest.Paused || r.NextAt != 0 {
		w.t.Errorf("the recipient is %+v", r)
	}

	h.SetRule(func(rule *hotel.AlertRule) { rule.Enabled = true })
	w.none(time.Monday, 12)
	w.one(time.Tuesday, 7)
}

func restartsAndTwoNodesLeaveOneLate(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, desk, digest.Schedule{Frequency: digest.Weekly, Weekday: "wednesday", Hour: 7})
	w.none(time.Tuesday, 7)

	w.Server.Stop()
	w.Server.Clock.Advance(14 * day)
	w.moveTo(time.Thursday, 9)
	w.Server = w.Server.Node()
	w.says(w.smtp.Next(w.t).Text, "Weekly digest, Thursday") // the server sends it by itself
	w.nothingMore()

	next := w.recipient(path).NextAt
	if next.Time().In(prague).Format("Monday 15:04") != "Wednesday 07:00" || next.Sub(w.Server.Now()) > 7*day {
		w.t.Errorf("the next is at %s", next)
	}

	other := w.Server.Node()
	w.moveTo(time.Wednesday, 7)
	var nodes sync.WaitGroup
	for _, node := range []*servertest.Server{w.Server, other, w.Server, other} {
		nodes.Go(func() {
			if err := node.Jobs.RunChore(w.t.Context(), "send digests"); err != nil {
				w.t.Error(err)
			}
		})
	}
	nodes.Wait()
	w.oneNow()
}
