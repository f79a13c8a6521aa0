package monitor

import (
	"bytes"
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// stays is the states that one transaction works on.
type stays struct {
	all    []storedStay
	byStay map[parity.Stay]*storedStay
}

type storedStay struct {
	state parity.StayState

	// As loaded, to tell whether they changed.
	packed   []byte
	standing parity.Standing
}

func loadStays(ctx context.Context, q store.Querier, hotelID ident.ID, wanted []parity.Stay, nights []chrono.Date) (stays, error) {
	s := stays{make([]storedStay, len(wanted)), make(map[parity.Stay]*storedStay, len(wanted))}
	for i, stay := range wanted {
		s.all[i].state.Stay = stay
		s.byStay[stay] = &s.all[i]
	}
	type row struct {
		parity.Stay
		parity.Standing
		packed []byte
	}
	rows, err := store.All(ctx, q, store.Unscoped, func(r *row) []any {
		return []any{&r.Date, &r.Occupancy, &r.packed, &r.Result, &r.Why, &r.LostTo, &r.Leaks}
	},
		`SELECT stay_date, occupancy, state, result, why, lost_to, leaks FROM stays WHERE hotel_id = $1 AND stay_date = ANY($2)`, hotelID, store.AnyOf(nights))
	for _, row := range rows {
		if stay := s.byStay[row.Stay]; stay != nil && err == nil {
			stay.packed, stay.standing = row.packed, row.Standing
			err = store.Packed(&stay.state).Scan(row.packed)
		}
	}
	return s, err
}

// saveStays writes the stays that changed, each with its standing, and brings today's score in step.
func (c *change) saveStays() error {
	var batch store.Batch
	var moved parity.Score
	for i := range c.stays.all {
		stored := &c.stays.all[i]
		state := &stored.state
		packed, err := store.Packed(state).Value()
		if err != nil {
			return err
		}
		standing := c.rules.Standing(state)
		if standing == stored.standing && bytes.Equal(packed.([]byte), stored.packed) {
			continue
		}
		batch.Add(c.hotel.ID, state.Stay.Date, state.Stay.Occupancy, newestRead(state), packed, standing.Result, standing.Why, standing.LostTo, standing.Leaks)
		if state.Stay.Date >= c.today {
			moved.Add(stored.standing.Result, -1)
			moved.Add(standing.Result, 1)
		}
	}
	err := c.draft.AddBatch(`
		INSERT INTO stays (hotel_id, stay_date, occupancy, read_at, state, result, why, lost_to, leaks) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (hotel_id, stay_date, occupancy) DO UPDATE SET read_at = excluded.read_at, state = excluded.state,
			result = excluded.result, why = excluded.why, lost_to = excluded.lost_to, leaks = excluded.leaks`, batch)
	c.draft.Add(func(ctx context.Context, tx *store.Tx) error { return c.moveScore(ctx, tx, moved) })
	return err
}

func newestRead(state *parity.StayState) (newest chrono.Instant) {
	for _, reads := range []parity.Snapshots{state.Snapshots, state.Excluded} {
		for i := range reads {
			newest = max(newest, reads[i].At)
		}
	}
	return newest
}

// findStays lists the stays that a query for stay_date and occupancy selects, in order.
func findStays(ctx context.Context, tx *store.Tx, from string, args ...any) ([]parity.Stay, error) {
	return store.All(ctx, tx, store.Unscoped, func(s *parity.Stay) []any { return []any{&s.Date, &s.Occupancy} },
		`SELECT DISTINCT stay_date, occupancy FROM `+from+` ORDER BY stay_date, occupancy`, args...)
}

// rulesFor makes a hotel's rules, with the exchange rates that the states' reads and needs call for.
func rulesFor(ctx context.Context, q store.Querier, setup *hotel.Setup, today chrono.Date, states []*parity.StayState, needs exchange.Needs) (*parity.Rules, error) {
	for _, state := range states {
		for _, reads := range []parity.Snapshots{state.Snapshots, state.Excluded, state.Replaced[parity.BookingEngine], state.Replaced[parity.Google]} {
			for i := range reads {
				day := reads[i].At.Date(time.UTC)
				for j := range reads[i].Offers {
					needs.Add(reads[i].Offers[j].Currency, day)
				}
			}
		}
	}
	needs.Add(setup.Currency, needs.Last) // tax sums are in the hotel's currency
	rates, err := exchange.Load(ctx, q, setup.Scope(), needs)
	return parity.NewRules(parity.Settings{
		Rooms: setup.Rooms, RatePlans: setup.RatePlans, Taxes: setup.Taxes, Currency: setup.Currency,
		Rates: rates, Thresholds: setup.Rule().Thresholds, Today: today,
	}), err
}

// Current is a hotel's current reads of some nights, and the rules that compare them.
type Current struct {
	Hotel *hotel.Setup
	Rules *parity.Rules
	Stays []*parity.StayState // in order, without their open findings
}

// Current reads the stays from the first night to the last.
func (s *Service) Current(ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date) (Current, error) {
	return s.current(ctx, actor, hotelID, `stay_date BETWEEN $2 AND $3`, first, last)
}

// CurrentOn reads the stays of some nights.
func (s *Service) CurrentOn(ctx context.Context, actor account.Actor, hotelID ident.ID, nights []chrono.Date) (Current, error) {
	return s.current(ctx, actor, hotelID, `stay_date = ANY($2)`, store.AnyOf(nights))
}

func (s *Service) current(ctx context.Context, actor account.Actor, hotelID ident.ID, condition string, args ...any) (Current, error) {
	setup, err := s.Hotels.Setup(ctx, actor, hotelID)
	if err != nil {
		return Current{}, err
	}
	states, err := store.All(ctx, s.DB, store.Unscoped, func(into **parity.StayState) []any {
		state := new(parity.StayState)
		*into = state
		return []any{&state.Stay.Date, &state.Stay.Occupancy, store.Packed(state)}
	}, `SELECT stay_date, occupancy, state FROM stays WHERE hotel_id = $1 AND `+condition+` ORDER BY stay_date, occupancy`, append([]any{hotelID}, args...)...)
	if err != nil {
		return Current{}, err
	}
	rules, err := rulesFor(ctx, s.DB, setup, setup.Today(s.Now()), states, exchange.Needs{})
	return Current{setup, rules, states}, err
}
