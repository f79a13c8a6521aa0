package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAServerEmptiesALogThatGrewUnderAReader(t *testing.T) {
	at := storetest.SQLite(t)
	db := servertest.Start(t, at).DB
	logBytes := func() int64 {
		log, err := os.Stat(filepath.Join(at.Folder, store.FileName+"-wal"))
		servertest.Must(t, err)
		return log.Size()
	}

	writeWhileReading := func(*int) error {
		run(t, db, `CREATE TABLE bulk AS SELECT zeroblob(40000000)`)
		if logBytes() < 40_000_000 {
			t.Error("the log did not grow")
		}
		return nil
	}
	columns := func(n *int) []any { return []any{n} }
	servertest.Must(t, store.Each(t.Context(), db, store.Unscoped, columns, writeWhileReading,
		`SELECT processes FROM installation`))

	servertest.Eventually(t, "the log is small", func() bool { return logBytes() <= 32<<20 })
}
