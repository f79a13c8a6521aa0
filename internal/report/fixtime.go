package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/counted"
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

// fixMinutes is how long each seller's findings took to fix. One check opens or fixes many, so few times occur.
type fixMinutes map[parity.Channel]counted.Numbers[int]

func (f fixMinutes) add(seller parity.Channel, minutes, findings int) {
	own := f[seller]
	own.Add(minutes, findings)
	f[seller] = own
}

func (f fixMinutes) addAll(other fixMinutes) {
	for seller, own := range other {
		for minutes, findings := range own {
			f.add(seller, minutes, findings)
		}
	}
}

func fixTimeOf(seller parity.Channel, minutes counted.Numbers[int]) FixTime {
	spread := minutes.Spread()
	return FixTime{Seller: seller, Fixed: spread.Count, MedianMinutes: spread.Median}
}

func (f fixMinutes) ofAllSellers() FixTime {
	var all counted.Numbers[int]
	for _, own := range f {
		for minutes, findings := range own {
			all.Add(minutes, findings)
		}
	}
	return fixTimeOf("", all)
}

// bySeller starts with the seller that fixed most.
func (f fixMinutes) bySeller() []FixTime {
	var times []FixTime
	for seller, minutes := range f {
		times = append(times, fixTimeOf(seller, minutes))
	}
	slices.SortFunc(times, func(a, b FixTime) int { return cmp.Or(b.Fixed-a.Fixed, cmp.Compare(a.Seller, b.Seller)) })
	return times
}
