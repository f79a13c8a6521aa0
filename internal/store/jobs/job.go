package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/stayparity/stayparity/internal/store"
)

// Options say how jobs of one kind are run.
type Options struct {
	// AtATime is how many run at once on one node.
	AtATime int

	// Timeout ends an attempt's context. A job whose node has died is rescued within a minute after that,
	// so long work should go in short steps, and return river.JobSnooze(0) between them.
	Timeout time.Duration

	// MaxAttempts counts the first, and those cut short by a crash, but not those that snoozed.
	MaxAttempts int

	// RetryAfter is the wait after a failed attempt. Zero leaves it to River: 1, 16, 81, 256… seconds.
	RetryAfter time.Duration
}

// timeToUnwind lies between an attempt's time-out and its rescue, so that two attempts do not overlap.
const timeToUnwind = 5 * time.Second

// kind is what the runner knows of a kind of job, whatever the type of its arguments.
type kind struct {
	Options
	work func(context.Context, *rivertype.JobRow) error
}

// Register gives a kind of job its work, and a queue of its own that is named after it.
func Register[T river.JobArgs](r *Runner, options Options, work func(context.Context, *river.Job[T]) error) {
	var args T
	w := &worker[T]{options: options, log: r.config.Logger, work: work}

	river.AddWorker(r.config.Workers, w)
	r.config.Queues[args.Kind()] = river.QueueConfig{MaxWorkers: options.AtATime}
	r.kinds[args.Kind()] = kind{Options: options, work: w.workRow}
}

// unfinished are the states in which a job keeps out another with the same arguments.
var unfinished = []rivertype.JobState{
	rivertype.JobStateAvailable,
	rivertype.JobStatePending,
	rivertype.JobStateRetryable,
	rivertype.JobStateRunning,
	rivertype.JobStateScheduled,
}

// Enqueue adds a job to a transaction, unless one with the same arguments is waiting or running on any node.
// If some fields of the arguments are tagged `river:"unique"`, only those are compared.
func (r *Runner) Enqueue(ctx context.Context, tx *store.Tx, job river.JobArgs) error {
	_, err := r.client.InsertTx(ctx, tx.Std(), job, &river.InsertOpts{
		Queue:       job.Kind(),
		MaxAttempts: r.kinds[job.Kind()].MaxAttempts,
		UniqueOpts:  river.UniqueOpts{ByArgs: true, ByState: unfinished},
	})
	if err != nil {
		return fmt.Errorf("queueing a job of the kind %q: %w", job.Kind(), err)
	}
	return nil
}

// worker is a river.Worker that follows its kind's options.
type worker[T river.JobArgs] struct {
	river.WorkerDefaults[T]
	options Options
	log     *slog.Logger
	work    func(context.Context, *river.Job[T]) error
}

func (w *worker[T]) Timeout(*river.Job[T]) time.Duration { return w.options.Timeout + timeToUnwind }

func (w *worker[T]) NextRetry(*river.Job[T]) time.Time {
	if w.options.RetryAfter == 0 {
		return time.Time{}
	}
	return time.Now().Add(w.options.RetryAfter)
}

func (w *worker[T]) Work(ctx context.Context, job *river.Job[T]) error {
	ctx, cancel := context.WithTimeout(ctx, w.options.Timeout)
	defer cancel()

	// River logs a failure as a routine message, which would never be seen.
	err := w.work(ctx, job)
	if err != nil && !isSnooze(err) {
		w.log.WarnContext(ctx, "a background job failed", "kind", job.Kind, "attempt", job.Attempt, "error", err)
	}
	return err
}

// workRow is Work for a job whose arguments are not decoded yet.
func (w *worker[T]) workRow(ctx context.Context, row *rivertype.JobRow) error {
	job := &river.Job[T]{JobRow: row}
	if err := json.Unmarshal(row.EncodedArgs, &job.Args); err != nil {
		return fmt.Errorf("decoding a job of the kind %q: %w", row.Kind, err)
	}
	return w.Work(ctx, job)
}
