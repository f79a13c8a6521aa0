package plan

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Of the tasks that are due, the most urgent goes first. A routine read's urgency is about its age in days, and
// these ranks lie above any such. Within a rank the nearer night wins.
const (
	urgencyOfFollowUp  = 7000
	urgencyOfCalendar  = 6000
	urgencyOfNeighbour = 5000
	urgencyOfChange    = 4000
	urgencyOfLikelyFix = 3000
	urgencyOfNewList   = 2000
	urgencyOfFirstRead = 1000
)

// Next is the most urgent task that is due, or else the first to come, whose Due may be Never. The plan also
// changes at midnight and with the findings, so a caller that waits should ask again now and then.
func (h *Hotel) Next(now chrono.Instant) Task {
	onGoogle := h.nextOn(Google, now)
	onPage := h.nextOn(Page, now)

	// Pages are slow. They hold up Google only for what cannot wait.
	cannotWait := onPage.Due == now && (onPage.Reason == Confirmation || onPage.Reason == NewPriceList)
	if cannotWait || onPage.Due < onGoogle.Due {
		return onPage
	}

	onGoogle.WithCalendar = onGoogle.Stay.Occupancy == h.UsualPartySize() && h.calendarIsDue(now)
	return onGoogle
}

func (h *Hotel) nextOn(route Route, now chrono.Instant) Task {
	allowance := h.Allowances[route]
	if allowance.Left <= 0 {
		return Task{Due: Never}
	}

	need := h.Need(route, now)
	c := choice{
		Hotel:       h,
		route:       route,
		now:         now,
		today:       now.Date(h.Zone),
		pace:        newPace(allowance, need, h.Memory.PacedAt(route), now),
		smallBudget: allowance.Monthly < smallBudgetPerStay*need.Stays,
		best:        Task{Due: Never},
	}

	c.considerFindings()
	c.considerNewPriceList()
	if route == Google || !h.PageNeedsWitness {
		c.considerRange()
	}
	if route == Google {
		c.considerBeyondRange()
	}
	return c.best
}

// smallBudgetPerStay is the reads a month under which findings share their second looks.
const smallBudgetPerStay = 10

// choice is the search for the best task on one route.
type choice struct {
	*Hotel
	route       Route
	now         chrono.Instant
	today       chrono.Date
	pace        pace
	smallBudget bool
	best        Task
}

// consider weighs a read, which may go ahead of the pace if its reason allows.
func (c *choice) consider(stay parity.Stay, reason Reason, earliest chrono.Instant, urgency float64) {
	c.keepIfBest(Task{Stay: stay, Reason: reason, Due: earliest, urgency: urgency, paced: !c.pace.allowsAtOnce(reason)})
}

// keepIfBest keeps a task that can be done earlier than the best so far, or at the same time and is more urgent.
func (c *choice) keepIfBest(task Task) {
	if !c.canRead(c.route, task.Stay, c.now) {
		return
	}

	task.Route = c.route
	task.Due = max(task.Due, c.now, c.Allowances[c.route].NotBefore, c.lastRead(c.route, task.Stay).RetryAt)
	if task.paced {
		task.Due = max(task.Due, c.pace.nextRead)
	}

	if task.Due < c.best.Due || task.Due == c.best.Due && task.urgency > c.best.urgency {
		c.best = task
	}
}

// nearestFirst is the urgency of a stay within a rank.
func (c *choice) nearestFirst(rank float64, stay parity.Stay) float64 {
	return rank - float64(stay.Date-c.today)
}
