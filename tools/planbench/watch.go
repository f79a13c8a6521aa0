package main

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

var (
	start      = chrono.InstantOf(time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC))
	firstNight = start.Date(time.UTC)
)

func hourOf(at chrono.Instant) int { return int(at.Sub(start) / time.Hour) }

func nightOf(stay parity.Stay) int { return int(stay.Date - firstNight) }

// watch is the findings that some way of reading has open in a market. A read opens or closes its night's.
type watch struct {
	market *market
	open   [allNights]*plan.Finding
	score  score
}

// score counts hours of nights in range, and paid reads.
type score struct {
	undercut int
	caught   int // undercut, with an open finding
	outdated int // with an open finding, and no longer undercut
	reads    int
}

func (s *score) add(other score) {
	s.undercut += other.undercut
	s.caught += other.caught
	s.outdated += other.outdated
	s.reads += other.reads
}

func (s score) caughtPercent() float64 { return 100 * float64(s.caught) / float64(s.undercut) }

func (s score) outdatedPercent() float64 {
	return 100 * float64(s.outdated) / float64(s.caught+s.outdated)
}

// reader does the reads of one hour.
type reader func(w *watch, from, until chrono.Instant)

func measure(m *market, read reader) score {
	w := &watch{market: m}
	for hour := range totalHours {
		if hour >= warmUpDays*hoursPerDay {
			w.count(hour)
		}

		from := start.Add(time.Duration(hour) * time.Hour)
		read(w, from, from.Add(time.Hour))
	}
	return w.score
}

func (w *watch) count(hour int) {
	tonight := hour / hoursPerDay
	for night := tonight; night < tonight+nightsAhead; night++ {
		undercut := w.market.undercut(night, hour)
		open := w.open[night] != nil

		if undercut {
			w.score.undercut++
		}
		if open && undercut {
			w.score.caught++
		}
		if open && !undercut {
			w.score.outdated++
		}
	}
}

func (w *watch) read(stay parity.Stay, now chrono.Instant) {
	night := nightOf(stay)
	f := w.open[night]
	w.score.reads++

	switch {
	case !w.market.undercut(night, hourOf(now)):
		w.open[night] = nil
	case f == nil:
		f = &plan.Finding{Stay: stay, Seller: "booking", Trust: parity.SeenOnce, DetectedAt: now, ReadAt: now}
		w.open[night] = f
	default:
		f.ReadAt = now
		if now >= f.DetectedAt.Add(plan.SecondLookAfter) {
			f.Trust = parity.SeenTwice
		}
	}
}

func (w *watch) findings(today chrono.Date) []plan.Finding {
	var open []plan.Finding
	for _, f := range w.open[today-firstNight:] {
		if f != nil {
			open = append(open, *f)
		}
	}
	return open
}
