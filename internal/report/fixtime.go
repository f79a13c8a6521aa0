package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
)

// FixTime is how long undercuts lasted: from the reading that first showed one to the reading that showed it gone,
// or to when a user marked it fixed.
type FixTime struct {
	Seller        parity.Channel // empty for all sellers
	Fixed         int
	MedianMinutes int
}

// MedianText is empty if nothing was fixed, and otherwise like "3 days".
func (f FixTime) MedianText() string {
	median := time.Duration(f.MedianMinutes) * time.Minute
	switch {
	case f.Fixed == 0:
		return ""
	case median >= 2*day:
		return fmt.Sprintf("%d days", median.Round(day)/day)
	case median >= 2*time.Hour:
		return fmt.Sprintf("%d hours", median.Round(time.Hour)/time.Hour)
	case median >= 2*time.Minute:
		return fmt.Sprintf("%d minutes", f.MedianMinutes)
	default:
		return "under 2 minutes"
	}
}

// fix stands for a seller's findings that took equally long to fix. One check opens or fixes many, so there are few.
type fix struct {
	seller  parity.Channel
	minutes int
}

// medianFixTime takes counts of findings. Of an even number, it takes the mean of the middle two.
func medianFixTime(findings map[fix]int) FixTime {
	fixes := slices.SortedFunc(maps.Keys(findings), func(a, b fix) int { return a.minutes - b.minutes })

	total := 0
	for _, count := range findings {
		total += count
	}

	minutesAt := func(position int) int {
		for _, f := range fixes {
			if position < findings[f] {
				return f.minutes
			}
			position -= findings[f]
		}
		return 0
	}
	return FixTime{Fixed: total, MedianMinutes: (minutesAt((total-1)/2) + minutesAt(total/2)) / 2}
}

// fixTimesBySeller starts with the seller that fixed most.
func fixTimesBySeller(findings map[fix]int) []FixTime {
	findingsOf := map[parity.Channel]map[fix]int{}
	for f, count := range findings {
		if findingsOf[f.seller] == nil {
			findingsOf[f.seller] = map[fix]int{}
		}
		findingsOf[f.seller][f] = count
	}

	var times []FixTime
	for seller, own := range findingsOf {
		fixTime := medianFixTime(own)
		fixTime.Seller = seller
		times = append(times, fixTime)
	}
	slices.SortFunc(times, func(a, b FixTime) int { return cmp.Or(b.Fixed-a.Fixed, cmp.Compare(a.Seller, b.Seller)) })
	return times
}
