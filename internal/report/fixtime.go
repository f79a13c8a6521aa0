package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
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

// fix is a seller's findings that took equally long to fix. One check opens or fixes many, so there are few.
type fix struct {
	seller   parity.Channel
	minutes  int
	findings int
}

func fixColumns(f *fix) []any { return []any{&f.seller, &f.minutes, &f.findings} }

const selectFixes = `SELECT seller, (ended_at - first_seen_at) / 60000, count(*) FROM findings WHERE status = 'fixed'`

// fixesIn reads the fixes of a period's stays.
func (s *Service) fixesIn(ctx context.Context, spans []span) ([]fix, error) {
	fixes, err := allIn(ctx, s.DB, spans, fixColumns, selectFixes+` AND `+inSpan+` GROUP BY 1, 2`)
	if err != nil {
		return nil, fmt.Errorf("loading a period's fixes: %w", err)
	}
	return fixes, nil
}

// recentFixes reads the fixes of the last days, whenever their stays are.
func (s *Service) recentFixes(ctx context.Context, scope store.Scope, daysBack int) ([]fix, error) {
	since := s.Now().Add(-time.Duration(daysBack) * day)

	// A finding is fixed before its night has passed, so earlier nights need not be read.
	fixes, err := store.All(ctx, s.DB, scope, fixColumns,
		selectFixes+` AND hotel_id IN ($hotels) AND stay_date >= $1 AND ended_at >= $2 GROUP BY 1, 2`,
		since.Date(time.UTC)-1, since)
	if err != nil {
		return nil, fmt.Errorf("loading the recent fixes: %w", err)
	}
	return fixes, nil
}

// medianFixTime sorts the fixes. Of an even number of findings, it takes the mean of the middle two.
func medianFixTime(fixes []fix) FixTime {
	slices.SortFunc(fixes, func(a, b fix) int { return a.minutes - b.minutes })

	total := 0
	for _, f := range fixes {
		total += f.findings
	}

	minutesAt := func(position int) int {
		for _, f := range fixes {
			if position < f.findings {
				return max(f.minutes, 0)
			}
			position -= f.findings
		}
		return 0
	}
	return FixTime{Fixed: total, MedianMinutes: (minutesAt((total-1)/2) + minutesAt(total/2)) / 2}
}

// fixTimesBySeller starts with the seller that fixed most.
func fixTimesBySeller(fixes []fix) []FixTime {
	fixesOf := map[parity.Channel][]fix{}
	for _, f := range fixes {
		fixesOf[f.seller] = append(fixesOf[f.seller], f)
	}

	var times []FixTime
	for channel, own := range fixesOf {
		fixTime := medianFixTime(own)
		fixTime.Seller = channel
		times = append(times, fixTime)
	}
	slices.SortFunc(times, func(a, b FixTime) int { return cmp.Or(b.Fixed-a.Fixed, cmp.Compare(a.Seller, b.Seller)) })
	return times
}
