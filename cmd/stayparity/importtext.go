package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/sheet"
)

// describeImport words an outcome for a person at a terminal.
func describeImport(outcome importer.Outcome, dryRun bool) string {
	var text strings.Builder
	for _, file := range outcome.Files {
		fmt.Fprintln(&text, file.Name)
		for _, line := range describeFile(file) {
			fmt.Fprintln(&text, " ", line)
		}
	}
	for _, name := range outcome.DeletedHotels {
		fmt.Fprintf(&text, "%s was deleted meanwhile, and so skipped.\n", name)
	}

	readings := prose.Count(outcome.Readings, "reading")
	switch {
	case dryRun:
		fmt.Fprintf(&text, "Dry run: %s would be imported. Nothing was stored.\n", readings)
	case outcome.Repeated:
		fmt.Fprintln(&text, "Nothing changed: these very prices were the last to be imported.")
	default:
		fmt.Fprintf(&text, "Imported %s. Findings: %d opened, %d updated, %d closed.\n",
			readings, outcome.Opened, outcome.Updated, outcome.Closed)
	}
	return text.String()
}

func describeFile(file *importer.FileOutcome) []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }

	for _, h := range file.Hotels {
		if h.LeftOut {
			add("%q: left out", h.Named)
			continue
		}

		add("%s: %s, nights %s to %s, read on %s",
			h.Name, prose.Count(h.Readings, "reading"), h.FirstNight, h.LastNight, prose.Time(h.ReadAt, time.UTC))
		if h.Past > 0 {
			add("%d of them are for nights that have passed, and open no findings.", h.Past)
		}
	}

	if file.FirstSeenAt != 0 {
		add("The same prices were imported on %s, and no others since.", prose.Time(file.FirstSeenAt, time.UTC))
	}
	if file.Remembered {
		add("Earlier corrections to this layout were used; --forget leaves them out.")
	}
	lines = append(lines, file.Notes...)
	for _, word := range file.UnknownWords {
		add("Unknown word %q: %s, first in %s",
			word.Text, prose.Count(word.Count, "time"), sheet.Place(word.Sheet, word.Cells[0]))
	}
	for _, reason := range file.SeenOnce {
		add("Only seen once (%d): %s", reason.Count, reason.Text)
	}
	for _, reason := range file.NotCompared {
		add("Not compared, going by the file alone (%d): %s", reason.Count, reason.Text)
	}
	return lines
}
