package monitor

import (
	"bytes"
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// stays is the states that one transaction works on.
type stays struct {
	all    []storedStay
	byStay map[parity.Stay]*storedStay
}

type storedStay struct {
	state  parity.StayState
	packed []byte // as loaded, to tell whether it changed
}

func loadStays(ctx context.Context, tx *store.Tx, hotelID ident.ID, wanted []parity.Stay, nights []chrono.Date) (stays, error) {
	s := stays{make([]storedStay, len(wanted)), make(map[parity.Stay]*storedStay, len(wanted))}
	for i, stay := range wanted {
		s.all[i].state.Stay = stay
		s.byStay[stay] = &s.all[i]
	}
	type row struct {
		parity.Stay
		packed []byte
	}
	rows, err := store.All(ctx, tx, func(r *row) []any { return []any{&r.Date, &r.Occupancy, &r.packed} },
		`SELECT stay_date, occupancy, state FROM stays WHERE hotel_id = $1 AND stay_date = ANY($2)`, hotelID, store.AnyOf(nights))
	for _, row := range rows {
		if stay := s.byStay[row.Stay]; stay != nil && err == nil {
			stay.packed = row.packed
			err = store.Packed(&stay.state).Scan(row.packed)
		}
	}
	return s, err
}

func (s stays) save(ctx context.Context, tx *store.Tx, hotelID ident.ID) error {
	var batch store.Batch
	for i := range s.all {
		state := &s.all[i].state
		packed, err := store.Packed(state).Value()
		if err != nil {
			return err
		}
		if !bytes.Equal(packed.([]byte), s.all[i].packed) {
			batch.Add(hotelID, state.Stay.Date, state.Stay.Occupancy, newestRead(state), packed)
		}
	}
	return tx.ExecBatch(ctx, `INSERT INTO stays (hotel_id, stay_date, occupancy, read_at, state) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (hotel_id, stay_date, occupancy) DO UPDATE SET read_at = excluded.read_at, state = excluded.state`, batch)
}

func newestRead(state *parity.StayState) (newest chrono.Instant) {
	for _, reads := range []parity.Reads{state.Reads, state.Excluded} {
		for i := range reads {
			newest = max(newest, reads[i].At)
		}
	}
	return newest
}

// findStays lists the stays that a query for stay_date and occupancy selects, in order.
func findStays(ctx context.Context, tx *store.Tx, from string, args ...any) ([]parity.Stay, error) {
	return store.All(ctx, tx, func(s *parity.Stay) []any { return []any{&s.Date, &s.Occupancy} },
		`SELECT DISTINCT stay_date, occupancy FROM `+from+` ORDER BY stay_date, occupancy`, args...)
}

// rulesFor makes a hotel's rules, with the exchange rates that the states' reads and needs call for.
func rulesFor(ctx context.Context, q store.Querier, setup *hotel.Setup, today chrono.Date, states []*parity.StayState, needs hotel.RateNeeds) (*parity.Rules, error) {
	for _, state := range states {
		for _, reads := range []parity.Reads{state.Reads, state.Excluded, state.Replaced[parity.BookingEngine], state.Replaced[parity.Google]} {
			for i := range reads {
				day := reads[i].At.Date(time.UTC)
				for j := range reads[i].Offers {
					needs.Add(reads[i].Offers[j].Currency, day)
				}
			}
		}
	}
	needs.Add(setup.Currency, needs.Last) // tax sums are in the hotel's currency
	rates, err := hotel.LoadRates(ctx, q, setup.Account, needs)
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
	setup, err := s.Hotels.Setup(ctx, actor, hotelID)
	if err != nil {
		return Current{}, err
	}
	states, err := store.All(ctx, s.DB, func(into **parity.StayState) []any {
		state := new(parity.StayState)
		*into = state
		return []any{&state.Stay.Date, &state.Stay.Occupancy, store.Packed(state)}
	}, `SELECT stay_date, occupancy, state FROM stays WHERE hotel_id = $1 AND stay_date BETWEEN $2 AND $3 ORDER BY stay_date, occupancy`, hotelID, first, last)
	if err != nil {
		return Current{}, err
	}
	rules, err := rulesFor(ctx, s.DB, setup, setup.Today(s.Now()), states, hotel.RateNeeds{})
	return Current{setup, rules, states}, err
}
