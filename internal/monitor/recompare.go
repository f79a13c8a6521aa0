package monitor

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// recomparison is what is left of comparing a hotel's coming stays again. Most hotels need one transaction for it.
// A large one takes several, and its progress is stored, so that a crash leaves no stay on the old settings.
type recomparison struct {
	why       parity.Withdrawal
	readSince chrono.Instant // stays with no reading since then are left alone
	from      chrono.Date    // the first arrival that is left
}

// startRecomparison does the first part. Any that was under way starts over.
func (c *change) startRecomparison(
	ctx context.Context, why parity.Withdrawal, readSince chrono.Instant,
) (isDone bool, err error) {
	unfinished, found, err := c.loadRecomparison(ctx)
	if err != nil {
		return false, err
	}
	if found {
		readSince = min(readSince, unfinished.readSince)
	}
	return c.recomparePart(ctx, recomparison{why: why, readSince: readSince})
}

func (s *Service) finishRecomparison(ctx context.Context, h hotel.Hotel) error {
	for {
		isDone := true
		err := s.changeAsSystem(ctx, h, func(c *change) error {
			rest, found, err := c.loadRecomparison(ctx)
			if found {
				isDone, err = c.recomparePart(ctx, rest)
			}
			return err
		})
		if err != nil || isDone {
			return err
		}
	}
}

// queueRecomparisons notes that the hotels with readings since some time are to be compared again from the start.
// It is for a change that reaches many hotels, so that none is forgotten if the work on them is cut short.
func queueRecomparisons(
	ctx context.Context, tx *store.Tx, scope store.Scope, why parity.Withdrawal, readSince chrono.Instant,
) error {
	hotels, err := hotel.All(ctx, tx, scope)
	if err != nil {
		return err
	}

	var batch store.Batch
	for _, h := range hotels {
		if h.ReadAt >= readSince {
			batch.Add(h.ID, why, readSince)
		}
	}

	err = tx.ExecBatch(ctx, `
		INSERT INTO recomparisons AS r (hotel_id, reason, read_since, from_date) VALUES ($1, $2, $3, 0)
		ON CONFLICT (hotel_id) DO UPDATE SET
			from_date = 0, read_since = CASE WHEN r.read_since < $3 THEN r.read_since ELSE $3 END`, batch)
	if err != nil {
		return fmt.Errorf("queueing recomparisons: %w", err)
	}
	return nil
}

// FinishRecomparisons does what a crash cut short, and what an upgrade that changed the rules has asked for.
func (s *Service) FinishRecomparisons(ctx context.Context) error {
	hotelIDs, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT hotel_id FROM recomparisons`)
	if err != nil {
		return fmt.Errorf("looking for unfinished recomparisons: %w", err)
	}

	return s.eachHotel(ctx, hotelIDs, func(h hotel.Hotel) error { return s.finishRecomparison(ctx, h) })
}

func (c *change) loadRecomparison(ctx context.Context) (rest recomparison, found bool, err error) {
	columns := func(r *recomparison) []any { return []any{&r.why, &r.readSince, &r.from} }

	rows, err := store.All(ctx, c.tx, c.hotel.Scope(), columns,
		`SELECT reason, read_since, from_date FROM recomparisons WHERE hotel_id IN ($hotels)`)
	if err != nil {
		return recomparison{}, false, fmt.Errorf("loading a recomparison: %w", err)
	}
	if len(rows) == 0 {
		return recomparison{}, false, nil
	}
	return rows[0], true, nil
}

func (c *change) recomparePart(ctx context.Context, rest recomparison) (isDone bool, err error) {
	rest.from = max(rest.from, c.today())

	ends, err := pageEnds(ctx, c.tx, c.hotel.Hotel, rest.from, chrono.LastDate)
	if err != nil {
		return false, err
	}
	if len(ends) == 0 {
		return true, c.endRecomparison(ctx)
	}

	stays, err := c.findStays(ctx, `stay_date BETWEEN $1 AND $2 AND read_at >= $3`, rest.from, ends[0], rest.readSince)
	if err != nil {
		return false, err
	}
	c.recompared = true
	err = c.eachStay(ctx, stays, func(state *parity.StayState) {
		c.record(state.Stay, c.rules.Recompare(state, rest.why))
	})
	if err != nil {
		return false, err
	}

	if len(ends) == 1 {
		return true, c.endRecomparison(ctx)
	}
	rest.from = ends[0] + 1
	return false, c.saveRecomparison(ctx, rest)
}

func (c *change) saveRecomparison(ctx context.Context, rest recomparison) error {
	_, err := c.tx.Insert(ctx, `
		INSERT INTO recomparisons (hotel_id, reason, read_since, from_date) VALUES ($1, $2, $3, $4)
		ON CONFLICT (hotel_id) DO UPDATE SET
			reason = excluded.reason, read_since = excluded.read_since, from_date = excluded.from_date`,
		c.hotel.ID, rest.why, rest.readSince, rest.from)
	if err != nil {
		return fmt.Errorf("storing a recomparison's progress: %w", err)
	}
	return nil
}

func (c *change) endRecomparison(ctx context.Context) error {
	if _, err := c.tx.Exec(ctx, c.hotel.Scope(), `DELETE FROM recomparisons WHERE hotel_id IN ($hotels)`); err != nil {
		return fmt.Errorf("ending a recomparison: %w", err)
	}
	return nil
}
