package plan

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// SecondLookAfter is how long a new finding waits for its first follow-up.
const SecondLookAfter = 30 * time.Minute

const (
	shortestInterval = 6 * time.Hour // between routine reads of one stay
	neighbourhood    = 2             // nights to either side of an undercut

	// Urgency is a read's age over the age that it should have. A stay never read counts as this old.
	unreadAge       = 120 * day
	followUpUrgency = 1e6
)

// sweepInterval is how often a night is worth reading, given reads to spare: tonight every six hours, and
// in three weeks daily.
func sweepInterval(nightsAhead chrono.Date) time.Duration {
	return shortestInterval + shortestInterval*time.Duration(nightsAhead)/7
}

// Next is the most urgent task that is due, or else the first to come, whose Due may be Never. The plan also
// changes at midnight and with the findings, so a caller that waits should ask again now and then.
func (h *Hotel) Next(now chrono.Instant) Task {
	best := Task{Due: Never}
	for route := range routeCount {
		task := h.nextOn(route, now)

		// Urgency counts only within a route, or slow pages would hold up the first reads on Google.
		confirmsNow := task.Due == now && task.Reason == Confirmation
		if task.Due < best.Due || confirmsNow {
			best = task
		}
	}
	return best
}

func (h *Hotel) nextOn(route Route, now chrono.Instant) Task {
	if h.Allowances[route].Left <= 0 {
		return Task{Due: Never}
	}

	c := choice{
		Hotel: h,
		route: route,
		now:   now,
		today: now.Date(h.Zone),
		pace:  h.pace(route, now),
		best:  Task{Due: Never},
	}
	c.considerFindings()
	c.considerRange()
	return c.best
}

// choice is the search for the best task on one route.
type choice struct {
	*Hotel
	route Route
	now   chrono.Instant
	today chrono.Date
	pace  pace
	best  Task
}

// consider keeps a task if it is due earlier than the best so far, or at the same time and more urgent.
func (c *choice) consider(stay parity.Stay, reason Reason, earliest chrono.Instant, urgency float64) {
	task := Task{Stay: stay, Route: c.route, Reason: reason, urgency: urgency}
	task.Due = max(c.now, earliest, c.Allowances[c.route].NotBefore, c.lastRead(c.route, stay).RetryAt)
	if !c.pace.allowsAtOnce(reason) {
		task.Due = max(task.Due, c.pace.nextRead)
		task.paced = true
	}

	if task.Due < c.best.Due || task.Due == c.best.Due && urgency > c.best.urgency {
		c.best = task
	}
}

// overdue is the age of a read, in units of the interval that it should be repeated at.
func (c *choice) overdue(readAt chrono.Instant, interval time.Duration) float64 {
	return float64(c.now-readAt) / float64(interval.Milliseconds())
}

// considerFindings considers what each open finding needs next: a second look, the seller's page, or its daily read.
func (c *choice) considerFindings() {
	allowance := c.Allowances[Google]
	canReadGoogle := allowance.Left > 0 && allowance.NotBefore <= c.now

	for _, f := range c.Findings {
		if f.Stay.Date < c.today || c.route == Page && f.Seller != c.Seller {
			continue
		}

		followUpAt := f.DetectedAt.Add(SecondLookAfter)
		readAt := c.lastRead(c.route, f.Stay).At
		urgency := followUpUrgency - float64(f.Stay.Date-c.today)

		onGoogle := f.Route == Google
		needsSecondLook := onGoogle && f.Trust == parity.SeenOnce && c.lastRead(Google, f.Stay).At < followUpAt
		needsPage := onGoogle && readAt < followUpAt && (!needsSecondLook || !canReadGoogle)

		switch {
		case c.route == Google && needsSecondLook:
			c.consider(f.Stay, SecondLook, followUpAt, urgency)
		case c.route == Page && needsPage:
			c.consider(f.Stay, Confirmation, followUpAt, urgency)
		case c.route == f.Route:
			readAt = max(readAt, f.ReadAt)
			c.consider(f.Stay, Recheck, readAt.Add(day), c.overdue(readAt, shortestInterval))
		}
	}
}

// considerRange considers every stay in range.
func (c *choice) considerRange() {
	undercut := map[parity.Stay]bool{}
	foundNearbyAt := map[parity.Stay]chrono.Instant{}
	for _, f := range c.Findings {
		undercut[f.Stay] = true

		near := f.Stay
		for near.Date = f.Stay.Date - neighbourhood; near.Date <= f.Stay.Date+neighbourhood; near.Date++ {
			foundNearbyAt[near] = max(foundNearbyAt[near], f.DetectedAt)
		}
	}

	for _, stay := range c.stays(c.today) {
		readAt := c.lastRead(c.route, stay).At
		interval := sweepInterval(stay.Date - c.today)

		switch {
		case readAt == 0:
			c.consider(stay, FirstRead, 0, float64(unreadAge)/float64(interval))
		case undercut[stay]:
			interval = max(interval, day)
			c.consider(stay, Sweep, readAt.Add(interval), c.overdue(readAt, interval))
		case readAt < foundNearbyAt[stay]:
			c.consider(stay, Neighbour, readAt.Add(shortestInterval), c.overdue(readAt, shortestInterval/3))
		default:
			c.consider(stay, Sweep, readAt.Add(interval), c.overdue(readAt, interval))
		}
	}
}
