// Package storetest gives tests empty databases of both kinds.
package storetest

import (
	"testing"

	"github.com/stayparity/stayparity/internal/store"
)

// Each runs a test once on SQLite and once on PostgreSQL, side by side. The package's TestMain must call Main.
func Each(t *testing.T, test func(t *testing.T, at store.Location)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, SQLite(t))
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// Open opens a database until the test ends.
func Open(t testing.TB, at store.Location) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), at)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// SQLite is an empty data folder.
func SQLite(t testing.TB) store.Location { return store.Location{Folder: t.TempDir()} }
