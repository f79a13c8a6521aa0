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
		if err := s.pruneHotel(ctx, h, before); err != nil {
			return fmt.Errorf("deleting the old prices of hotel %s: %w", h.ID, err)
		}
	}
	return nil
}

func (s *Service) pruneHotel(ctx context.Context, h hotel.Hotel, before chrono.Date) error {
	if err := s.pruneHistory(ctx, h.Scope(), weekOf(before)); err != nil {
		return err
	}

	for {
		arrivals, err := store.Values[chrono.Date](ctx, s.DB, h.Scope(), `
			SELECT stay_date FROM stays WHERE hotel_id IN ($hotels) AND stay_date < $1
			ORDER BY stay_date LIMIT $2`, before, pruneBatch)
		if err != nil || len(arrivals) == 0 {
			return err
		}

		first, last := arrivals[0], arrivals[len(arrivals)-1]
		if err := s.changeAsSystem(ctx, h, func(c *change) error { return c.deleteStays(ctx, first, last) }); err != nil {
			return err
		}
	}
}

func (s *Service) pruneHistory(ctx context.Context, scope store.Scope, before week) error {
	// The origins go first, so that nothing is taken back from a week whose history is partly gone.
	_, err := s.DB.Exec(ctx, scope, `DELETE FROM history_origins WHERE hotel_id IN ($hotels) AND week < $1`, before)
	if err != nil {
		return err
	}

	for {
		deleted, err := s.DB.Exec(ctx, scope, `
			DELETE FROM history WHERE id IN (
				SELECT id FROM history WHERE hotel_id IN ($hotels) AND week < $1 LIMIT $2)`, before, pruneBatch)
		if err != nil || deleted == 0 {
			return err
		}
	}
}

func (c *change) deleteStays(ctx context.Context, first, last chrono.Date) error {
	_, err := c.tx.Exec(ctx, c.hotel.Scope(),
		`DELETE FROM stays WHERE hotel_id IN ($hotels) AND stay_date BETWEEN $1 AND $2`, first, last)
	if err != nil {
		return err
	}
	return c.recountFacts(ctx, first, last)
}
