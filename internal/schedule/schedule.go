// Package schedule runs automatic checks. A hotel that is due is leased to one turn, a job that does what
// the planner asks until nothing is due, and then stores when to come back.
package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

const (
	// TurnsPerNode is far above what one account gets, so that accounts with slow providers leave room for the rest.
	TurnsPerNode    = 1000
	turnsPerAccount = 8
	leaseLength     = 30 * time.Second
)

// Service is the scheduler, and the operations on its checks.
type Service struct {
	DB          *store.DB
	Connections *connect.Service
	Monitor     *monitor.Service
	Jobs        *jobs.Runner
	Now         chrono.Clock
}

// Turn is the right to work on a hotel, for as long as its lease is the hotel's.
type Turn struct {
	Account ident.ID `json:"account"`
	Hotel   ident.ID `json:"hotel"`
	Lease   ident.ID `json:"lease"`
}

// Kind implements river.JobArgs.
func (Turn) Kind() string { return "checks" }

// Dispatch starts a job for each hotel that is due, or whose last turn was cut short.
func (s *Service) Dispatch(ctx context.Context) error { return s.dispatch(ctx, s.enqueue) }

type starter func(context.Context, *store.Tx, Turn) error

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, turn Turn) error {
	return s.Jobs.Enqueue(ctx, tx, turn)
}

func (s *Service) dispatch(ctx context.Context, start starter) error {
	dealErr := s.Connections.DealBudgets(ctx)
	accounts, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `
		SELECT account_id FROM schedules WHERE due_at <= $1
		UNION ALL SELECT account_id FROM schedules WHERE lease_until > 0 AND lease_until <= $1`, s.Now())
	slices.Sort(accounts)
	for _, accountID := range slices.Compact(accounts) {
		err = errors.Join(err, s.claim(ctx, accountID, start))
	}
	return errors.Join(dealErr, err)
}

// claim leases as many of an account's due hotels as it has turns free. While a hotel is leased, its due
// time is only what others have asked for since.
func (s *Service) claim(ctx context.Context, accountID ident.ID, start starter) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := connect.LockAccount(ctx, tx, accountID); err != nil {
			return err
		}
		now := s.Now()
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE schedules SET due_at = lease_until, lease = 0, lease_until = 0 WHERE account_id = $1 AND lease_until > 0 AND lease_until <= $2`, accountID, now)
		if err != nil {
			return err
		}
		busy, err := store.Value[int](ctx, tx, store.Unscoped, `SELECT count(*) FROM schedules WHERE account_id = $1 AND lease_until > 0`, accountID)
		if err != nil {
			return err
		}
		lease := tx.NewID()
		hotels, err := store.Values[ident.ID](ctx, tx, store.Unscoped, `
			UPDATE schedules SET lease = $4, lease_until = $5, due_at = $6 WHERE hotel_id IN (
				SELECT hotel_id FROM schedules WHERE account_id = $1 AND due_at <= $2 AND lease = 0 ORDER BY due_at LIMIT $3)
			RETURNING hotel_id`, accountID, now, max(0, turnsPerAccount-busy), lease, now.Add(leaseLength), plan.Never)
		for i := 0; i < len(hotels) && err == nil; i++ {
			err = start(ctx, tx, Turn{accountID, hotels[i], lease})
		}
		return err
	})
}

// Work is the job: a turn, after which the account's next hotel starts.
func (s *Service) Work(ctx context.Context, turn Turn) error {
	if err := s.take(ctx, turn); err != nil || s.Jobs.Stopping() {
		return err
	}
	return s.claim(ctx, turn.Account, s.enqueue)
}

// CatchUp does all that is due without waiting for jobs to be picked up, and says when more will be, or
// plan.Never. With a clock that is moved between calls, weeks of checks take seconds.
func (s *Service) CatchUp(ctx context.Context) (next chrono.Instant, err error) {
	for {
		var turns []Turn
		err := s.dispatch(ctx, func(_ context.Context, tx *store.Tx, turn Turn) error {
			tx.AfterCommit(func() { turns = append(turns, turn) })
			return nil
		})
		var running sync.WaitGroup
		errs := make([]error, len(turns))
		for i, turn := range turns {
			running.Go(func() { errs[i] = s.take(ctx, turn) })
		}
		running.Wait()
		if err = errors.Join(append(errs, err)...); err != nil {
			return 0, err
		}
		next, err = store.Value[chrono.Instant](ctx, s.DB, store.Unscoped, `SELECT coalesce(min(CASE WHEN lease = 0 THEN due_at ELSE 0 END), $1) FROM schedules`, plan.Never)
		if err != nil || next > s.Now() {
			return next, err
		}
		if len(turns) == 0 { // a job has the hotel
			time.Sleep(20 * time.Millisecond)
		}
	}
}
