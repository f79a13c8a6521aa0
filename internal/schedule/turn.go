package schedule

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	turnLength = 20 * time.Second // after which the account's other hotels come first
	afterError = 5 * time.Minute

	// Midnight and checks handed in by others change the plan unannounced. Waking this often is in time for any second look.
	longestSleep = plan.SecondLookAfter
)

var errLeaseLost = errors.New("another turn has taken over the hotel")

// take works on a hotel and gives it back.
func (s *Service) take(ctx context.Context, turn Turn) error {
	working, stop := context.WithCancel(ctx)
	renewed := make(chan struct{})
	go func() {
		defer close(renewed)
		s.keepLease(working, turn)
	}()
	due, err := s.work(working, turn)
	stop()
	<-renewed
	switch {
	case errors.Is(err, errLeaseLost), fault.Is(err, fault.NotFound): // or the hotel was deleted
		return nil
	case ctx.Err() != nil:
		due, err = s.Now(), nil
	case err != nil:
		due = s.Now().Add(afterError)
	}
	_, releaseErr := s.DB.Exec(context.WithoutCancel(ctx), store.Unscoped, `
		UPDATE schedules SET lease = 0, lease_until = 0, due_at = CASE WHEN due_at < $3 THEN due_at ELSE $3 END
		WHERE hotel_id = $1 AND lease = $2`, turn.Hotel, turn.Lease, due)
	return errors.Join(err, releaseErr)
}

// keepLease lets a lease be short, and a provider slow.
func (s *Service) keepLease(ctx context.Context, turn Turn) {
	for ticks := time.Tick(leaseLength / 4); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			_ = s.holding(ctx, turn, func(*store.Tx) error { return nil }) // the turn finds out at its next step
		}
	}
}

// holding renews a turn's lease and writes under it, unless it is lost.
func (s *Service) holding(ctx context.Context, turn Turn, work func(*store.Tx) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		held, err := tx.Exec(ctx, store.Unscoped, `UPDATE schedules SET lease_until = $3 WHERE hotel_id = $1 AND lease = $2`, turn.Hotel, turn.Lease, s.Now().Add(leaseLength))
		if err != nil || held == 0 {
			return cmp.Or(err, errLeaseLost)
		}
		return work(tx)
	})
}

// work does one check after another, and says when the next is due.
func (s *Service) work(ctx context.Context, turn Turn) (chrono.Instant, error) {
	for began := time.Now(); time.Since(began) < turnLength && !s.Jobs.Stopping(); {
		h, err := s.Connections.Hotel(ctx, account.System(turn.Account), turn.Hotel)
		if err != nil {
			return 0, err
		}
		open, err := openFindings(ctx, s.DB, turn.Hotel)
		if err != nil {
			return 0, err
		}
		waiting, err := runs.All(ctx, s.DB, store.Unscoped, `WHERE hotel_id = $1 AND ended_at = 0 ORDER BY id LIMIT 1`, turn.Hotel)
		if err != nil {
			return 0, err
		}
		c := &check{Service: s, hotel: h, planner: h.Planner(open)}
		c.save = func(ctx context.Context) error { return s.holding(ctx, turn, c.saveWithMemory(ctx)) }
		switch task := c.planner.Next(s.Now()); {
		case len(waiting) > 0:
			err = c.resume(ctx, waiting[0])
		case task.Due <= s.Now():
			c.run = s.newRun(h, task.Stay, task.Reason)
			err = c.perform(ctx, task)
		case len(h.Links()) == 0:
			return plan.Never, nil
		default:
			return min(task.Due, s.Now().Add(longestSleep)), nil
		}
		if err != nil {
			return 0, err
		}
	}
	return s.Now(), nil
}

func openFindings(ctx context.Context, q store.Querier, hotelID ident.ID) ([]plan.Finding, error) {
	stored, err := finding.Table.All(ctx, q, store.Unscoped, `WHERE hotel_id = $1 AND status = 'open'`, hotelID)
	open := make([]plan.Finding, len(stored))
	for i, f := range stored {
		open[i] = plan.Finding{Stay: f.Stay, Seller: f.Seller, Trust: f.Latest.Trust, DetectedAt: f.DetectedAt, ReadAt: f.Latest.At}
		if f.Latest.Seller.Source == parity.SellerPage {
			open[i].Route = plan.Pages
		}
	}
	return open, err
}
