package store_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

const (
	insertRate = `INSERT INTO published_rates (currency, day, rate) VALUES ('CZK', $1, $2)`
	extendRate = `UPDATE published_rates SET rate = rate || $2 WHERE day = $1`
)

// eachConnection is storetest.Each, and PostgreSQL behind a pooler too.
func eachConnection(t *testing.T, test func(t *testing.T, at store.Location)) {
	storetest.Each(t, test)
	t.Run("pgbouncer", func(t *testing.T) { test(t, behindPgBouncer(t)) })
}

func storedRates(t *testing.T, q store.Querier) []string {
	rates, err := store.Values[string](t.Context(), q, store.Unscoped, `SELECT rate FROM published_rates ORDER BY day`)
	servertest.Must(t, err)
	return rates
}

func TestADraftWritesInTheOrderOfItsSteps(t *testing.T) {
	eachConnection(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)
		var midway, committed []string

		draft := db.NewDraft(db)
		servertest.Must(t, draft.AddBatch(insertRate, store.Batch{{1, "1"}, {2, "2"}}))
		draft.AfterCommit(func() { committed = storedRates(t, db) })
		servertest.Must(t, draft.AddBatch(extendRate, nil))
		servertest.Must(t, draft.AddBatch(extendRate, store.Batch{{1, "a"}}))
		draft.Add(func(_ context.Context, tx *store.Tx) error {
			midway = storedRates(t, tx)
			return nil
		})
		servertest.Must(t, draft.AddBatch(extendRate, store.Batch{{1, "b"}, {2, "c"}}))
		servertest.Must(t, db.Write(t.Context(), func(tx *store.Tx) error { return draft.Apply(t.Context(), tx) }))

		if !slices.Equal(midway, []string{"1a", "2"}) || !slices.Equal(committed, []string{"1ab", "2c"}) {
			t.Errorf("the step saw %q, and after the commit there was %q", midway, committed)
		}
	})
}

func TestADraftThatFailsHalfwayLeavesNothing(t *testing.T) {
	eachConnection(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)

		draft := db.NewDraft(db)
		draft.AfterCommit(func() { t.Error("a commit was announced") })
		servertest.Must(t, draft.AddBatch(insertRate, store.Batch{{1, "1"}}))
		servertest.Must(t, draft.AddBatch(insertRate, store.Batch{{2, "2"}, {1, "again"}}))
		servertest.Must(t, draft.AddBatch(insertRate, store.Batch{{3, "3"}}))

		err := db.Write(t.Context(), func(tx *store.Tx) error { return draft.Apply(t.Context(), tx) })
		if !store.IsDuplicate(err) {
			t.Errorf("got %v", err)
		}
		servertest.Equal(t, "rows left", len(storedRates(t, db)), 0)
	})
}
