package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAFolderIsImportedWhileTheServerRuns(t *testing.T) {
	at := storetest.SQLite(t)
	s := servertest.Start(t, at)
	aurora := s.NewAccount().NewHotel("Hotel Aurora")
	brisa := aurora.NewHotel("Villa Brisa")

	folder := t.TempDir()
	content := fmt.Appendf(nil, "Date,Room,Direct,Booking.com\n%s,Double,200,180\n", aurora.Today+5)
	for _, name := range []string{"aurora.csv", "seaside.csv", "~$aurora.xlsx", "notes.pdf"} {
		servertest.Must(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}

	run := func(want string, arguments ...string) {
		t.Helper()
		p := startProgram(t, nil, append([]string{"import", "--offline", "--data", at.Folder}, arguments...)...)
		err := p.Wait()
		if said := p.stdout.String() + p.stderr.String(); !strings.Contains(said, want) {
			t.Fatalf("want %q, got %v: %s", want, err, said)
		}
	}

	run(`matches "seaside"; settle it with --match`, folder)
	run("2 opened", folder, "--match", "seaside=villa brisa")
	aurora.Requests(1)
	brisa.Requests(1)

	s.NewAccount()
	run("--account", folder)
	run("Nothing changed", filepath.Join(folder, "seaside.csv"),
		"--account", aurora.Actor.Account.String(), "--hotel", "Villa Brisa")
}
