package monitor

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// pruneBatch is how many rows one transaction deletes, so that no check waits long behind it.
const pruneBatch = 200

// Prune deletes the prices of stays that arrived before a day. It goes by the arrival, not by when a price was read,
// so a stay has its whole history or none. It is safe to run at any time, on any number of nodes.
func (s *Service) Prune(ctx context.Context, before chrono.Date) error {
	hotels, err := hotel.All(ctx, s.DB, store.Unscoped)
	if err != nil {
		return err
	}

	for _, h := range hotels {
		if err := s.pruneHotel(ctx, h.Scope(), before); err != nil {
			return fmt.Errorf("deleting the old prices of hotel %s: %w", h.ID, err)
		}
	}
	return nil
}

func (s *Service) pruneHotel(ctx context.Context, scope store.Scope, before chrono.Date) error {
	// The origins go first, so that nothing is taken back from a week whose history is partly gone.
	_, err := s.DB.Exec(ctx, scope,
		`DELETE FROM history_origins WHERE hotel_id IN ($hotels) AND week < $1`, weekOf(before))
	if err != nil {
		return err
	}

	err = s.deleteInBatches(ctx, scope, `
		DELETE FROM history WHERE id IN (
			SELECT id FROM history WHERE hotel_id IN ($hotels) AND week < $1 LIMIT $2)`, weekOf(before), pruneBatch)
	if err != nil {
		return err
	}

	return s.deleteInBatches(ctx, scope, `
		DELETE FROM stays WHERE hotel_id IN ($hotels) AND stay_date IN (
			SELECT stay_date FROM stays WHERE hotel_id IN ($hotels) AND stay_date < $1
			ORDER BY stay_date LIMIT $2)`, before, pruneBatch)
}

func (s *Service) deleteInBatches(ctx context.Context, scope store.Scope, deletion string, args ...any) error {
	for {
		deleted, err := s.DB.Exec(ctx, scope, deletion, args...)
		if err != nil || deleted == 0 {
			return err
		}
	}
}
