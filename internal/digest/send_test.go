package digest_test

import (
	"fmt"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func followsChanges(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, "desk@hotel.example", atSeven)
	moveHour := func(hour int) {
		w.OK("PUT", path, digest.Subscription{Email: "desk@hotel.example", Schedule: digest.Schedule{Frequency: digest.Daily, Hour: hour}})
	}
	w.nothingMore()
	w.one(time.Monday, 7)

	w.Server.Clock.Advance(-2 * day)
	w.none(time.Sunday, 7)
	moveHour(18)
	w.none(time.Monday, 18)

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

	w.Server.Clock.Advance(364 * day)
	w.one(time.Friday, 15)
	w.Server.Clock.Advance(-364 * day)
	w.nothingMore()
	w.one(time.Saturday, 15)
}

func outlastsMailServer(w world) {
	h := w.NewHotel("Hotel Lípa")
	path, gone := w.add(h, "desk@hotel.example", atSeven), w.add(h, "nobody@hotel.example", atSeven)
	h.Check(nights(h, "booking", 10, 10, 18000)...)
	w.smtp.Refusing.Store(true)
	w.none(time.Monday, 7)
	if r := w.recipient(path); r.LastError != "the mail server refused the message (SMTP 451)" || r.SentAt != 0 || r.NextAt.Sub(w.Server.Now()) > time.Hour {
		w.t.Errorf("%+v", r)
	}
	status, reply := w.Do("POST", path+"/test-digest", nil)
	w.says(fmt.Sprint(status, string(reply)), "503", "SMTP 451")

	w.smtp.Refusing.Store(false)
	w.says(w.one(time.Monday, 9).Subject, "1 new")
	if r := w.recipient(path); r.LastError != "" || r.SentAt == 0 {
		w.t.Errorf("%+v", r)
	}
	servertest.Eventually(w.t, "the bad address shown", func() bool { return w.recipient(gone).LastError == "the mail server refused the address (SMTP 550)" })
}

func pauses(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, "desk@hotel.example", atSeven)
	h.Rule.Enabled = false
	h.OK("PUT", h.Path+"/alert-rule", h.Rule)
	w.none(time.Monday, 7)
	if r := w.recipient(path); r.State != digest.Paused || r.NextAt != 0 {
		w.t.Errorf("%+v", r)
	}
	h.Rule.Enabled = true
	h.OK("PUT", h.Path+"/alert-rule", h.Rule)
	w.none(time.Monday, 12)
	w.one(time.Tuesday, 7)
}

func survivesRestarts(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, "desk@hotel.example", digest.Schedule{Frequency: digest.Weekly, Weekday: "wednesday", Hour: 7})
	w.none(time.Tuesday, 7)
	w.Server.Stop()
	w.Server.Clock.Advance(14 * day)
	w.moveTo(time.Thursday, 9)

	w.Server = w.Server.Node()
	w.says(w.smtp.Next(w.t).Text, "Weekly digest, Thursday") // the server sends it by itself
	w.nothingMore()
	if next := w.recipient(path).NextAt.Time().In(prague); next.Format("Monday 15:04") != "Wednesday 07:00" || chrono.InstantOf(next).Sub(w.Server.Now()) > 7*day {
		w.t.Errorf("next at %s", next)
	}

	other := w.Server.Node()
	w.moveTo(time.Wednesday, 7)
	var nodes sync.WaitGroup
	for _, node := range []*servertest.Server{w.Server, other, w.Server, other} {
		nodes.Go(func() {
			if err := node.Digests.SendDue(w.t.Context()); err != nil {
				w.t.Error(err)
			}
		})
	}
	nodes.Wait()
	w.smtp.Next(w.t)
	w.none(time.Thursday, 7)

	// A node that died with a digest claimed holds it no longer than its lease.
	w.moveTo(time.Wednesday, 6)
	_, err := w.Server.DB.Exec(w.t.Context(), store.Unscoped, `UPDATE recipients SET held_until = due_at + 600000`)
	servertest.Must(w.t, err)
	w.one(time.Wednesday, 7)
}
