package monitor

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// StaySnapshots is the snapshots that one check brought for one stay.
type StaySnapshots struct {
	Stay      parity.Stay       `cbor:"1,keyasint"`
	Snapshots []parity.Snapshot `cbor:"2,keyasint"`
}

// week counts weeks from 1970. A row of the history is what one check brought for the arrivals of one week.
type week int

const daysInWeek = 7

func weekOf(arrival chrono.Date) week { return week(arrival / daysInWeek) }

type historyRow struct {
	id    ident.ID
	week  week
	stays []StaySnapshots
}

// saveHistory drafts the change's snapshots, and notes in which weeks each origin has some.
func (c *change) saveHistory() error {
	byWeek := map[week][]StaySnapshots{}
	for _, stay := range c.history {
		week := weekOf(stay.Stay.Date)
		byWeek[week] = append(byWeek[week], stay)
	}

	var rows, origins store.Batch
	for _, week := range slices.Sorted(maps.Keys(byWeek)) {
		rows.Add(c.draft.NewID(), c.hotel.ID, week, store.Packed(new(byWeek[week])))
		for _, origin := range originsIn(byWeek[week]) {
			origins.Add(c.hotel.ID, origin, week)
		}
	}

	err := c.draft.AddBatch(`INSERT INTO history (id, hotel_id, week, reads) VALUES ($1, $2, $3, $4)`, rows)
	if err != nil {
		return fmt.Errorf("encoding the history: %w", err)
	}
	err = c.draft.AddBatch(`
		INSERT INTO history_origins (hotel_id, origin_id, week) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, origins)
	if err != nil {
		return fmt.Errorf("encoding the history's origins: %w", err)
	}
	return nil
}

func originsIn(stays []StaySnapshots) []ident.ID {
	var origins []ident.ID
	for _, stay := range stays {
		for i := range stay.Snapshots {
			if id := stay.Snapshots[i].Origin.Identity(); id != 0 && !slices.Contains(origins, id) {
				origins = append(origins, id)
			}
		}
	}
	return origins
}

// historyRows yields a hotel's history from the first week to the last, and within a week in the order of its checks.
// It holds no connection while the caller works.
func historyRows(ctx context.Context, q store.Querier, h hotel.Hotel, first, last week) iter.Seq2[historyRow, error] {
	const rowsAtATime = 16 // a large import makes rows of thousands of readings

	return func(yield func(historyRow, error) bool) {
		after := historyRow{week: first}
		for {
			rows, err := store.All(ctx, q, h.Scope(), (*packedHistoryRow).columns, `
				SELECT id, week, reads FROM history
				WHERE hotel_id IN ($hotels) AND (week, id) > ($1, $2) AND week <= $3
				ORDER BY week, id LIMIT $4`, after.week, after.id, last, rowsAtATime)
			if err != nil {
				yield(historyRow{}, fmt.Errorf("loading the history: %w", err))
				return
			}

			for _, row := range rows {
				if after, err = row.unpack(); !yield(after, err) || err != nil {
					return
				}
			}
			if len(rows) < rowsAtATime {
				return
			}
		}
	}
}

// packedHistoryRow is a row as it is stored. Unpacked, it takes far more memory.
type packedHistoryRow struct {
	id    ident.ID
	week  week
	reads []byte
}

func (p *packedHistoryRow) columns() []any { return []any{&p.id, &p.week, &p.reads} }

func (p *packedHistoryRow) unpack() (historyRow, error) {
	row := historyRow{id: p.id, week: p.week}
	if err := store.Packed(&row.stays).Scan(p.reads); err != nil {
		return row, fmt.Errorf("decoding the history: %w", err)
	}

	// Release 0.1.0 stored no number of nights.
	for i, stay := range row.stays {
		row.stays[i].Stay = parity.NewStay(stay.Stay.Date, stay.Stay.Nights, stay.Stay.Occupancy)
	}
	return row, nil
}

// History yields all stored snapshots of the stays that arrive from first to last: week by week, and within a week
// in the order of their checks. A last of zero is no end. It holds no connection while the caller works.
func (s *Service) History(
	ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date,
) iter.Seq2[StaySnapshots, error] {
	last = cmp.Or(last, chrono.LastDate)

	return func(yield func(StaySnapshots, error) bool) {
		h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
		if err != nil {
			yield(StaySnapshots{}, err)
			return
		}

		for row, err := range historyRows(ctx, s.DB, h, weekOf(first), weekOf(last)) {
			if err != nil {
				yield(StaySnapshots{}, err)
				return
			}
			for _, stay := range row.stays {
				if first <= stay.Stay.Date && stay.Stay.Date <= last && !yield(stay, nil) {
					return
				}
			}
		}
	}
}
