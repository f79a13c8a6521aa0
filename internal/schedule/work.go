package schedule

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

const (
	// slice is how long a job starts new checks for. It then hands itself back, which renews its time-out.
	slice = 20 * time.Second

	waitAfterError = 5 * time.Minute

	// Midnight, and checks that others hand in, change the plan unannounced.
	// Planning anew this often is in time for any second look.
	longestSleep = plan.SecondLookAfter
)

// Work is the job of a slot: one check after another, at the hotel that has been due for longest.
func (s *Service) Work(ctx context.Context, job *river.Job[SlotJob]) error {
	slot := connect.Slot{Account: job.Args.Account, Number: job.Args.Slot}

	for began := time.Now(); time.Since(began) < slice && !s.Jobs.Stopping(); {
		due, found, err := s.Connections.LongestDue(ctx, slot)
		if err != nil || !found {
			return err
		}

		next, err := s.checkOnce(ctx, slot.Account, due.Hotel)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case fault.Is(err, fault.NotFound):
			continue // the hotel was deleted
		case err != nil:
			return errors.Join(err, s.Connections.Postpone(ctx, due, s.Now().Add(waitAfterError)))
		}

		if err := s.Connections.Postpone(ctx, due, next); err != nil {
			return err
		}
	}
	return river.JobSnooze(0)
}

// checkOnce makes a hotel's most urgent check, if one is due, and says when to come back.
func (s *Service) checkOnce(ctx context.Context, accountID, hotelID ident.ID) (chrono.Instant, error) {
	h, err := s.Connections.Hotel(ctx, account.System(accountID), account.Member, hotelID)
	if err != nil {
		return 0, err
	}
	open, err := s.openFindings(ctx, h)
	if err != nil {
		return 0, err
	}
	unfinished, err := unfinishedRuns(ctx, s.DB, h.Scope())
	if err != nil {
		return 0, err
	}

	c := &check{Service: s, hotel: h, planner: h.Planner(open)}
	task := c.planner.Next(s.Now())

	switch {
	case len(unfinished) > 0:
		c.run = unfinished[0]
		err = c.resume(ctx)
	case task.Due <= s.Now():
		c.run = s.newRun(h, task.Stay, task.Reason)
		err = c.perform(ctx, task)
	case len(h.Links()) == 0:
		return plan.Never, nil
	default:
		return min(task.Due, s.Now().Add(longestSleep)), nil
	}
	return s.Now(), err
}

func (s *Service) openFindings(ctx context.Context, h *connect.Hotel) ([]plan.Finding, error) {
	stored, err := finding.AllOpen(ctx, s.DB, h.Scope())
	if err != nil {
		return nil, err
	}

	open := make([]plan.Finding, len(stored))
	for i, f := range stored {
		open[i] = plan.Finding{
			Stay:       f.Stay,
			Seller:     f.Seller,
			Trust:      f.Latest.Trust,
			Route:      connect.RouteOf(f.Latest.Seller.Source),
			DetectedAt: f.DetectedAt,
			ReadAt:     f.Latest.At,
		}
	}
	return open, nil
}
