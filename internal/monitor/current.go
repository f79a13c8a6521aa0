package monitor

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Current is a hotel's current snapshots of some stays, and the rules that compare them.
type Current struct {
	Hotel *hotel.Setup
	Rules *parity.Rules
	Stays []*parity.StayState // in order, without their open findings
}

// Current reads the stays that arrive from the first day to the last. It holds them all in memory:
// for a long range, use EachCurrent.
func (s *Service) Current(
	ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date,
) (Current, error) {
	return s.current(ctx, actor, hotelID, `stay_date BETWEEN $1 AND $2`, first, last)
}

// CurrentOn reads the stays that arrive on some days.
func (s *Service) CurrentOn(
	ctx context.Context, actor account.Actor, hotelID ident.ID, arrivals []chrono.Date,
) (Current, error) {
	return s.current(ctx, actor, hotelID, `stay_date = ANY($1)`, store.AnyOf(arrivals))
}

// pageBytes is about how much stored state is decoded at a time. Decoded, it takes ten times as much memory.
const pageBytes = 1 << 20

// EachCurrent is Current in pages of whole days, in order, so that only a bounded part is in memory at a time.
// It holds no connection while use works.
func (s *Service) EachCurrent(
	ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date, use func(Current) error,
) error {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return err
	}

	pageEnds, err := pageEnds(ctx, s.DB, h, first, last)
	if err != nil {
		return err
	}

	for _, end := range pageEnds {
		page, err := s.Current(ctx, actor, hotelID, first, end)
		if err != nil {
			return err
		}
		if err := use(page); err != nil {
			return err
		}
		first = end + 1
	}
	return nil
}

// pageEnds cuts a hotel's stored stays into pages of about pageBytes, and gives the last arrival of each.
func pageEnds(ctx context.Context, q store.Querier, h hotel.Hotel, first, last chrono.Date) ([]chrono.Date, error) {
	type day struct {
		arrival chrono.Date
		bytes   int
	}
	columns := func(d *day) []any { return []any{&d.arrival, &d.bytes} }

	days, err := store.All(ctx, q, h.Scope(), columns, `
		SELECT stay_date, sum(length(state)) FROM stays
		WHERE hotel_id IN ($hotels) AND stay_date BETWEEN $1 AND $2
		GROUP BY stay_date ORDER BY stay_date`, first, last)
	if err != nil {
		return nil, fmt.Errorf("measuring the stays: %w", err)
	}

	var ends []chrono.Date
	size := 0
	for i, day := range days {
		size += day.bytes
		if size >= pageBytes || i == len(days)-1 {
			ends = append(ends, day.arrival)
			size = 0
		}
	}
	return ends, nil
}

func (s *Service) current(
	ctx context.Context, actor account.Actor, hotelID ident.ID, condition string, args ...any,
) (Current, error) {
	setup, err := hotel.FindSetup(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return Current{}, err
	}

	type row struct {
		stay   parity.Stay
		packed []byte
	}
	columns := func(r *row) []any { return append(r.stay.Columns(), &r.packed) }

	rows, err := store.All(ctx, s.DB, setup.Scope(), columns, `
		SELECT stay_date, nights, occupancy, state FROM stays
		WHERE hotel_id IN ($hotels) AND `+condition+`
		ORDER BY stay_date, nights, occupancy`, args...)
	if err != nil {
		return Current{}, fmt.Errorf("loading the current prices: %w", err)
	}

	current := Current{Hotel: setup, Stays: make([]*parity.StayState, len(rows))}
	var needs exchange.Needs
	for i, row := range rows {
		current.Stays[i] = new(parity.StayState)
		if err := unpackState(current.Stays[i], row.stay, row.packed, setup.Currency); err != nil {
			return Current{}, err
		}
		addRateNeeds(&needs, current.Stays[i])
	}

	current.Rules, err = rulesFor(ctx, s.DB, setup, setup.Today(s.Now()), needs)
	return current, err
}
