package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheDemoIgnoresRealDataAndLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	variables := []string{
		"TMPDIR=" + folder,
		"STAYPARITY_DATA=" + filepath.Join(folder, "real"),
		"STAYPARITY_DATABASE_URL=no database",
		"STAYPARITY_SECRET_KEY=no key",
	}

	p := startProgram(t, variables, "demo", "--listen", "127.0.0.1:0")
	servertest.Eventually(t, "the demo prints its token", func() bool {
		return strings.Contains(p.stdout.String(), "API token")
	})
	servertest.Must(t, p.Process.Signal(os.Interrupt))
	servertest.Must(t, p.Wait())

	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
