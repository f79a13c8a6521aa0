// Package jobs runs background work on River, on either database.
package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/stayparity/stayparity/internal/store"
)

// Runner collects kinds of work while the server is wired, and then runs them.
type Runner struct {
	db     *store.DB
	config river.Config
	chores map[string]func(context.Context) error
	client *river.Client[*sql.Tx]

	lookouts []func(context.Context)
	stopping atomic.Bool
}

// New makes a runner with no work.
func New(db *store.DB, log *slog.Logger) *Runner {
	r := &Runner{db: db, chores: map[string]func(context.Context) error{}, config: river.Config{
		Logger:                      slog.New(warningsOnly{log.Handler()}),
		Workers:                     river.NewWorkers(),
		Queues:                      map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 8}},
		PollOnly:                    true,
		FetchPollInterval:           500 * time.Millisecond,
		JobTimeout:                  10 * time.Minute,
		RescueStuckJobsAfter:        11 * time.Minute,
		CompletedJobRetentionPeriod: time.Hour,
	}}
	river.AddWorker(r.config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[chore]) error {
		if work := r.chores[job.Args.Name]; work != nil {
			return work(ctx)
		}
		return fmt.Errorf("this node does not know the chore %q", job.Args.Name)
	}))
	return r
}

type chore struct {
	Name string `json:"name"`
}

func (chore) Kind() string { return "chore" }

// Every runs work on some node at start-up and then at an interval. The timer lives in memory and runs
// may overlap, so work must find what is due in the database and be safe to repeat.
func (r *Runner) Every(name string, interval time.Duration, work func(context.Context) error) {
	r.chores[name] = work
	r.config.PeriodicJobs = append(r.config.PeriodicJobs, river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return chore{name}, &river.InsertOpts{MaxAttempts: 1} },
		&river.PeriodicJobOpts{RunOnStart: true}))
}

// Watch calls look on every node at an interval. It writes no job of its own, so it suits a cheap query
// that enqueues work now and then.
func (r *Runner) Watch(name string, interval time.Duration, look func(context.Context) error) {
	r.lookouts = append(r.lookouts, func(ctx context.Context) {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			if err := look(ctx); err != nil && ctx.Err() == nil {
				r.config.Logger.ErrorContext(ctx, "looking for due work failed", "work", name, "error", err)
			}
		}
	})
}

// Stopping tells a job of many steps to end after the one in hand.
func (r *Runner) Stopping() bool { return r.stopping.Load() }

// Handle gives a kind of job a queue of its own, named after it, in which so many run at a time.
func Handle[T river.JobArgs](r *Runner, atATime int, work func(context.Context, T) error) {
	var kind T
	r.config.Queues[kind.Kind()] = river.QueueConfig{MaxWorkers: atATime}
	river.AddWorker(r.config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error { return work(ctx, job.Args) }))
}

// Enqueue adds a job to a transaction. It is tried once: whether to try again is its feature's business.
func (r *Runner) Enqueue(ctx context.Context, tx *store.Tx, job river.JobArgs) error {
	_, err := r.client.InsertTx(ctx, tx.Std(), job, &river.InsertOpts{Queue: job.Kind(), MaxAttempts: 1})
	return err
}

// Prepare ends the wiring and brings River's tables up to date. After it, jobs can be enqueued.
func (r *Runner) Prepare(ctx context.Context) error {
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(r.db.Pool())
	if r.db.Dialect() == store.Postgres {
		driver = riverdatabasesql.New(r.db.Pool())
	}
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: r.config.Logger})
	if err != nil {
		return err
	}
	err = r.db.WithSchemaLock(ctx, func(ctx context.Context) error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
	if err != nil {
		return fmt.Errorf("migrating the job tables: %w", err)
	}
	r.client, err = river.NewClient(driver, &r.config)
	return err
}

// stopWithin is how long running jobs may take to finish before they are told to give up.
const stopWithin = 20 * time.Second

// Run works until ctx ends, and then lets running jobs finish.
func (r *Runner) Run(ctx context.Context) error {
	lasting := context.WithoutCancel(ctx)
	if err := r.client.Start(lasting); err != nil {
		return err
	}
	var looking sync.WaitGroup
	for _, lookout := range r.lookouts {
		looking.Go(func() { lookout(ctx) })
	}
	<-ctx.Done()
	r.stopping.Store(true)
	looking.Wait()
	patience, cancel := context.WithTimeout(lasting, stopWithin)
	defer cancel()
	if r.client.Stop(patience) != nil {
		return r.client.StopAndCancel(lasting)
	}
	return nil
}

// warningsOnly drops River's running commentary.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
