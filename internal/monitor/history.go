package monitor

import (
	"context"
	"iter"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// StaySnapshots is the new reads that one check brought for one stay.
type StaySnapshots struct {
	Stay      parity.Stay       `cbor:"1,keyasint"`
	Snapshots []parity.Snapshot `cbor:"2,keyasint"`
}

func weekOf(night chrono.Date) int { return int(night) / 7 }

// saveHistory takes stays in order, and writes a row for each week of them.
func saveHistory(draft *store.Draft, hotelID ident.ID, stays []StaySnapshots) error {
	var batch store.Batch
	for len(stays) > 0 {
		week, size := weekOf(stays[0].Stay.Date), 1
		for size < len(stays) && weekOf(stays[size].Stay.Date) == week {
			size++
		}
		batch.Add(draft.NewID(), hotelID, week, store.Packed(new(stays[:size])))
		stays = stays[size:]
	}
	return draft.AddBatch(`INSERT INTO history (id, hotel_id, week, reads) VALUES ($1, $2, $3, $4)`, batch)
}

// History yields all stored reads of the nights from first to last: week by week, and within a week in
// the order of their checks. It holds no connection while the caller works.
func (s *Service) History(ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date) iter.Seq2[StaySnapshots, error] {
	type row struct {
		id    ident.ID
		week  int
		stays []StaySnapshots
	}
	const rowsAtATime = 16 // a large import makes rows of thousands of readings
	return func(yield func(StaySnapshots, error) bool) {
		_, err := s.Hotels.Get(ctx, actor, hotelID)
		for after := (row{week: weekOf(first)}); err == nil; {
			var rows []row
			rows, err = store.All(ctx, s.DB, store.Unscoped, func(r *row) []any { return []any{&r.id, &r.week, store.Packed(&r.stays)} },
				`SELECT id, week, reads FROM history WHERE hotel_id = $1 AND (week, id) > ($2, $3) AND week <= $4 ORDER BY week, id LIMIT $5`,
				hotelID, after.week, after.id, weekOf(last), rowsAtATime)
			for _, after = range rows {
				for _, stay := range after.stays {
					if first <= stay.Stay.Date && stay.Stay.Date <= last && !yield(stay, nil) {
						return
					}
				}
			}
			if err == nil && len(rows) < rowsAtATime {
				return
			}
		}
		yield(StaySnapshots{}, err)
	}
}
