package backup_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/backup"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestABackupIsOneMomentOfEveryTable(t *testing.T) {
	at, restored := storetest.SQLite(t), storetest.SQLite(t)
	file := filepath.Join(t.TempDir(), "backup.zip")
	db := storetest.Open(t, at)
	_, err := db.Exec(t.Context(), store.Unscoped,
		`CREATE TABLE pictures (image BLOB); CREATE TABLE tally (pictures INTEGER); INSERT INTO tally VALUES (0)`)
	must(t, err)

	addPicture := func() error {
		_, err := db.Insert(t.Context(),
			`INSERT INTO pictures VALUES (randomblob(5000)); UPDATE tally SET pictures = pictures + 1`)
		return err
	}
	must(t, addPicture())

	writing, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	writer.Go(func() {
		for writing.Err() == nil {
			if err := addPicture(); err != nil {
				t.Error(err)
				return
			}
		}
	})

	_, err = backup.Write(t.Context(), at.Folder, file, false)
	stop()
	writer.Wait()
	must(t, err)

	must(t, backup.Restore(t.Context(), file, restored.Folder, ""))
	copied := storetest.Open(t, restored)
	for _, query := range []string{
		`SELECT coalesce(sql, name) FROM sqlite_schema ORDER BY name`,
		`SELECT hex(image) FROM pictures WHERE rowid = 1`,
	} {
		want, err := store.Values[string](t.Context(), db, store.Unscoped, query)
		must(t, err)
		got, err := store.Values[string](t.Context(), copied, store.Unscoped, query)
		must(t, err)
		if !slices.Equal(got, want) {
			t.Errorf("the copy differs in %s", query)
		}
	}

	agree, err := store.Value[bool](t.Context(), copied, store.Unscoped,
		`SELECT pictures = (SELECT count(*) FROM pictures) FROM tally`)
	if !agree {
		t.Errorf("the copy holds half a transaction: %v", err)
	}
}

func TestADamagedBackupRestoresNothing(t *testing.T) {
	at, file := storetest.SQLite(t), filepath.Join(t.TempDir(), "backup.zip")
	storetest.Open(t, at)
	_, err := backup.Write(t.Context(), at.Folder, file, false)
	must(t, err)

	whole, err := os.ReadFile(file)
	must(t, err)
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2] ^= 1

	for name, damaged := range map[string][]byte{
		"cut short":       whole[:len(whole)-100],
		"one bit flipped": flipped,
		"empty":           nil,
	} {
		folder := t.TempDir()
		must(t, os.WriteFile(file, damaged, 0o600))
		err := backup.Restore(t.Context(), file, folder, "")
		if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
			t.Errorf("%s: got %v, and the folder holds %v", name, err, left)
		}
	}
}

func TestAPlaceThatCannotBeReachedIsNotTakenForABackup(t *testing.T) {
	noFolder := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(noFolder, nil, 0o600))
	daily := backup.Daily{DataFolder: t.TempDir(), Folder: noFolder, Keep: 1, Now: chrono.Now}

	_, writing := backup.Write(t.Context(), t.TempDir(), filepath.Join(noFolder, "backup.zip"), false)
	for work, err := range map[string]error{
		"a backup":         writing,
		"the daily backup": daily.MakeIfDue(t.Context()),
		"a restore":        backup.Restore(t.Context(), "backup.zip", noFolder, ""),
	} {
		if err == nil || !strings.Contains(err.Error(), "cannot reach") {
			t.Errorf("%s ended with %v", work, err)
		}
	}
}
