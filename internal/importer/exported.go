package importer

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

func (f *readFile) isExport() bool {
	return slices.ContainsFunc(f.Tables, func(table *sheet.Table) bool { return table.Exported })
}

// separateChecks parts an export's reads of one channel that are minutes apart. They came in checks of their
// own, and one check would take them for a single read that has both the old and the new price.
func separateChecks(stays []parity.StayReadings) [][]parity.StayReadings {
	var checks [][]parity.StayReadings
	for _, stay := range stays {
		for i, readings := range splitAtRepeatedPages(stay.Readings) {
			if i == len(checks) {
				checks = append(checks, nil)
			}
			checks[i] = append(checks[i], parity.StayReadings{Stay: stay.Stay, Readings: readings})
		}
	}
	return checks
}

// splitAtRepeatedPages cuts readings, which are in order of time, wherever a page is read again within one round.
func splitAtRepeatedPages(readings []*parity.Reading) [][]*parity.Reading {
	const round = 10 * time.Minute
	type page struct {
		channel  parity.Channel
		source   parity.Source
		compared bool
	}

	var pieces [][]*parity.Reading
	lastRead := map[page]chrono.Instant{}
	start := 0       // of the current piece
	firstOfTime := 0 // the first reading that has the current one's time
	for i, reading := range readings {
		if reading.ReadAt != readings[firstOfTime].ReadAt {
			firstOfTime = i
		}

		p := page{channel: reading.Channel, source: reading.Source, compared: reading.Exclusion() == ""}
		last := lastRead[p]
		inThisPiece := last >= readings[start].ReadAt
		if inThisPiece && last < reading.ReadAt && reading.ReadAt <= last.Add(round) {
			pieces = append(pieces, readings[start:firstOfTime])
			start = firstOfTime
		}
		lastRead[p] = reading.ReadAt
	}
	return append(pieces, readings[start:])
}
