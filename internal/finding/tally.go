package finding

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/counted"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Tally counts some findings by night and by gap. With it, a check brings an open case's summary up to date from
// the findings that changed, and costs no more for a large case than for a small one.
type Tally struct {
	ByNight counted.Numbers[chrono.Date]   `cbor:"1,keyasint"`
	ByGap   counted.Numbers[money.Percent] `cbor:"2,keyasint"`
}

// count adds a finding to the summary's counts or, with a change of -1, takes it out.
func (s *CaseSummary) count(f outline, change int) {
	s.Findings += change
	s.ByTrust.Add(f.trust, change)
	s.LastSeenAt = max(s.LastSeenAt, f.readAt)
	if f.status == parity.Withdrawn {
		s.Withdrawn += change
	}

	s.Tally.ByGap.Add(f.gapPct, change)
	for night := f.stay.Date; night < f.stay.Departure(); night++ {
		s.Tally.ByNight.Add(night, change)
	}
}
