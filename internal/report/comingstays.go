package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// ComingStays is how well a hotel's coming stays are watched, and what they show apart from findings.
type ComingStays struct {
	Nights      int // arrival dates that have been read at all
	FreshNights int // and lately
	Stays       int
	Compared    int // stays that were set against a seller

	Leaks    []LeakCount
	NeedList []chrono.Date // arrivals whose price list is out of date, in order
}

// ComingStays sums up a hotel that the caller has already found within its scope.
func (s *Service) ComingStays(ctx context.Context, h hotel.Hotel) (ComingStays, error) {
	now := s.Now()
	columns := func(c *ComingStays) []any { return []any{&c.Nights, &c.FreshNights, &c.Stays, &c.Compared} }

	coming, err := store.One(ctx, s.DB, h.Scope(), columns, `
		SELECT count(DISTINCT stay_date), count(DISTINCT CASE WHEN read_at > $2 THEN stay_date END),
			count(*), count(*) FILTER (WHERE result IN ('win', 'meet', 'loss'))
		FROM stays WHERE hotel_id IN ($hotels) AND stay_date >= $1`, h.Today(now), now.Add(-StaleAfter))
	if err != nil {
		return ComingStays{}, fmt.Errorf("counting the coming stays: %w", err)
	}

	if coming.Leaks, err = s.LeakCounts(ctx, account.System(h.Account), h.ID); err != nil {
		return ComingStays{}, err
	}

	stale, err := s.Monitor.StaysNeedingList(ctx, h)
	if err != nil {
		return ComingStays{}, err
	}
	for _, list := range stale {
		coming.NeedList = append(coming.NeedList, list.Stay.Date)
	}
	coming.NeedList = slices.Compact(coming.NeedList)
	return coming, nil
}
