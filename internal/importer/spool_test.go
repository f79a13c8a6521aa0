package importer_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestFilesThatAreArrivingHaveNoNameOnDiskForACrashToLeave(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	spool, err := importer.NewSpool()
	must(t, err)
	defer spool.Close()
	must(t, spool.Add("first.csv", strings.NewReader("one")))
	must(t, spool.Add("second.csv", strings.NewReader("two")))

	onDisk, err := os.ReadDir(os.TempDir())
	must(t, err)
	servertest.Equal(t, "files on disk", len(onDisk), 0)

	second, err := spool.Files[1].Open()
	must(t, err)
	content, err := io.ReadAll(second)
	must(t, err)
	servertest.Equal(t, "the second file", string(content), "two")
}
