package demo

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	historyDays = 28
	nightsAhead = 30
	guests      = 2

	// How long before the start of the demo these happened.
	lastHandedIn = 5 * time.Hour
	googleLinked = 28 * time.Hour // long enough ago for a finding's daily recheck
	pageLinked   = googleLinked - time.Hour
	alertsOn     = googleLinked + 2*time.Hour
)

// action is something that a person or the scheduler does.
type action func(context.Context) error

type step struct {
	ago time.Duration
	do  action
}

// playPast does what the group's people and the scheduler did until now, and leaves the clock at the real time.
func (g *group) playPast(ctx context.Context) error {
	steps := slices.Concat(g.story(), g.dailyPrices())
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.ago, a.ago) })

	for _, s := range steps {
		g.clock.advanceTo(g.market.start.Add(-s.ago))
		if err := s.do(ctx); err != nil {
			return err
		}
	}

	g.clock.setBack(0)
	return nil
}

func (g *group) story() []step {
	return []step{
		{ago: 7*day + 3*time.Hour, do: g.dismissAgreedRate},
		{ago: 6*day + 2*time.Hour, do: g.takeUpPromotion},
		{ago: 2*day + 4*time.Hour, do: g.chasePromotion},
		{ago: 2 * day, do: g.bookTestStay},

		{ago: alertsOn, do: g.turnAlertsOn},
		{ago: alertsOn, do: g.subscribeToDigest},
		{ago: googleLinked, do: g.deliver},

		{ago: googleLinked, do: g.link(almorenga, googleProvider, engineProvider)},
		{ago: googleLinked, do: g.runSchedulerUntil(pageLinked)},
		{ago: pageLinked, do: g.link(almorenga, pageProvider)},
		{ago: pageLinked, do: g.runSchedulerUntil(pageLinked)},
		{ago: pageLinked, do: g.deliver},
		{ago: pageLinked - day, do: g.runSchedulerUntil(0)},

		{ago: 0, do: g.addDestination},
		{ago: 0, do: g.link(vrbolin, googleProvider, engineProvider, pageProvider)},
		{ago: 0, do: g.importPriceList(kosatec)},
		{ago: 0, do: g.link(kosatec, googleProvider, pageProvider)},
	}
}

// dailyPrices hands in each hotel's prices once a day, until the scheduler takes over.
func (g *group) dailyPrices() []step {
	var steps []step
	for daysAgo := range historyDays + 1 {
		ago := time.Duration(daysAgo)*day + lastHandedIn

		for _, p := range properties {
			isScheduled := p.route == byPriceList || p == almorenga && ago <= googleLinked
			if !isScheduled {
				steps = append(steps, step{ago: ago, do: g.handInPrices(p, daysAgo)})
			}
		}
		steps = append(steps, step{ago: ago, do: g.Monitor.Expire})
	}
	return steps
}

// runSchedulerUntil lets time go by until so long ago, with every check that falls due.
func (g *group) runSchedulerUntil(ago time.Duration) action {
	return func(ctx context.Context) error {
		for {
			nextDue, err := g.Schedule.CatchUp(ctx)
			if err != nil {
				return err
			}
			if nextDue > g.market.start.Add(-ago) {
				return nil
			}
			g.clock.advanceTo(nextDue)
		}
	}
}

// deliver sends the events so far, while their findings are still open.
func (g *group) deliver(ctx context.Context) error {
	sending, stop := context.WithCancel(ctx)
	var sender sync.WaitGroup
	sender.Go(func() { g.Alerts.Sender.Run(sending) })
	defer sender.Wait()
	defer stop()

	onlyPending := alert.Filter{Status: alert.Pending}
	for {
		pending, err := g.Alerts.List(ctx, g.manager, g.ids[almorenga], onlyPending, store.Page{})
		if err != nil || len(pending.Items) == 0 {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}
