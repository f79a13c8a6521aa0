package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func run(t *testing.T, db *store.DB, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		_, err := db.Exec(t.Context(), store.Unscoped, statement)
		servertest.Must(t, err)
	}
}

func TestSeveralProcessesCanOpenANewDatabaseAtOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		var opens errgroup.Group
		for range 4 {
			opens.Go(func() error {
				db, err := store.Open(t.Context(), at)
				if err != nil {
					return err
				}
				return db.Close()
			})
		}
		servertest.Must(t, opens.Wait())
	})
}

func TestTheSchemaOfALaterReleaseIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		run(t, storetest.Open(t, at), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)

		_, err := store.Open(t.Context(), at)

		if err == nil || !strings.Contains(err.Error(), "run the newer StayParity") {
			t.Errorf("got %v", err)
		}
	})
}

func TestTheDatabasesPasswordIsInNoError(t *testing.T) {
	_, err := store.Open(t.Context(), store.Location{URL: "postgres://user:hunter2@127.0.0.1:port/db"})

	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestAFolderOfAnyNameKeepsItsDataInAPrivateFile(t *testing.T) {
	at := store.Location{Folder: filepath.Join(t.TempDir(), "údaje 100% #1")}
	if at.RequireExisting() == nil {
		t.Error("a folder that is not there has a database")
	}
	run(t, storetest.Open(t, at), `INSERT INTO accounts (id, name) VALUES (1, 'kept')`)

	name, err := store.Value[string](t.Context(), storetest.Open(t, at), store.Unscoped, `SELECT name FROM accounts`)
	servertest.Must(t, err)
	servertest.Equal(t, "name", name, "kept")

	file, err := os.Stat(filepath.Join(at.Folder, store.FileName))
	servertest.Must(t, err)
	if runtime.GOOS != "windows" && file.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", file.Mode())
	}
}

func TestTheDataLeftBehindByAMoveIsNotUsedByMistake(t *testing.T) {
	at := storetest.Postgres(t)
	former := store.Location{Folder: at.Folder}
	servertest.Must(t, storetest.Open(t, former).Close())
	_, err := store.MoveToPostgres(t.Context(), at)
	servertest.Must(t, err)

	_, openErr := store.Open(t.Context(), former)
	snapshotErr := store.Snapshot(t.Context(), at.Folder, filepath.Join(t.TempDir(), store.FileName))
	for _, err := range []error{openErr, snapshotErr} {
		if err == nil || !strings.Contains(err.Error(), "moved to PostgreSQL") {
			t.Errorf("got %v", err)
		}
	}

	storetest.Open(t, at)
	servertest.Must(t, os.Remove(filepath.Join(at.Folder, store.MovedFileName)))
	storetest.Open(t, former)
}

func TestARoleThatDoesNotOwnTheDatabaseIsToldSo(t *testing.T) {
	at := storetest.Postgres(t)
	run(t, storetest.Open(t, at), `DROP TABLE goose_db_version`)
	at.URL += "&role=pg_read_all_data"

	_, err := store.Open(t.Context(), at)

	if err == nil || !strings.Contains(err.Error(), "must own the database") {
		t.Errorf("got %v", err)
	}
}
