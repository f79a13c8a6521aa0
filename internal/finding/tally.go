package finding

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Tally counts some findings by night and by gap. With it, a check brings an open case's summary up to date from
// the findings that changed, and costs no more for a large case than for a small one.
type Tally struct {
	ByNight map[chrono.Date]int   `cbor:"1,keyasint"`
	ByGap   map[money.Percent]int `cbor:"2,keyasint"`
}

// count adds a finding to the summary's counts or, with a change of -1, takes it out.
func (s *CaseSummary) count(f outline, change int) {
	s.Findings += change
	s.ByTrust.Add(f.trust, change)
	s.LastSeenAt = max(s.LastSeenAt, f.readAt)

	addCount(&s.Tally.ByGap, f.gapPct, change)
	for night := f.stay.Date; night < f.stay.Departure(); night++ {
		addCount(&s.Tally.ByNight, night, change)
	}
}

func addCount[Key comparable](counts *map[Key]int, key Key, change int) {
	if *counts == nil {
		*counts = map[Key]int{}
	}

	(*counts)[key] += change
	if (*counts)[key] == 0 {
		delete(*counts, key)
	}
}

// gapAt is the gap of the finding at a position, if they were sorted by gap. It takes the tally's gaps in order.
func (t Tally) gapAt(gaps []money.Percent, position int) money.Percent {
	for _, gap := range gaps {
		if position < t.ByGap[gap] {
			return gap
		}
		position -= t.ByGap[gap]
	}
	return 0
}
