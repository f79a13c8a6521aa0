package main

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

// inTurn reads one night after another at an even pace, and starts again at tonight.
// Unlike the planner, it spends nothing on second looks.
func inTurn(budget int) reader {
	due := start
	next := firstNight

	return func(w *watch, _, until chrono.Instant) {
		for due < until {
			today := due.Date(time.UTC)
			if next < today || next >= today+nightsAhead {
				next = today
			}
			w.read(parity.NewStay(next, 1, 2), due)
			next++

			monthStart, monthEnd := plan.Month(due)
			due += (monthEnd-monthStart)/chrono.Instant(budget) + 1
		}
	}
}

// planned is the product's planner, told what the server would tell it.
type planned struct {
	hotel     plan.Hotel
	hasEngine bool
}

// sources is what the planner has besides reads of Google.
type sources struct{ engine, calendar bool }

func withPlanner(has sources) func(budget int) reader {
	return func(budget int) reader {
		p := &planned{hasEngine: has.engine}
		p.hotel = plan.Hotel{
			Zone:        time.UTC,
			NightsAhead: nightsAhead,
			PartySizes:  []int{2},
			StayLengths: []int{1},
			Memory:      new(plan.Memory),
		}
		p.hotel.Allowances[plan.Google] = plan.Allowance{Monthly: budget, HasCalendar: has.calendar}
		return p.readHour
	}
}

func (p *planned) readHour(w *watch, now, until chrono.Instant) {
	allowance := &p.hotel.Allowances[plan.Google]
	if monthStart, _ := plan.Month(now); now == monthStart {
		allowance.Left = allowance.Monthly
	}

	if p.hasEngine {
		due, _ := p.hotel.StaysToWatch(now)
		for _, stay := range due {
			p.hotel.RecordOwnPrice(stay, w.market.own[nightOf(stay)][hourOf(now)], now)
		}
	}

	for now < until {
		p.hotel.Findings = w.findings(now.Date(time.UTC))
		task := p.hotel.Next(now)
		if task.Due > now {
			now = task.Due
			continue
		}

		now++ // a read takes time, so no two have the same
		p.perform(w, task, min(now, until-1))
	}
}

func (p *planned) perform(w *watch, task plan.Task, now chrono.Instant) {
	allowance := &p.hotel.Allowances[plan.Google]
	allowance.Left--

	if task.WithCalendar {
		allowance.Left -= plan.CalendarCost - 1
		w.score.reads += plan.CalendarCost - 1
		p.hotel.RecordCalendar(w.calendar(now), now)
	}

	own := w.market.own[nightOf(task.Stay)][hourOf(now)]
	if p.hasEngine {
		p.hotel.RecordOwnPrice(task.Stay, own, now)
	}
	p.hotel.RecordOfficialPrice(task.Stay, own)
	p.hotel.RecordRead(task, now)
	w.read(task.Stay, now)
}

func (w *watch) calendar(now chrono.Instant) map[chrono.Date]money.Minor {
	lowest := map[chrono.Date]money.Minor{}
	today := now.Date(time.UTC)
	for date := today; date < today+nightsAhead; date++ {
		lowest[date] = w.market.calendarPrice(int(date-firstNight), hourOf(now))
	}
	return lowest
}
