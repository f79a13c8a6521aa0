package monitor

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor/monthly"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// loadedStays is the states that one transaction has read.
type loadedStays struct {
	wanted []parity.Stay // those that it may change

	// byStay also has the single nights of the longer stays, whose price lists they need.
	byStay map[parity.Stay]*storedStay
}

type storedStay struct {
	state parity.StayState

	// As loaded, to tell whether they changed. A new stay has neither.
	packed   []byte
	standing parity.Standing
	lostCase ident.ID
}

// arrivalsOf is in order, and has each date once.
func arrivalsOf(stays []parity.Stay) []chrono.Date {
	arrivals := make([]chrono.Date, len(stays))
	for i, stay := range stays {
		arrivals[i] = stay.Date
	}

	slices.Sort(arrivals)
	return slices.Compact(arrivals)
}

// loadStays gives an empty state for a stay that is not stored.
func (c *change) loadStays(ctx context.Context, wanted []parity.Stay) (loadedStays, error) {
	byStay := make(map[parity.Stay]*storedStay, len(wanted))
	for _, stay := range wanted {
		byStay[stay] = &storedStay{}
		if stay.Nights > 1 {
			for _, night := range stay.SingleNights() {
				byStay[night] = &storedStay{}
			}
		}
	}

	type row struct {
		stay     parity.Stay
		packed   []byte
		standing parity.Standing
		lostCase ident.ID
	}
	columns := func(r *row) []any {
		s := &r.standing
		return append(r.stay.Columns(),
			&r.packed, &s.Result, &s.Why, &s.LostTo, &s.Leaks, &s.ListAt, &s.ListOutdated, &r.lostCase)
	}

	loadedBytes := 0
	keep := func(r *row) error {
		if stored := byStay[r.stay]; stored != nil {
			stored.packed = r.packed
			stored.standing = r.standing
			stored.lostCase = r.lostCase
			loadedBytes += len(r.packed)
		}
		if c.limits.stateBytes > 0 && loadedBytes > c.limits.stateBytes {
			return errTooMuchState
		}
		return nil
	}

	err := store.Each(ctx, c.draft, c.hotel.Scope(), columns, keep, `
		SELECT stay_date, nights, occupancy, state, result, why, lost_to, leaks, list_at, list_outdated, lost_case
		FROM stays WHERE hotel_id IN ($hotels) AND stay_date = ANY($1)`,
		store.AnyOf(arrivalsOf(slices.Collect(maps.Keys(byStay)))))
	if err != nil {
		return loadedStays{}, fmt.Errorf("loading the stays: %w", err)
	}

	for stay, stored := range byStay {
		if err := unpackState(&stored.state, stay, stored.packed, c.hotel.Currency); err != nil {
			return loadedStays{}, err
		}
	}
	return loadedStays{wanted: wanted, byStay: byStay}, nil
}

func unpackState(state *parity.StayState, stay parity.Stay, packed []byte, hotelCurrency money.Currency) error {
	state.Stay = stay
	if packed == nil {
		return nil
	}

	if err := store.Packed(state).Scan(packed); err != nil {
		return fmt.Errorf("decoding the stay of %s: %w", stay.Date, err)
	}
	state.Upgrade(hotelCurrency)
	return nil
}

const (
	upsertStay = `
		INSERT INTO stays (hotel_id, stay_date, nights, occupancy,
			read_at, state, result, why, lost_to, leaks, list_at, list_outdated, lost_case)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
		ON CONFLICT (hotel_id, stay_date, nights, occupancy) DO UPDATE SET
			read_at = excluded.read_at, state = excluded.state,
			result = excluded.result, why = excluded.why, lost_to = excluded.lost_to, leaks = excluded.leaks,
			list_at = excluded.list_at, list_outdated = excluded.list_outdated, lost_case = excluded.lost_case`

	deleteStay = `DELETE FROM stays WHERE hotel_id = $1 AND stay_date = $2 AND nights = $3 AND occupancy = $4`
)

// saveStays drafts the stays that changed, each with its standing, and notes how they move the score.
func (c *change) saveStays() error {
	var upserts, deletions store.Batch
	today := c.today()

	for _, stay := range c.stays.wanted {
		stored := c.stays.byStay[stay]
		key := append([]any{c.hotel.ID}, stay.Values()...)

		var standing parity.Standing
		var lostCase ident.ID
		if readAt := newestSnapshotAt(&stored.state); readAt == 0 { // all its readings were taken back
			deletions.Add(key...)
		} else {
			packed, err := store.Packed(&stored.state).Value()
			if err != nil {
				return fmt.Errorf("encoding the stay of %s: %w", stay.Date, err)
			}

			standing = c.rules.Standing(&stored.state)
			lostCase = c.lostCaseOf(stored, standing)
			if standing == stored.standing && lostCase == stored.lostCase &&
				bytes.Equal(packed.([]byte), stored.packed) {
				continue
			}
			upserts.Add(append(key, readAt, packed, standing.Result, standing.Why, standing.LostTo, standing.Leaks,
				standing.ListAt, standing.ListOutdated, lostCase)...)
		}

		c.facts.Replace(stay.Date, monthly.OfStay(stored.standing, stored.lostCase), monthly.OfStay(standing, lostCase))
		if stay.Date >= today {
			c.movedScore.Add(stored.standing.Result, -1)
			c.movedScore.Add(standing.Result, 1)
		}
	}

	if err := c.draft.AddBatch(upsertStay, upserts); err != nil {
		return fmt.Errorf("encoding the stays: %w", err)
	}
	if err := c.draft.AddBatch(deleteStay, deletions); err != nil {
		return fmt.Errorf("encoding the emptied stays: %w", err)
	}
	return nil
}

// lostCaseOf is the case of the finding that a stay is lost to. A loss outlives a finding that a user closed.
func (c *change) lostCaseOf(stored *storedStay, standing parity.Standing) ident.ID {
	if id := c.ledger.CaseOn(stored.state.Stay, standing.LostTo); id != 0 {
		return id
	}
	if standing.LostTo == stored.standing.LostTo {
		return stored.lostCase
	}
	return 0
}

// newestSnapshotAt is zero for a stay with no readings of its own.
func newestSnapshotAt(state *parity.StayState) (newest chrono.Instant) {
	for _, snapshots := range []parity.Snapshots{state.Snapshots, state.Excluded} {
		for i := range snapshots {
			newest = max(newest, snapshots[i].At)
		}
	}
	if newest != 0 && state.SummedList != nil {
		return max(newest, state.SummedList.At)
	}
	return newest
}

// findStays lists, in order, the hotel's stored stays that meet a condition.
func (c *change) findStays(ctx context.Context, condition string, args ...any) ([]parity.Stay, error) {
	stays, err := store.All(ctx, c.draft, c.hotel.Scope(), (*parity.Stay).Columns, `
		SELECT stay_date, nights, occupancy FROM stays
		WHERE hotel_id IN ($hotels) AND `+condition+`
		ORDER BY stay_date, nights, occupancy`, args...)
	if err != nil {
		return nil, fmt.Errorf("listing stays: %w", err)
	}
	return stays, nil
}
