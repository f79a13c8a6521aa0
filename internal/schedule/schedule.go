// Package schedule runs automatic checks, and keeps their log.
//
// Each hotel has a due time, and belongs to one of its account's few slots. Dispatch queues a job for each slot in
// which a hotel is due. River runs one job of a slot at a time, so no two nodes ever check the same hotel, and an
// account with a slow provider holds up no other.
package schedule

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

// Service is the scheduler, and the operations on its checks.
type Service struct {
	DB          *store.DB
	Connections *connect.Service
	Monitor     *monitor.Service
	Jobs        *jobs.Runner
	Now         chrono.Clock
}

// SlotJob checks the hotels that are due in one slot.
type SlotJob struct {
	Account ident.ID `json:"account"`
	Slot    int      `json:"slot"`
}

// Kind implements river.JobArgs.
func (SlotJob) Kind() string { return "check_slot" }

// JobOptions say how a SlotJob is run.
var JobOptions = jobs.Options{
	AtATime:     1000,            // far above one account's slots, so that slow providers leave room for the rest
	Timeout:     9 * time.Minute, // startChecksFor, and then the longest waits for Google and the page
	MaxAttempts: 2,               // after that the hotels are still due, and get a new job
}

// Dispatch allocates the budgets that need it, and queues a job for each slot in which a hotel is due.
func (s *Service) Dispatch(ctx context.Context) error {
	allocateErr := s.Connections.AllocateBudgets(ctx)
	wakeErr := s.wakeForNewLists(ctx)
	return errors.Join(allocateErr, wakeErr, s.enqueueDue(ctx))
}

func (s *Service) enqueueDue(ctx context.Context) error {
	slots, err := s.Connections.DueSlots(ctx)
	if err != nil {
		return err
	}

	const slotsPerTransaction = 50 // SQLite has one writer, so no transaction may be long
	for some := range slices.Chunk(slots, slotsPerTransaction) {
		if err := s.DB.Write(ctx, func(tx *store.Tx) error { return s.enqueue(ctx, tx, some...) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, slots ...connect.Slot) error {
	for _, slot := range slots {
		if err := s.Jobs.Enqueue(ctx, tx, SlotJob{Account: slot.Account, Slot: slot.Number}); err != nil {
			return err
		}
	}
	return nil
}

// CatchUp does all that is due without waiting for jobs to be picked up, and says when more will be, or
// plan.Never. With a clock that is moved between calls, weeks of checks take seconds.
func (s *Service) CatchUp(ctx context.Context) (chrono.Instant, error) {
	for {
		if err := s.Dispatch(ctx); err != nil {
			return 0, err
		}
		if err := s.Jobs.Drain(ctx, SlotJob{}.Kind()); err != nil {
			return 0, err
		}

		next, err := s.Connections.FirstDue(ctx)
		if err != nil || next > s.Now() {
			return next, err
		}
	}
}
