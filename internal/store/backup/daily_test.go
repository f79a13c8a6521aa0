package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/backup"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestTheServerKeepsItsLastDailyBackupsAndTheyRestore(t *testing.T) {
	folder := t.TempDir()
	servertest.Must(t, os.WriteFile(filepath.Join(folder, "before-upgrade.zip"), nil, 0o600))
	servertest.Must(t, os.Mkdir(filepath.Join(folder, ".stayparity-backup-123"), 0o700))
	s := servertest.Start(t, storetest.SQLite(t), func(config *server.Config) {
		config.Operations.KeepBackups = 2
		config.Operations.BackupFolder = folder
	})
	h := s.NewAccount().NewHotel("Hotel Aurora")
	s.Clock.AdvanceToNoon()

	var made []string
	for range 3 {
		s.Clock.Advance(24 * time.Hour)
		servertest.Must(t, s.Jobs.RunChore(t.Context(), "back up the database"))
		servertest.Must(t, s.Jobs.RunChore(t.Context(), "back up the database"))
		made = append(made, filepath.Join(folder, "daily-"+s.Now().Date(time.UTC).String()+".zip"))
	}

	left, err := filepath.Glob(filepath.Join(folder, "*"))
	servertest.Must(t, err)
	servertest.Equal(t, "the files", left, []string{filepath.Join(folder, "before-upgrade.zip"), made[1], made[2]})

	restored := t.TempDir()
	servertest.Must(t, backup.Restore(t.Context(), made[2], restored, ""))
	servertest.Start(t, store.Location{Folder: restored}).NewAccount().WithToken(h.Token).OK("GET", h.Path, nil)
}
