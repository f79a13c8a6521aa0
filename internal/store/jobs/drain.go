package jobs

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"

	"github.com/stayparity/stayparity/internal/store"
)

// Drain works the queued jobs of a kind without waiting for River's next poll, and waits for those that a node is
// running. It returns the errors of its own attempts, and leaves those jobs for their retry.
// It lets the demo and tests, which move the clock, get through weeks in seconds.
func (r *Runner) Drain(ctx context.Context, kindName string) error {
	kind, known := r.kinds[kindName]
	if !known {
		return fmt.Errorf("this node does not know jobs of the kind %q", kindName)
	}

	var failures error
	for {
		busy, err := store.Value[int](ctx, r.db, store.Unscoped, `
			SELECT count(*) FROM river_job WHERE kind = $1 AND state IN ('available', 'running')`, kindName)
		if err != nil {
			return fmt.Errorf("counting jobs: %w", err)
		}
		if busy == 0 {
			return failures
		}

		claimed, err := r.client.Driver().GetExecutor().JobGetAvailable(ctx, &riverdriver.JobGetAvailableParams{
			ClientID:       r.client.ID(),
			Queue:          kindName,
			MaxToLock:      kind.AtATime,
			MaxAttemptedBy: 1,
		})
		if err != nil {
			return fmt.Errorf("claiming jobs: %w", err)
		}
		if len(claimed.Jobs) == 0 {
			time.Sleep(20 * time.Millisecond)
		}
		failures = errors.Join(failures, r.workAll(ctx, kind, claimed.Jobs))
	}
}

func (r *Runner) workAll(ctx context.Context, kind kind, claimed []*rivertype.JobRow) error {
	var working sync.WaitGroup
	failures := make([]error, len(claimed))

	for i, job := range claimed {
		working.Go(func() {
			outcome := kind.work(ctx, job)
			failures[i] = r.saveState(context.WithoutCancel(ctx), stateAfter(job, outcome, kind.Options))
			if !isSnooze(outcome) {
				failures[i] = errors.Join(outcome, failures[i])
			}
		})
	}

	working.Wait()
	return errors.Join(failures...)
}

// stateAfter is where River itself would leave a job after an attempt.
func stateAfter(job *rivertype.JobRow, outcome error, options Options) *riverdriver.JobSetStateIfRunningParams {
	now := time.Now()
	snooze, snoozed := errors.AsType[*river.JobSnoozeError](outcome)
	_, cancelled := errors.AsType[*river.JobCancelError](outcome)

	switch {
	case outcome == nil:
		return riverdriver.JobSetStateCompleted(job.ID, now, nil)
	case snoozed && snooze.Duration == 0:
		return riverdriver.JobSetStateSnoozedAvailable(job.ID, now, job.Attempt-1, nil)
	case snoozed:
		return riverdriver.JobSetStateSnoozed(job.ID, now.Add(snooze.Duration), job.Attempt-1, nil)
	case cancelled || job.Attempt >= job.MaxAttempts:
		return riverdriver.JobSetStateDiscarded(job.ID, now, nil, nil)
	default:
		return riverdriver.JobSetStateErrorRetryable(job.ID, now.Add(options.RetryAfter), nil, nil)
	}
}

func (r *Runner) saveState(ctx context.Context, state *riverdriver.JobSetStateIfRunningParams) error {
	executor := r.client.Driver().GetExecutor()
	_, err := executor.JobSetStateIfRunningMany(ctx, &riverdriver.JobSetStateIfRunningManyParams{
		ID:              []int64{state.ID},
		State:           []rivertype.JobState{state.State},
		Attempt:         []*int{state.Attempt},
		FinalizedAt:     []*time.Time{state.FinalizedAt},
		ScheduledAt:     []*time.Time{state.ScheduledAt},
		ErrData:         [][]byte{nil},
		MetadataDoMerge: []bool{false},
		MetadataUpdates: [][]byte{nil},
	})
	if err != nil {
		return fmt.Errorf("saving a job's state: %w", err)
	}
	return nil
}

func isSnooze(err error) bool {
	_, snoozed := errors.AsType[*river.JobSnoozeError](err)
	return snoozed
}
