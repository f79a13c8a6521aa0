package jobs_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/riverqueue/river"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/jobs/jobstest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

type errand struct{ Name string }

func (errand) Kind() string { return "errand" }

// node is a runner that notes each attempt at an errand, and each run of its chore.
type node struct {
	*jobs.Runner
	t  *testing.T
	db *store.DB

	mutex    sync.Mutex
	attempts []string
}

func newNode(t *testing.T, db *store.DB, work func(*river.Job[errand]) error) *node {
	n := &node{Runner: jobs.New(db, slog.New(slog.DiscardHandler)), t: t, db: db}

	n.Every("sweep", time.Hour, func(context.Context) error {
		n.note("sweep")
		return nil
	})
	options := jobs.Options{AtATime: 1, Timeout: time.Minute, MaxAttempts: 2, RetryAfter: time.Hour}
	jobs.Register(n.Runner, options, func(_ context.Context, job *river.Job[errand]) error {
		n.note(job.Args.Name)
		return work(job)
	})

	servertest.Must(t, n.Prepare(t.Context()))
	return n
}

func succeed(*river.Job[errand]) error { return nil }

func (n *node) note(name string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.attempts = append(n.attempts, name)
}

func (n *node) noted() []string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.Sorted(slices.Values(n.attempts))
}

func (n *node) enqueue(name string) {
	ctx := n.t.Context()
	servertest.Must(n.t, n.db.Write(ctx, func(tx *store.Tx) error { return n.Enqueue(ctx, tx, errand{Name: name}) }))
}

func (n *node) drain() error { return n.Drain(n.t.Context(), errand{}.Kind()) }

func (n *node) start() (stop func()) {
	ctx, cancel := context.WithCancel(n.t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- n.Run(ctx) }()

	return func() {
		cancel()
		servertest.Must(n.t, <-stopped)
	}
}

func TestChoresRunAtStartAndJobsOnlyIfCommitted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		n := newNode(t, storetest.Open(t, at), succeed)

		err := n.db.Write(t.Context(), func(tx *store.Tx) error {
			servertest.Must(t, n.Enqueue(t.Context(), tx, errand{Name: "rolled back"}))
			return io.EOF
		})
		if !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		n.enqueue("committed")

		stop := n.start()
		servertest.Eventually(t, "both have run", func() bool { return len(n.noted()) >= 2 })
		stop()
		servertest.Equal(t, "work", n.noted(), []string{"committed", "sweep"})
	})
}

func TestAJobIsQueuedOnceUntilItHasFinished(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		n := newNode(t, storetest.Open(t, at), succeed)

		for _, name := range []string{"a", "a", "b"} {
			n.enqueue(name)
		}
		servertest.Must(t, n.drain())
		servertest.Equal(t, "work", n.noted(), []string{"a", "b"})

		n.enqueue("a")
		servertest.Must(t, n.drain())
		servertest.Equal(t, "work", n.noted(), []string{"a", "a", "b"})
	})
}

func TestAFailedJobWaitsForItsRetryAndASnoozeCostsNoAttempt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		outcomes := []error{river.JobSnooze(0), io.EOF, io.EOF}
		n := newNode(t, storetest.Open(t, at), func(*river.Job[errand]) error {
			outcome := outcomes[0]
			outcomes = outcomes[1:]
			return outcome
		})

		n.enqueue("a")
		servertest.Equal(t, "the first attempt fails", errors.Is(n.drain(), io.EOF), true)

		n.enqueue("a")
		servertest.Must(t, n.drain())
		servertest.Equal(t, "runs before the retry", len(n.noted()), 2)

		jobstest.RetryNow(t, n.db)
		servertest.Equal(t, "the last attempt fails", errors.Is(n.drain(), io.EOF), true)

		jobstest.RetryNow(t, n.db)
		servertest.Must(t, n.drain())
		servertest.Equal(t, "runs in all", len(n.noted()), 3)
	})
}

func TestTheJobOfANodeThatDiedIsRescued(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		n := newNode(t, storetest.Open(t, at), succeed)
		n.enqueue("a")
		_, err := n.db.Exec(t.Context(), store.Unscoped, `UPDATE river_job SET state = 'running', attempt = 1`)
		servertest.Must(t, err)

		jobstest.RescueSoon(t, n.db)
		defer n.start()()
		servertest.Eventually(t, "the job runs again", func() bool {
			jobstest.RetryNow(t, n.db)
			return slices.Contains(n.noted(), "a")
		})
	})
}
