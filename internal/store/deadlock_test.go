package store_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAStatementOutlastsADeadlock(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		if at.URL == "" {
			return // SQLite has one writer
		}
		db, ctx := storetest.Open(t, at), t.Context()
		if _, err := db.Insert(ctx, `INSERT INTO accounts (id, name) VALUES (1, ''), (2, '')`); err != nil {
			t.Fatal(err)
		}
		deletion := make(chan error)
		err := db.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'held' WHERE id = 2`)
			go func() {
				_, err := db.Exec(ctx, store.Unscoped, `DELETE FROM accounts WHERE id IN (1, 2)`)
				deletion <- err
			}()
			for waiting := false; !waiting && err == nil; {
				waiting, err = store.Value[bool](ctx, db, store.Unscoped, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock')`)
			}
			if err == nil {
				_, err = tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET name = 'held' WHERE id = 1`)
			}
			return err
		})
		// PostgreSQL undoes the deletion, which has waited longer, unless the machine stalls in between.
		if err != nil && !fault.Is(err, fault.Unavailable) {
			t.Error(err)
		}
		if err := <-deletion; err != nil {
			t.Fatal(err)
		}
		if left, err := store.Value[int](ctx, db, store.Unscoped, `SELECT count(*) FROM accounts`); left != 0 || err != nil {
			t.Errorf("%d rows are left: %v", left, err)
		}
	})
}
