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
	// startChecksFor is how long a job starts new checks. It then hands itself back, which renews its time-out.
	startChecksFor = 20 * time.Second

	waitAfterError = 5 * time.Minute

	// Midnight, and checks that others hand in, change the plan unannounced.
	// Planning anew this often is in time for any second look.
	longestSleep = plan.SecondLookAfter
)

// Work is the job of a slot: one check after another, at the hotel that has been due for longest.
func (s *Service) Work(ctx context.Context, job *river.Job[SlotJob]) error {
	slot := connect.Slot{Account: job.Args.Account, Number: job.Args.Slot}

	for began := time.Now(); time.Since(began) < startChecksFor && !s.Jobs.Stopping(); {
		due, found, err := s.Connections.LongestDue(ctx, slot)
		if err != nil || !found {
			return err
		}

		next, err := s.checkOnce(ctx, slot.Account, due.Hotel)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case fault.Is(err, fault.NotFound):
			next = s.Now().Add(waitAfterError) // the hotel was deleted, and its schedule with it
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
	h.Memory.ForgetPast(h.Today(s.Now()))
	if err := s.Connections.ForgetWrongLinks(ctx, h); err != nil {
		return 0, err
	}

	open, err := s.openFindings(ctx, h)
	if err != nil {
		return 0, err
	}
	c := &check{Service: s, hotel: h, planner: h.Planner(open)}

	// A new list changes the routes and their budgets, so the hotel is loaded again.
	if found, err := c.learnNewPriceList(ctx); err != nil || found {
		return s.Now(), err
	}
	return c.doNext(ctx)
}

// doNext does the first of these that is due: a user's check, the planner's, or a look at the engine's prices.
func (c *check) doNext(ctx context.Context) (next chrono.Instant, err error) {
	unfinished, err := unfinishedRuns(ctx, c.DB, c.hotel.Scope())
	if err != nil {
		return 0, err
	}
	task := c.planner.Next(c.Now())
	toWatch, nextWatch := c.staysToWatch()

	switch {
	case len(unfinished) > 0 && unfinished[0].Status == Running:
		c.run = unfinished[0]
		err = c.resume(ctx)
	case len(unfinished) > 0:
		c.run = unfinished[0]
		err = c.performRequested(ctx)
	case task.Due <= c.Now():
		c.run = c.newRun(c.hotel, task.Stay, task.Reason)
		err = c.perform(ctx, c.planner.WithWitness(task, c.Now()))
	case len(toWatch) > 0:
		err = c.watchEngine(ctx, toWatch)
	case len(c.hotel.Links()) == 0:
		return plan.Never, nil
	default:
		return min(task.Due, nextWatch, c.Now().Add(longestSleep)), nil
	}
	return c.Now(), err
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
