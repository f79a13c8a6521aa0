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

func (h *Hotel) pace(route Route, now chrono.Instant) pace {
	allowance := h.Allowances[route]
	firstReads := h.Need(route, now).FirstReads
	monthStart, monthEnd := Month(now)

	p := pace{
		coversRange: allowance.Left >= firstReads,
		spare:       allowance.Left,
		evenlyLeft:  float64(allowance.Monthly) * float64(monthEnd-now) / float64(monthEnd-monthStart),
		nextRead:    Never,
	}
	if p.coversRange {
		p.spare -= firstReads
	}
	if p.spare > 0 {
		last := max(h.Memory.PacedAt(route), monthStart)
		p.nextRead = last + (monthEnd-last)/chrono.Instant(p.spare+1)
	}
	return p
}

// A read may go ahead of the pace while it leaves this part of pace.evenlyLeft.
const (
	reserveAfterFollowUps  = 0.25
	reserveAfterFirstReads = 0.8 // where the range cannot be covered: the nearest nights at once, then slowly
)

// allowsAtOnce reports that a read need not wait for its place in the even pace.
func (p pace) allowsAtOnce(reason Reason) bool {
	switch reason {
	case FirstRead:
		return p.coversRange || p.leaves(reserveAfterFirstReads)
	case SecondLook, Confirmation:
		return p.leaves(reserveAfterFollowUps)
	default:
		return false
	}
}

func (p pace) leaves(reserve float64) bool {
	return float64(p.spare) > math.Ceil(reserve*p.evenlyLeft)
}
