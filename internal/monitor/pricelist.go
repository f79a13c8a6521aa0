package monitor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// withLongerStaysOver adds to some stays the stored longer ones that include any of the listed nights, since their
// price list is the sum of those nights'. The result is in order.
func (c *change) withLongerStaysOver(ctx context.Context, stays, listed []parity.Stay) ([]parity.Stay, error) {
	if len(listed) == 0 {
		return stays, nil
	}

	arrivals := arrivalsOf(listed)
	longer, err := c.findStays(ctx, `stay_date BETWEEN $1 AND $2 AND nights > 1`,
		arrivals[0]-parity.MaxNights, arrivals[len(arrivals)-1])
	if err != nil {
		return nil, err
	}

	isListed := map[parity.Stay]bool{}
	for _, stay := range listed {
		isListed[stay] = true
	}
	longer = slices.DeleteFunc(longer, func(stay parity.Stay) bool {
		return !slices.ContainsFunc(stay.SingleNights(), func(night parity.Stay) bool { return isListed[night] })
	})

	all := slices.Concat(stays, longer)
	slices.SortFunc(all, parity.Stay.Compare)
	return slices.Compact(all), nil
}

// singleNightsFirst is the order to work in, so that a longer stay sums up the new lists of its nights.
func singleNightsFirst(stays []parity.Stay) []parity.Stay {
	return slices.SortedStableFunc(slices.Values(stays), func(a, b parity.Stay) int {
		return cmp.Compare(min(a.Nights, 2), min(b.Nights, 2))
	})
}

// nightsOf is the states of a longer stay's single nights. A stay of one night has none.
func (c *change) nightsOf(stay parity.Stay) []*parity.StayState {
	if stay.Nights == 1 {
		return nil
	}

	var states []*parity.StayState
	for _, night := range stay.SingleNights() {
		states = append(states, c.state(night))
	}
	return states
}

func (c *change) notePriceListStored(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Insert(ctx, `
		INSERT INTO price_lists (hotel_id, stored_at) VALUES ($1, $2)
		ON CONFLICT (hotel_id) DO UPDATE SET stored_at = excluded.stored_at`, c.hotel.ID, c.now())
	if err != nil {
		return fmt.Errorf("noting a new price list: %w", err)
	}
	return nil
}

// ListsStoredAfter gives, for each hotel whose price list has changed after an instant, when it last did.
// The times are the server's, not the lists' own. With zero, it gives every hotel that has had a list.
func (s *Service) ListsStoredAfter(
	ctx context.Context, scope store.Scope, after chrono.Instant,
) (map[ident.ID]chrono.Instant, error) {
	type row struct {
		hotel    ident.ID
		storedAt chrono.Instant
	}
	columns := func(r *row) []any { return []any{&r.hotel, &r.storedAt} }

	rows, err := store.All(ctx, s.DB, scope, columns,
		`SELECT hotel_id, stored_at FROM price_lists WHERE stored_at > $1 AND hotel_id IN ($hotels)`, after)
	if err != nil {
		return nil, fmt.Errorf("looking for new price lists: %w", err)
	}

	storedAt := make(map[ident.ID]chrono.Instant, len(rows))
	for _, row := range rows {
		storedAt[row.hotel] = row.storedAt
	}
	return storedAt, nil
}

// StaleList is a stay whose price list is no longer used.
type StaleList struct {
	Stay    parity.Stay
	ListAt  chrono.Instant
	Expired bool // it is too old; otherwise Google has shown another price for the hotel
}

// StaysNeedingList lists, in order, a hotel's coming stays whose price list is out of date.
func (s *Service) StaysNeedingList(ctx context.Context, h hotel.Hotel) ([]StaleList, error) {
	now := s.Now()
	columns := func(l *StaleList) []any { return append(l.Stay.Columns(), &l.ListAt, &l.Expired) }

	stale, err := store.All(ctx, s.DB, h.Scope(), columns, `
		SELECT stay_date, nights, occupancy, list_at, list_at < $2 FROM stays
		WHERE hotel_id IN ($hotels) AND stay_date >= $1 AND list_at > 0 AND (list_outdated OR list_at < $2)
		ORDER BY stay_date, nights, occupancy`, h.Today(now), now.Add(-parity.ListLifetime))
	if err != nil {
		return nil, fmt.Errorf("listing the stays that need a new price list: %w", err)
	}
	return stale, nil
}
