package store_test

import (
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func awaitWaitForLock(t *testing.T, db *store.DB) {
	servertest.Eventually(t, "a statement waits for a lock", func() bool {
		waiting, err := store.Value[bool](t.Context(), db, store.Unscoped,
			`SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'transactionid')`)
		servertest.Must(t, err)
		return waiting
	})
}

func TestAStatementOutlastsADeadlock(t *testing.T) {
	db, ctx := storetest.Open(t, storetest.Postgres(t)), t.Context()
	run(t, db, `INSERT INTO accounts (id, name) VALUES (1, ''), (2, '')`)

	var deletion errgroup.Group
	err := db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'held' WHERE id = 2`)
		servertest.Must(t, err)

		deletion.Go(func() error {
			_, err := db.Exec(ctx, store.Unscoped, `DELETE FROM accounts WHERE id IN (1, 2)`)
			return err
		})
		awaitWaitForLock(t, db)

		_, err = tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'held' WHERE id = 1`)
		return err
	})

	// PostgreSQL undoes the deletion, which has waited longer, unless the machine stalls in between.
	if err != nil && !fault.Is(err, fault.Unavailable) {
		t.Error(err)
	}
	servertest.Must(t, deletion.Wait())

	left, err := store.Value[int](ctx, db, store.Unscoped, `SELECT count(*) FROM accounts`)
	servertest.Must(t, err)
	servertest.Equal(t, "rows left", left, 0)
}

func TestAStalledTransactionIsEndedOnlyOnceItHoldsUpAnother(t *testing.T) {
	at, ctx := storetest.Postgres(t), t.Context()
	stalled, healthy := storetest.Open(t, at), storetest.Open(t, at)
	run(t, healthy, `INSERT INTO accounts (id, name) VALUES (1, '')`)
	wantEnded := func(stalledFor time.Duration, want int) {
		t.Helper()
		ended, err := healthy.EndTransactionsStalledFor(ctx, stalledFor)
		servertest.Must(t, err)
		servertest.Equal(t, "transactions ended", ended, want)
	}

	err := stalled.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'stalled'`)
		servertest.Must(t, err)
		wantEnded(0, 0)

		var other errgroup.Group
		other.Go(func() error {
			_, err := healthy.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'healthy'`)
			return err
		})
		awaitWaitForLock(t, healthy)

		wantEnded(time.Hour, 0)
		wantEnded(0, 1)
		servertest.Must(t, other.Wait())
		return nil
	})

	if !fault.Is(err, fault.Unavailable) {
		t.Errorf("the stalled node's commit gave %v", err)
	}
}
