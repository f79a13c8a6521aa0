package schedule

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// maxWaiting is how many checks of one hotel can wait to be made.
const maxWaiting = 50

// CheckNow queues a read of every source for a stay, ahead of the plan but within the budget. Without a
// number of guests it takes the plan's usual one, and without a length the shortest that is known to be on sale.
// Asked twice, it queues one.
func (s *Service) CheckNow(ctx context.Context, actor account.Actor, hotelID ident.ID, stay parity.Stay) (Run, error) {
	h, err := s.Connections.Hotel(ctx, actor, account.Member, hotelID)
	if err != nil {
		return Run{}, err
	}
	if err := connect.CheckArrival(stay.Date, h.Today(s.Now())); err != nil {
		return Run{}, err
	}

	planner := h.Planner(nil)
	if stay.Occupancy == 0 {
		stay.Occupancy = planner.UsualPartySize()
	}
	if stay.Nights == 0 {
		stay.Nights = planner.ShortestOnSale(stay.Date, stay.Occupancy, s.Now())
	}

	switch {
	case stay.Nights < 1 || stay.Nights > parity.MaxNights:
		return Run{}, fault.Field("nights", "must be from 1 to %d", parity.MaxNights)
	case stay.Occupancy < 1 || stay.Occupancy > parity.MaxGuests:
		return Run{}, fault.Field("occupancy", "must be from 1 to %d", parity.MaxGuests)
	case len(h.RoutesOnRequest()) == 0:
		return Run{}, fault.New(fault.Invalid,
			"there is nothing to read yet; link the hotel to Google Hotels or its booking engine under Sources")
	}

	var run Run
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		run, err = s.queueRun(ctx, tx, h, stay)
		return err
	})
	return run, err
}

func (s *Service) queueRun(ctx context.Context, tx *store.Tx, h *connect.Hotel, stay parity.Stay) (Run, error) {
	// The earliest due time puts the hotel first in its slot. The lock on its schedule keeps out a second click.
	if err := connect.MakeDue(ctx, tx, h.Scope(), 0); err != nil {
		return Run{}, err
	}

	unfinished, err := unfinishedRuns(ctx, tx, h.Scope())
	if err != nil {
		return Run{}, err
	}
	for _, run := range unfinished {
		if run.Reason == plan.Requested && run.Stay == stay {
			run.HotelName = h.Name
			return run, nil
		}
	}
	if len(unfinished) >= maxWaiting {
		return Run{}, fault.New(fault.TooMany, "%d checks of this hotel are waiting already", maxWaiting)
	}

	run := s.newRun(h, stay, plan.Requested)
	if err := run.save(ctx, tx); err != nil {
		return Run{}, err
	}
	return run, s.enqueue(ctx, tx, h.Slot)
}

// CheckFinding is CheckNow for a finding's stay.
func (s *Service) CheckFinding(ctx context.Context, actor account.Actor, findingID ident.ID) (Run, error) {
	f, err := s.Monitor.Findings.Get(ctx, actor, findingID)
	if err != nil {
		return Run{}, err
	}
	return s.CheckNow(ctx, actor, f.Hotel, f.Stay)
}
