package plan

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Month is the calendar month, in UTC, that a budget is for.
func Month(now chrono.Instant) (start, end chrono.Instant) {
	year, month, _ := now.Time().Date()
	first := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	return chrono.InstantOf(first), chrono.InstantOf(first.AddDate(0, 1, 0))
}

// Need is what a hotel asks of a budget, from now to the month's end.
type Need struct {
	Stays      int // in range
	FirstReads int // of the stays that are unread, and of those yet to come into range
	Wanted     int // all the reads that it would make, with no limit and no finding
}

// Need is the hotel's on one route.
func (h *Hotel) Need(route Route, now chrono.Instant) Need {
	_, monthEnd := Month(now)
	today := now.Date(h.Zone)
	daysLeft := int((monthEnd - 1).Date(h.Zone) - today)

	stays := h.staysOn(route, now)
	if route == Page && h.PageNeedsWitness {
		return Need{Stays: len(stays)}
	}

	firstReads := daysLeft * len(stays) / h.NightsAhead
	repeats := 0.0
	for _, stay := range stays {
		if h.lastRead(route, stay).At == 0 {
			firstReads++
		}
		repeats += float64(monthEnd.Sub(now)) / float64(sweepInterval(stay.Date-today))
	}
	return Need{Stays: len(stays), FirstReads: firstReads, Wanted: firstReads + int(repeats)}
}

// Allocate divides reads among hotels. Each gets its first reads, and the rest goes by the size of its range.
// If there are too few for that, they go by the number of first reads. Rounding favours the first hotels.
func Allocate(reads int, needs []Need) []int {
	firstReads := 0
	for _, need := range needs {
		firstReads += need.FirstReads
	}
	if reads < firstReads {
		return divide(max(reads, 0), needs, func(need Need) int { return need.FirstReads })
	}

	parts := DivideByRange(reads-firstReads, needs)
	for i, need := range needs {
		parts[i] += need.FirstReads
	}
	return parts
}

// DivideByRange divides reads among hotels by the number of stays that each has in range.
func DivideByRange(reads int, needs []Need) []int {
	return divide(reads, needs, func(need Need) int { return need.Stays })
}

func divide(reads int, needs []Need, weight func(Need) int) []int {
	parts := make([]int, len(needs))
	totalWeight := 0
	for _, need := range needs {
		totalWeight += weight(need)
	}
	if totalWeight == 0 {
		return parts
	}

	left := reads
	for i, need := range needs {
		parts[i] = reads * weight(need) / totalWeight
		left -= parts[i]
	}
	for i, need := range needs {
		if left > 0 && weight(need) > 0 {
			parts[i]++
			left--
		}
	}
	return parts
}
