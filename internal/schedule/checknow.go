package schedule

import (
	"context"
	"slices"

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
// number of guests it takes two if the plan has that, or else the plan's smallest. Asked twice, it queues one.
func (s *Service) CheckNow(ctx context.Context, actor account.Actor, hotelID ident.ID, stay parity.Stay) (Run, error) {
	h, err := s.Connections.Hotel(ctx, actor, account.Member, hotelID)
	if err != nil {
		return Run{}, err
	}
	if stay.Occupancy == 0 {
		stay.Occupancy = usualPartySize(h.Plan)
	}

	today := h.Today(s.Now())
	switch {
	case stay.Date < today || stay.Date > today+connect.MaxNightsAhead:
		return Run{}, fault.Field("stayDate", "must be from tonight to %d nights ahead", connect.MaxNightsAhead)
	case stay.Occupancy < 1 || stay.Occupancy > parity.MaxGuests:
		return Run{}, fault.Field("occupancy", "must be from 1 to %d", parity.MaxGuests)
	case h.Google == nil && h.Engine == nil:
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

func usualPartySize(p connect.CheckPlan) int {
	if slices.Contains(p.PartySizes, 2) {
		return 2
	}
	return p.PartySizes[0]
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
