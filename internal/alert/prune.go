package alert

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/store"
)

// prunedAtOnce is how many rows one transaction takes, so that no check waits long behind it.
const prunedAtOnce = 200

// Prune deletes the deliveries that ended before a time. It is safe to run on any number of nodes.
// It walks from the oldest id until it meets a recent one, and so needs no index of its own.
func (s *Service) Prune(ctx context.Context, before chrono.Instant) error {
	if _, err := s.DB.Exec(ctx, store.Unscoped, `DELETE FROM delivery_paces WHERE next_at < $1`, before); err != nil {
		return fmt.Errorf("deleting old paces: %w", err)
	}

	var after ident.ID
	for {
		next, err := deliveries.All(ctx, s.DB, store.Unscoped,
			`WHERE id > $1 ORDER BY id LIMIT $2`, after, prunedAtOnce)
		if err != nil {
			return fmt.Errorf("looking for old deliveries: %w", err)
		}

		old := slices.DeleteFunc(next, func(d Delivery) bool { return d.CreatedAt >= before })
		if len(old) == 0 {
			return nil
		}
		if err := s.deleteEnded(ctx, old, before); err != nil {
			return err
		}
		after = old[len(old)-1].ID
	}
}

// deleteEnded takes a finding's deliveries together, and only once it has closed: they are the record of who
// has been told of it.
func (s *Service) deleteEnded(ctx context.Context, old []Delivery, before chrono.Instant) error {
	var findingIDs, others []ident.ID
	for _, d := range old {
		if d.Finding != 0 {
			findingIDs = append(findingIDs, d.Finding)
		} else {
			others = append(others, d.ID)
		}
	}

	open, err := finding.StillOpen(ctx, s.DB, store.Unscoped, findingIDs)
	if err != nil {
		return err
	}
	closed := slices.DeleteFunc(findingIDs, func(id ident.ID) bool { return slices.Contains(open, id) })

	_, err = s.DB.Exec(ctx, store.Unscoped, `
		DELETE FROM deliveries WHERE finding_id = ANY($1) AND NOT EXISTS (
			SELECT 1 FROM deliveries other
			WHERE other.finding_id = deliveries.finding_id AND (other.status = 'pending' OR other.finished_at >= $2))`,
		store.AnyOf(closed), before)
	if err != nil {
		return fmt.Errorf("deleting the deliveries of closed findings: %w", err)
	}

	_, err = s.DB.Exec(ctx, store.Unscoped,
		`DELETE FROM deliveries WHERE id = ANY($1) AND status <> 'pending' AND finished_at < $2`,
		store.AnyOf(others), before)
	if err != nil {
		return fmt.Errorf("deleting old deliveries: %w", err)
	}
	return nil
}
