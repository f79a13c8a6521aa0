package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestNewerSchemaIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		_, err := storetest.Open(t, at).Insert(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		servertest.Must(t, err)
		if _, err := store.Open(t.Context(), at); err == nil || !strings.Contains(err.Error(), "run the newer StayParity") {
			t.Errorf("got %v", err)
		}
	})
}

func TestDatabasePasswordIsInNoError(t *testing.T) {
	if _, err := store.Open(t.Context(), store.Location{URL: "postgres://user:hunter2@127.0.0.1:port/db"}); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestFolderMayHaveAnyNameAndKeepsItsData(t *testing.T) {
	at := store.Location{Folder: filepath.Join(t.TempDir(), "údaje 100% #1")}
	_, err := storetest.Open(t, at).Insert(t.Context(), `INSERT INTO accounts (id, name) VALUES (1, 'kept')`)
	servertest.Must(t, err)
	name, err := store.Value[string](t.Context(), storetest.Open(t, at), store.Unscoped, `SELECT name FROM accounts`)
	servertest.Must(t, err)
	servertest.Equal(t, "name", name, "kept")
	if file, err := os.Stat(filepath.Join(at.Folder, store.FileName)); err != nil || file.Size() == 0 || runtime.GOOS != "windows" && file.Mode().Perm() != 0o600 {
		t.Errorf("the file: %v, %v", file, err)
	}
}

type thing struct {
	ID   ident.ID
	Rank int
}

var things = store.Table[thing]{
	Name: "things", Select: "id, rank",
	Columns: func(row *thing) []any { return []any{&row.ID, &row.Rank} }, ID: func(row *thing) ident.ID { return row.ID },
}

func TestSQLMeansTheSameOnBoth(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)
		_, err := db.Exec(t.Context(), store.Unscoped, `CREATE TABLE things (id BIGINT PRIMARY KEY, rank INTEGER NOT NULL)`)
		servertest.Must(t, err)
		committed := 0
		insert := func(batch store.Batch) error {
			return db.Write(t.Context(), func(tx *store.Tx) error {
				tx.AfterCommit(func() { committed++ })
				return tx.ExecBatch(t.Context(), `INSERT INTO things (id, rank) VALUES ($1, $2)`, batch)
			})
		}
		servertest.Must(t, insert(store.Batch{{1, 20}, {2, 10}, {3, 20}, {4, 10}, {5, 20}, {6, 30}}))
		if err := insert(store.Batch{{7, 0}, {1, 0}}); !store.IsDuplicate(err) || committed != 1 {
			t.Errorf("a duplicate gave %v, with %d commits", err, committed)
		}

		for want, ids := range map[int][]ident.ID{0: nil, 2: {1, 6, 7}} {
			found, err := things.All(t.Context(), db, store.Unscoped, `WHERE id = ANY($1) FOR UPDATE SKIP LOCKED`, store.AnyOf(ids))
			servertest.Must(t, err)
			servertest.Equal(t, "rows", len(found), want)
		}
		if _, err := things.One(t.Context(), db, store.Unscoped, `WHERE id = 7`); !fault.Is(store.OrMissing(err, "thing"), fault.NotFound) {
			t.Errorf("a row that was rolled back gave %v", err)
		}

		var where store.Where
		where.And("rank BETWEEN ? AND ?", 0, 99)
		for order, want := range map[store.Order]string{{}: "65 43 21", {By: "rank"}: "65 31 42", {By: "rank", Ascending: true}: "24 13 56"} {
			var pages []string
			for next := new(""); next != nil; {
				list, err := things.List(t.Context(), db, store.Unscoped, where, order, store.Page{Limit: 2, Cursor: *next})
				servertest.Must(t, err)
				pages, next = append(pages, fmt.Sprintf("%d%d", list.Items[0].ID, list.Items[1].ID)), list.Next
			}
			servertest.Equal(t, "pages", strings.Join(pages, " "), want)
		}
	})
}
