// Package retention deletes old prices and old deliveries. Findings stay: each holds its own evidence,
// and remembers that it has had its event.
package retention

import (
	"context"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// batch is how many rows one transaction takes, so that no check waits long behind it.
const batch = 200

// Service deletes what is more than Days old.
type Service struct {
	DB   *store.DB
	Now  chrono.Clock
	Days int
}

// Sweep is safe to run at any time, on any number of nodes.
func (s *Service) Sweep(ctx context.Context) error {
	oldest := s.Now().Date(time.UTC) - chrono.Date(s.Days)
	hotels, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT id FROM hotels`)
	if err != nil {
		return err
	}
	for _, hotel := range hotels {
		if err := s.sweepPrices(ctx, hotel, oldest); err != nil {
			return err
		}
	}
	return s.sweepDeliveries(ctx, chrono.InstantOf(oldest.Time()))
}

// sweepPrices goes by the night, not by when it was read, so a night has its whole history or none.
func (s *Service) sweepPrices(ctx context.Context, hotel ident.ID, firstNight chrono.Date) error {
	if err := s.untilNone(ctx, `DELETE FROM history WHERE id IN (SELECT id FROM history WHERE hotel_id = $1 AND week < $2 LIMIT $3)`, hotel, firstNight/7); err != nil {
		return err
	}
	return s.untilNone(ctx, `DELETE FROM stays WHERE hotel_id = $1
		AND stay_date IN (SELECT stay_date FROM stays WHERE hotel_id = $1 AND stay_date < $2 ORDER BY stay_date LIMIT $3)`, hotel, firstNight)
}

func (s *Service) untilNone(ctx context.Context, deletion string, hotel ident.ID, before chrono.Date) error {
	for {
		if deleted, err := s.DB.Exec(ctx, store.Unscoped, deletion, hotel, before, batch); err != nil || deleted == 0 {
			return err
		}
	}
}

type delivery struct {
	id, finding ident.ID
	createdAt   chrono.Instant
}

// sweepDeliveries walks from the oldest id until it meets a recent one, and so needs no index of its own.
func (s *Service) sweepDeliveries(ctx context.Context, before chrono.Instant) error {
	for after := ident.ID(0); ; {
		next, err := store.All(ctx, s.DB, store.Unscoped, func(d *delivery) []any { return []any{&d.id, &d.finding, &d.createdAt} },
			`SELECT id, coalesce(finding_id, 0), created_at FROM deliveries WHERE id > $1 ORDER BY id LIMIT $2`, after, batch)
		old := slices.DeleteFunc(next, func(d delivery) bool { return d.createdAt >= before })
		if err != nil || len(old) == 0 {
			return err
		}
		if err := s.deleteEnded(ctx, old, before); err != nil {
			return err
		}
		after = old[len(old)-1].id
	}
}

// deleteEnded takes a finding's deliveries together, and only once it has closed: the sender decides on a
// closing event by how the opening one went.
func (s *Service) deleteEnded(ctx context.Context, old []delivery, before chrono.Instant) error {
	ids, findings := make([]ident.ID, len(old)), make([]ident.ID, len(old))
	for i, d := range old {
		ids[i], findings[i] = d.id, d.finding
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM deliveries WHERE finding_id IN (
			SELECT id FROM findings WHERE id = ANY($1) AND status <> 'open' AND NOT EXISTS (
				SELECT 1 FROM deliveries WHERE finding_id = findings.id AND (status = 'pending' OR finished_at >= $2)))`, store.AnyOf(findings), before); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM deliveries WHERE id = ANY($1) AND coalesce(finding_id, 0) = 0 AND status <> 'pending' AND finished_at < $2`, store.AnyOf(ids), before)
		return err
	})
}
