package plan

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Coverage is how much of a plan was compared, as in "64 of 90".
type Coverage struct{ Compared, Planned int }

// CoverageOf counts a plan's stays that arrive from first to last, and those of them that were compared.
// A planned stay of one night counts as compared if a longer one took its place.
func CoverageOf(first, last chrono.Date, partySizes, stayLengths []int, compared []parity.Stay) Coverage {
	covered := map[parity.Stay]bool{}
	for _, stay := range compared {
		if stay.Date < first || stay.Date > last || !slices.Contains(partySizes, stay.Occupancy) {
			continue
		}

		if slices.Contains(stayLengths, stay.Nights) {
			covered[stay] = true
		} else if slices.Contains(stayLengths, 1) {
			covered[parity.NewStay(stay.Date, 1, stay.Occupancy)] = true
		}
	}

	arrivals := max(int(last-first)+1, 0)
	return Coverage{Compared: len(covered), Planned: arrivals * len(partySizes) * len(stayLengths)}
}
