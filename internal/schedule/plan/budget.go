package plan

import (
	"math"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Month is the calendar month, in UTC, that a budget is for.
func Month(now chrono.Instant) (start, end chrono.Instant) {
	year, month, _ := now.Time().Date()
	first := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	return chrono.InstantOf(first), chrono.InstantOf(first.AddDate(0, 1, 0))
}

// Claim is what a hotel asks of a budget.
type Claim struct {
	Stays  int // in range
	Owed   int // reads that cover the range to the month's end: unread stays, and those yet to come into it
	Wanted int // reads that it would use by then, with no limit and no finding
}

// Claim is the hotel's on one route.
func (h *Hotel) Claim(route Route, now chrono.Instant) Claim {
	_, end := Month(now)
	today := now.Date(h.Zone)
	owed, again := int((end-1).Date(h.Zone)-today)*len(h.PartySizes), 0.0
	for ahead := range chrono.Date(h.Nights) {
		for _, guests := range h.PartySizes {
			if h.visit(route, parity.Stay{Date: today + ahead, Occupancy: guests}).At == 0 {
				owed++
			}
			again += float64(end-now) / float64(gap(ahead).Milliseconds())
		}
	}
	return Claim{Stays: h.Nights * len(h.PartySizes), Owed: owed, Wanted: owed + int(again)}
}

// Deal shares out reads. Each claim gets what it is owed, and the rest goes by the size of the range; if
// there are too few, they go by what is owed. Rounding favours the first claims.
func Deal(reads int, claims []Claim) []int {
	owed := 0
	for _, claim := range claims {
		owed += claim.Owed
	}
	if reads < owed {
		return split(max(reads, 0), claims, func(c Claim) int { return c.Owed })
	}
	parts := Shares(reads-owed, claims)
	for i, claim := range claims {
		parts[i] += claim.Owed
	}
	return parts
}

// Shares divides reads by the size of each range.
func Shares(reads int, claims []Claim) []int {
	return split(reads, claims, func(c Claim) int { return c.Stays })
}

func split(reads int, claims []Claim, weight func(Claim) int) []int {
	total := 0
	for _, claim := range claims {
		total += weight(claim)
	}
	parts, left := make([]int, len(claims)), reads
	for i := 0; i < len(claims) && total > 0; i++ {
		parts[i] = reads * weight(claims[i]) / total
		left -= parts[i]
	}
	for i := 0; i < len(claims) && left > 0; i++ {
		if weight(claims[i]) > 0 {
			parts[i]++
			left--
		}
	}
	return parts
}

// purse is what a lane can afford just now.
type purse struct {
	covers   bool           // it has the reads to cover the range
	spare    int            // beyond those; or all, if it has too few
	evenRest float64        // what its share would have left by now, if spent evenly
	nextSlot chrono.Instant // when spending the spare reads evenly allows another
}

func (h *Hotel) purse(route Route, now chrono.Instant) purse {
	lane, owed := h.Lanes[route], h.Claim(route, now).Owed
	start, end := Month(now)
	p := purse{covers: lane.Left >= owed, spare: lane.Left, evenRest: float64(lane.Share) * float64(end-now) / float64(end-start), nextSlot: Never}
	if p.covers {
		p.spare -= owed
	}
	if last := max(h.Memory[route].PacedAt, start); p.spare > 0 {
		p.nextSlot = last + (end-last)/chrono.Instant(p.spare+1)
	}
	return p
}

// How much of an even rest must remain for a read to go ahead of the pace.
const (
	keptFromFollowUps  = 0.25
	keptFromFirstReads = 0.8 // where the range cannot be covered: the nearest nights at once, then slowly
)

// affords says from when a read can be paid for, and whether it takes one of the even slots.
func (p purse) affords(reason Reason) (from chrono.Instant, paced bool) {
	leaves := func(kept float64) bool { return float64(p.spare) > math.Ceil(kept*p.evenRest) }
	if reason == FirstRead && (p.covers || leaves(keptFromFirstReads)) || (reason == SecondLook || reason == Confirmation) && leaves(keptFromFollowUps) {
		return 0, false
	}
	return p.nextSlot, true
}
