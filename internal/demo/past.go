package demo

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// clock is the real one, set back while the past is played.
type clock struct{ behind atomic.Int64 }

func (c *clock) now() chrono.Instant { return chrono.Now().Add(-time.Duration(c.behind.Load())) }

// moveTo goes neither back nor beyond the real time.
func (c *clock) moveTo(at chrono.Instant) {
	c.behind.Store(min(c.behind.Load(), int64(max(0, chrono.Now().Sub(at)))))
}

const (
	historyDays  = 28
	nightsAhead  = 30
	lastCheck    = 5 * time.Hour  // ago
	googleLinked = 28 * time.Hour // long enough ago for a finding's daily recheck
	pageLinked   = googleLinked - time.Hour
)

type step struct {
	ago time.Duration
	do  func(context.Context) error
}

// playPast does what the group's people and the scheduler did until now, and leaves the clock at the real time.
func (g *group) playPast(ctx context.Context) error {
	steps := []step{
		{7*day + 3*time.Hour, g.dismissAgreedRate},
		{6*day + 2*time.Hour, g.takeUpPromotion},
		{2*day + 4*time.Hour, g.chasePromotion},
		{2 * day, g.bookTestStay},
		{googleLinked + 2*time.Hour, g.turnAlertsOn},
		{googleLinked, g.deliver},
		{googleLinked, g.link(almorenga, googleProvider, engineProvider)},
		{googleLinked, g.runScheduler(pageLinked)},
		{pageLinked, g.link(almorenga, pageProvider)},
		{pageLinked, g.runScheduler(pageLinked)},
		{pageLinked, g.deliver},
		{pageLinked - day, g.runScheduler(0)},
		{0, g.link(vrbolin, googleProvider, engineProvider, pageProvider)},
	}
	for daysAgo := range historyDays + 1 {
		ago := time.Duration(daysAgo)*day + lastCheck
		for _, p := range properties {
			if p != almorenga || ago > googleLinked {
				steps = append(steps, step{ago, g.handInPrices(p, daysAgo)})
			}
		}
		steps = append(steps, step{ago, g.Monitor.Expire})
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.ago, a.ago) })
	for _, s := range steps {
		g.clock.moveTo(g.market.start.Add(-s.ago))
		if err := s.do(ctx); err != nil {
			return err
		}
	}
	g.clock.behind.Store(0)
	return nil
}

// runScheduler lets time go by until so long ago, with every check that falls due.
func (g *group) runScheduler(until time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		for {
			next, err := g.Schedule.CatchUp(ctx)
			if err != nil || next > g.market.start.Add(-until) {
				return err
			}
			g.clock.moveTo(next)
		}
	}
}

// deliver sends the events so far, while their findings are still open.
func (g *group) deliver(ctx context.Context) error {
	sending, stop := context.WithCancel(ctx)
	var sender sync.WaitGroup
	sender.Go(func() { g.Webhooks.Sender.Run(sending) })
	defer sender.Wait()
	defer stop()
	for ticks := time.Tick(10 * time.Millisecond); ; <-ticks {
		pending, err := g.Webhooks.List(ctx, g.manager, g.ids[almorenga], alert.Filter{Status: alert.Pending}, store.Page{})
		if err != nil || len(pending.Items) == 0 {
			return err
		}
	}
}
