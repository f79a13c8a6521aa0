package jobs

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"
)

// choreJob is one run of a chore that was added with Every.
type choreJob struct {
	Name string `json:"name"`
}

func (choreJob) Kind() string { return "chore" }

// A chore that fails is not tried again, since its next run does the same.
var choreOptions = Options{AtATime: 8, Timeout: 10 * time.Minute, MaxAttempts: 1}

// Every runs a chore on one of the nodes, at start-up and then at an interval. The timer lives in memory and
// runs may overlap, so the chore must find what is due in the database and be safe to repeat.
func (r *Runner) Every(name string, interval time.Duration, chore func(context.Context) error) {
	newJob := func() (river.JobArgs, *river.InsertOpts) {
		job := choreJob{Name: name}
		return job, &river.InsertOpts{Queue: job.Kind(), MaxAttempts: choreOptions.MaxAttempts}
	}
	periodic := river.NewPeriodicJob(river.PeriodicInterval(interval), newJob, &river.PeriodicJobOpts{RunOnStart: true})

	r.chores[name] = chore
	r.config.PeriodicJobs = append(r.config.PeriodicJobs, periodic)
}

// Watch runs a chore on every node, at start-up and then at an interval. It writes no job of its own, so it
// suits a cheap query that enqueues work now and then, and work on the node's own files.
func (r *Runner) Watch(name string, interval time.Duration, chore func(context.Context) error) {
	r.chores[name] = chore
	r.watches[name] = interval
}

// RunChore runs a chore now, by the name that Every or Watch was given.
func (r *Runner) RunChore(ctx context.Context, name string) error {
	chore := r.chores[name]
	if chore == nil {
		return fmt.Errorf("this node does not know the chore %q", name)
	}
	if err := chore(ctx); err != nil {
		return fmt.Errorf("running the chore %q: %w", name, err)
	}
	return nil
}

func (r *Runner) workChore(ctx context.Context, job *river.Job[choreJob]) error {
	return r.RunChore(ctx, job.Args.Name)
}

func (r *Runner) watch(ctx context.Context, name string, interval time.Duration) {
	ticks := time.Tick(interval)
	for {
		if err := r.RunChore(ctx, name); err != nil && ctx.Err() == nil {
			r.config.Logger.ErrorContext(ctx, "a chore failed", "error", err)
		}

		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}
