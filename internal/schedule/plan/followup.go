package plan

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// SecondLookAfter is how long a new finding waits for its first follow-up.
const SecondLookAfter = 30 * time.Minute

const (
	// On a small budget, one second look speaks for a seller's findings this many nights to either side.
	secondLookReach = 7

	// recheckWeight favours a night with an open finding over other routine reads.
	recheckWeight = 2
)

// considerFindings considers what each open finding needs next: a second look, the seller's page, or a recheck.
func (c *choice) considerFindings() {
	sharedLooks := c.sharedSecondLooks()

	for _, f := range c.Findings {
		if f.Stay.Date < c.today || c.route == Page && f.Seller != c.Seller {
			continue
		}

		secondLookAt := f.DetectedAt.Add(SecondLookAfter)
		needsSecondLook := f.Route == Google && f.Trust == parity.SeenOnce &&
			c.ReadAt(Google, f.Stay) < secondLookAt &&
			!sharedLooks[sellerNight{seller: f.Seller, night: f.Stay.Date}]
		pageAt, needsPage := c.pageFollowUp(f, needsSecondLook)
		urgency := c.nearestFirst(urgencyOfFollowUp, f.Stay)

		switch {
		case c.route == Google && needsSecondLook:
			c.consider(f.Stay, SecondLook, secondLookAt, urgency)
		case c.route == Page && needsPage:
			c.consider(f.Stay, Confirmation, pageAt, urgency)
		case c.route == f.Route:
			c.considerRecheck(f.Stay, max(c.ReadAt(c.route, f.Stay), f.ReadAt))
		}
	}
}

type sellerNight struct {
	seller parity.Channel
	night  chrono.Date
}

// sharedSecondLooks is the nights near which a seller's undercut has held up already.
func (c *choice) sharedSecondLooks() map[sellerNight]bool {
	if !c.smallBudget {
		return nil
	}

	shared := map[sellerNight]bool{}
	for _, f := range c.Findings {
		if f.Trust == parity.SeenOnce {
			continue
		}
		for night := f.Stay.Date - secondLookReach; night <= f.Stay.Date+secondLookReach; night++ {
			shared[sellerNight{seller: f.Seller, night: night}] = true
		}
	}
	return shared
}

// pageFollowUp says whether the seller's page is to be read for a finding, and from when.
func (c *choice) pageFollowUp(f Finding, needsSecondLook bool) (from chrono.Instant, needed bool) {
	readAt := c.ReadAt(Page, f.Stay)

	switch {
	case c.newListAwaitsPage(f.Stay):
		return 0, true
	case f.Route == Page:
		return 0, false
	case c.PageNeedsWitness:
		return 0, readAt < f.DetectedAt // at once, while the read that found it can still be the witness
	}

	// An undercut that is gone at its second look is not worth a page.
	allowance := c.Allowances[Google]
	awaitsGoogle := needsSecondLook && allowance.Left > 0 && allowance.NotBefore <= c.now
	from = f.DetectedAt.Add(SecondLookAfter)
	return from, readAt < from && !awaitsGoogle
}

// considerRecheck asks whether an undercut is still there: at most daily, unless its prices are known to have moved.
func (c *choice) considerRecheck(stay parity.Stay, readAt chrono.Instant) {
	if c.leadOn(stay).At > readAt {
		c.consider(stay, Recheck, 0, c.nearestFirst(urgencyOfLikelyFix, stay))
		return
	}
	c.consider(stay, Recheck, readAt.Add(day), recheckWeight*c.routineUrgency(stay, readAt))
}
