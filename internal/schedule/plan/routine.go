package plan

import (
	"math"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// These figures were tuned with tools/planbench.
const (
	shortestInterval = 6 * time.Hour // between routine reads of one stay

	// Undercuts come in runs of nights. So a finding makes the nights beside it suspect, and any read makes
	// those near it less urgent.
	neighbourReach = 3
	nearbyReach    = 5
	nearbyWeight   = 0.7

	// nearnessExponent has tonight count two and a half times as much as a night three months on.
	nearnessExponent = 0.35

	// urgencyBeyondRange ranks a drop in price beyond the range with a night in it that is long unread.
	urgencyBeyondRange = 5
)

// sweepInterval is how often a night is worth reading, given reads to spare: tonight every six hours, and
// in three weeks daily.
func sweepInterval(nightsAhead chrono.Date) time.Duration {
	return shortestInterval + shortestInterval*time.Duration(nightsAhead)/7
}

// considerRange considers every stay in range.
func (c *choice) considerRange() {
	reach := chrono.Date(neighbourReach)
	if c.Allowances[c.route].HasCalendar {
		reach = 1 // the calendar will point to the rest
	}

	undercut := map[parity.Stay]bool{}
	foundNearbyAt := map[chrono.Date]chrono.Instant{}
	for _, f := range c.Findings {
		undercut[f.Stay] = true
		for night := f.Stay.Date - reach; night <= f.Stay.Date+reach; night++ {
			foundNearbyAt[night] = max(foundNearbyAt[night], f.DetectedAt)
		}
	}

	for _, stay := range c.Stays(c.now) {
		readAt := c.ReadAt(c.route, stay)
		interval := sweepInterval(stay.Date - c.today)
		lead := c.leadOn(stay)
		hasLead := lead.At > readAt

		switch {
		case hasLead && lead.Reason == Calendar && c.route == Google && !undercut[stay]:
			// First reads are paid for already, and must not wait for the pace.
			task := Task{Stay: stay, Reason: Calendar, urgency: c.nearestFirst(urgencyOfCalendar, stay)}
			task.paced = !c.pace.allowsAtOnce(Calendar) && (readAt != 0 || !c.pace.allowsAtOnce(FirstRead))
			c.keepIfBest(task)
		case readAt == 0:
			c.consider(stay, FirstRead, 0, c.nearestFirst(urgencyOfFirstRead, stay))
		case undercut[stay]:
			c.consider(stay, Sweep, readAt.Add(max(interval, day)), c.routineUrgency(stay, readAt))
		case hasLead && lead.Reason == PriceChanged:
			c.consider(stay, PriceChanged, 0, c.nearestFirst(urgencyOfChange, stay))
		case readAt < foundNearbyAt[stay.Date]:
			c.consider(stay, Neighbour, readAt.Add(shortestInterval), c.nearestFirst(urgencyOfNeighbour, stay))
		default:
			c.consider(stay, Sweep, readAt.Add(interval), c.routineUrgency(stay, readAt))
		}
	}
}

// considerBeyondRange considers the later nights that the price calendar points to. They keep to the pace.
func (c *choice) considerBeyondRange() {
	for night, lead := range c.Memory.Learnt.Leads {
		ahead := int(night - c.today)
		stay := parity.NewStay(night, c.StayLengths[0], c.UsualPartySize())
		if ahead < c.NightsAhead || lead.At <= c.ReadAt(Google, stay) {
			continue
		}

		urgency := urgencyBeyondRange * float64(c.NightsAhead) / float64(ahead)
		c.keepIfBest(Task{Stay: stay, Reason: lead.Reason, urgency: urgency, paced: true})
	}
}

// routineUrgency is the days since a stay, or one near it, was read. They count for less the further off it is.
func (c *choice) routineUrgency(stay parity.Stay, readAt chrono.Instant) float64 {
	nearbyAt := readAt
	for night := stay.Date - nearbyReach; night <= stay.Date+nearbyReach; night++ {
		nearbyAt = max(nearbyAt, c.ReadAt(c.route, parity.NewStay(night, stay.Nights, stay.Occupancy)))
	}

	ownAge := float64(c.now.Sub(readAt)) / float64(day)
	nearbyAge := float64(c.now.Sub(nearbyAt)) / float64(day)
	nearness := float64(shortestInterval) / float64(sweepInterval(stay.Date-c.today))
	return ((1-nearbyWeight)*ownAge + nearbyWeight*nearbyAge) * math.Pow(nearness, nearnessExponent)
}
