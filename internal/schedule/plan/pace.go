package plan

import (
	"math"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// pace spreads what is left of an allowance evenly over the rest of the month.
type pace struct {
	coversRange bool           // the allowance pays for every first read
	spare       int            // reads beyond those; or all that are left, if they are too few
	evenlyLeft  float64        // what would be left by now of an allowance that was spent evenly
	nextRead    chrono.Instant // when the next of the spare reads may be made
}

func newPace(allowance Allowance, need Need, pacedAt, now chrono.Instant) pace {
	monthStart, monthEnd := Month(now)

	p := pace{
		coversRange: allowance.Left >= need.FirstReads,
		spare:       allowance.Left,
		evenlyLeft:  float64(allowance.Monthly) * float64(monthEnd-now) / float64(monthEnd-monthStart),
		nextRead:    Never,
	}
	if p.coversRange {
		p.spare -= need.FirstReads
	}
	if p.spare > 0 {
		last := max(pacedAt, monthStart)
		p.nextRead = last + (monthEnd-last)/chrono.Instant(p.spare+1)
	}
	return p
}

// reserves says which reads may go ahead of the pace, and how much of pace.evenlyLeft each must leave.
// The likelier a read is to show an undercut, the more it may borrow from the rest of the month.
var reserves = map[Reason]float64{
	SecondLook:   0.1,
	Confirmation: 0.1,
	Calendar:     0.2,
	Neighbour:    0.2,
	NewPriceList: 0.8,
	FirstRead:    0.8, // where the range cannot be covered: the nearest nights at once, then slowly
	PriceChanged: 0.9,
}

// allowsAtOnce reports that a read need not wait for its place in the even pace.
func (p pace) allowsAtOnce(reason Reason) bool {
	if reason == FirstRead && p.coversRange {
		return true
	}

	reserve, mayGoAhead := reserves[reason]
	return mayGoAhead && float64(p.spare) > math.Ceil(reserve*p.evenlyLeft)
}
