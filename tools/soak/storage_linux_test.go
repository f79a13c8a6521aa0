package main

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// A limit on the size of the server's files stands in for the disk, since it needs no privilege.
func TestAFullDiskLosesNothingAcknowledged(t *testing.T) {
	s := newSite(t, storetest.SQLite(t), "")
	limitFiles := func(size uint64) {
		limit := &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}
		must(t, unix.Prlimit(s.node.Process.Pid, unix.RLIMIT_FSIZE, limit, nil))
	}
	fill := func() (acknowledged int) {
		journal, err := os.Stat(filepath.Join(s.Data.Folder, store.FileName+"-wal"))
		must(t, err)
		limitFiles(uint64(journal.Size()) + 300_000)
		for err = s.check(); err == nil; err = s.check() {
			acknowledged++
		}
		wantProblem(t, err, http.StatusInsufficientStorage, "disk is full")
		return acknowledged
	}
	wantFindings := func(when string, want int) {
		if got := len(s.findings()); got != want || want == 0 {
			t.Fatalf("%s there are %d findings of %d acknowledged", when, got, want)
		}
	}

	acknowledged := fill()
	wantFindings("while the disk is full", acknowledged)
	limitFiles(unix.RLIM_INFINITY)
	must(t, s.check())
	acknowledged += 1 + fill()
	s.node.Kill()
	s.start()
	wantFindings("after a crash on the full disk", acknowledged)
}

func TestTheServerOutlastsItsDatabase(t *testing.T) {
	database, err := localpg.Start()
	if errors.Is(err, localpg.ErrNotInstalled) {
		storetest.SkipOrFail(t, err.Error())
	}
	must(t, err)
	t.Cleanup(database.Remove)
	s := newSite(t, store.Location{Folder: t.TempDir(), URL: database.URL("postgres")}, "")
	status := func(path string) int {
		reply, err := http.Get(s.node.URL + path)
		must(t, err)
		defer reply.Body.Close()
		return reply.StatusCode
	}
	must(t, s.check())

	must(t, database.Crash())
	ready, healthy := status("/readyz"), status("/healthz")
	if ready != http.StatusServiceUnavailable || healthy != http.StatusOK {
		t.Errorf("without its database, /readyz is %d and /healthz is %d", ready, healthy)
	}
	wantProblem(t, s.check(), http.StatusServiceUnavailable, "database cannot be reached")

	must(t, database.Resume())
	servertest.Eventually(t, "the server is ready and takes a check", func() bool {
		return status("/readyz") == http.StatusOK && s.check() == nil
	})
	if findings := s.findings(); len(findings) != 2 {
		t.Errorf("there are %d findings of 2 acknowledged", len(findings))
	}
}
