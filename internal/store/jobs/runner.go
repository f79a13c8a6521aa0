// Package jobs runs background work on River, on either database.
//
// A feature keeps its due times in its own rows, and a chore (chore.go) turns the rows that are due into jobs
// (job.go). River sees to it that a job is queued once, tried again if it fails, and rescued if its node dies.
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

const (
	// shortestRescue is a floor. River rescues a job only once the time-out of its kind has passed too.
	shortestRescue = 10 * time.Second

	// stopWithin is how long running jobs may take to finish before they are told to give up.
	stopWithin = 20 * time.Second
)

// Runner collects kinds of work while the server is wired, and then runs them.
type Runner struct {
	db     *store.DB
	config river.Config
	client *river.Client[*sql.Tx]

	kinds    map[string]kind
	chores   map[string]func(context.Context) error
	watches  map[string]time.Duration // the chores that every node runs, and how often
	stopping atomic.Bool
}

// New makes a runner with no work.
func New(db *store.DB, log *slog.Logger) *Runner {
	r := &Runner{
		db:      db,
		kinds:   map[string]kind{},
		chores:  map[string]func(context.Context) error{},
		watches: map[string]time.Duration{},
		config: river.Config{
			Logger:                      slog.New(warningsOnly{log.Handler()}),
			Workers:                     river.NewWorkers(),
			Queues:                      map[string]river.QueueConfig{},
			PollOnly:                    true,
			FetchPollInterval:           500 * time.Millisecond,
			JobTimeout:                  shortestRescue,
			RescueStuckJobsAfter:        shortestRescue,
			SoftStopTimeout:             stopWithin,
			CompletedJobRetentionPeriod: time.Hour,
		},
	}
	Register(r, choreOptions, r.workChore)
	return r
}

// Prepare ends the wiring and brings River's tables up to date. After it, jobs can be enqueued.
func (r *Runner) Prepare(ctx context.Context) error {
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(r.db.Pool())
	if r.db.Dialect() == store.Postgres {
		driver = riverdatabasesql.New(r.db.Pool())
	}

	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: r.config.Logger})
	if err != nil {
		return fmt.Errorf("loading the job tables' migrations: %w", err)
	}
	err = r.db.WithSchemaLock(ctx, func(ctx context.Context) error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
	if err != nil {
		return fmt.Errorf("migrating the job tables: %w", err)
	}

	if r.client, err = river.NewClient(driver, &r.config); err != nil {
		return fmt.Errorf("setting up background jobs: %w", err)
	}
	return nil
}

// Run works until ctx ends, and then lets running jobs finish.
func (r *Runner) Run(ctx context.Context) error {
	outlasting := context.WithoutCancel(ctx)
	if err := r.client.Start(outlasting); err != nil {
		return fmt.Errorf("starting background jobs: %w", err)
	}

	var watching sync.WaitGroup
	for name, interval := range r.watches {
		watching.Go(func() { r.watch(ctx, name, interval) })
	}

	<-ctx.Done()
	r.stopping.Store(true)
	watching.Wait()
	return r.client.Stop(outlasting)
}

// Stopping tells a job of many steps to end after the one in hand. To go on later, it returns river.JobSnooze(0).
func (r *Runner) Stopping() bool { return r.stopping.Load() }

// warningsOnly keeps River's routine messages out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
