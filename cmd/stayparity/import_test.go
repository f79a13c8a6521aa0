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

func TestImportWhileTheServerRuns(t *testing.T) {
	at := storetest.SQLite(t)
	s, folder := servertest.Start(t, at), t.TempDir()
	aurora := s.NewAccount().NewHotel("Hotel Aurora")
	brisa := aurora.NewHotel("Villa Brisa")
	for _, name := range []string{"aurora.csv", "seaside.csv", "~$aurora.xlsx", "notes.pdf"} {
		servertest.Must(t, os.WriteFile(filepath.Join(folder, name), fmt.Appendf(nil, "Date,Room,Direct,Booking.com\n%s,Double,200,180\n", aurora.Today+5), 0o600))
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
	run("0 opened, 0 updated", filepath.Join(folder, "seaside.csv"), "--account", aurora.Actor.Account.String(), "--hotel", "Villa Brisa")
}
