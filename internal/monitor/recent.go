package monitor

import (
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// RecentHistory yields what each check brought for one stay, the last check first. The caller stops when it has
// enough, so an old stay costs it no more than a new one.
func (s *Service) RecentHistory(
	ctx context.Context, h hotel.Hotel, stay parity.Stay,
) iter.Seq2[[]parity.Snapshot, error] {
	return func(yield func([]parity.Snapshot, error) bool) {
		for before := ident.ID(math.MaxInt64); ; {
			rows, err := s.historyBefore(ctx, h, weekOf(stay.Date), before)
			if err != nil {
				yield(nil, err)
				return
			}
			if len(rows) == 0 {
				return
			}

			for _, row := range rows {
				for _, stored := range row.stays {
					if stored.Stay == stay && !yield(stored.Snapshots, nil) {
						return
					}
				}
				before = row.id
			}
		}
	}
}

// historyBefore loads a few of a week's rows that are older than one, newest first.
func (s *Service) historyBefore(ctx context.Context, h hotel.Hotel, of week, before ident.ID) ([]historyRow, error) {
	const rowsAtATime = 8 // a large import makes rows of thousands of readings

	stored, err := store.All(ctx, s.DB, h.Scope(), (*packedHistoryRow).columns, `
		SELECT id, week, reads FROM history
		WHERE hotel_id IN ($hotels) AND week = $1 AND id < $2
		ORDER BY id DESC LIMIT $3`, of, before, rowsAtATime)
	if err != nil {
		return nil, fmt.Errorf("loading the recent history: %w", err)
	}

	rows := make([]historyRow, len(stored))
	for i, row := range stored {
		if rows[i], err = row.unpack(); err != nil {
			return nil, err
		}
	}
	return rows, nil
}
