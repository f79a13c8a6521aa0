package jobs_test

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

type errand struct{ Name string }

func (errand) Kind() string { return "errand" }

func TestChoresRunAtStartAndJobsOnlyIfCommitted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)
		runner := jobs.New(db, slog.New(slog.DiscardHandler))
		done := make(chan string, 3)
		runner.Every("sweep", time.Hour, func(context.Context) error {
			done <- "chore"
			return nil
		})
		jobs.Handle(runner, 1, func(_ context.Context, job errand) error {
			done <- job.Name
			return nil
		})
		servertest.Must(t, runner.Prepare(t.Context()))
		enqueue := func(name string, then error) error {
			return db.Write(t.Context(), func(tx *store.Tx) error { return cmp.Or(runner.Enqueue(t.Context(), tx, errand{name}), then) })
		}
		if err := enqueue("rolled back", io.EOF); !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		servertest.Must(t, enqueue("committed", nil))

		ctx, stop := context.WithCancel(t.Context())
		stopped := make(chan error, 1)
		go func() { stopped <- runner.Run(ctx) }()
		servertest.Eventually(t, "both have run", func() bool { return len(done) >= 2 })
		stop()
		servertest.Must(t, <-stopped)
		servertest.Equal(t, "work", slices.Sorted(slices.Values([]string{<-done, <-done})), []string{"chore", "committed"})
	})
}
