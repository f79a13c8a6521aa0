package cause

import (
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
)

// evidence is one seller's findings.
type evidence struct {
	findings []*parity.Finding
	seller   parity.Channel
}

// support is those of the findings that pass a test.
type support struct {
	count, total int
	first        *parity.Finding
}

func (e evidence) where(passes func(*parity.Undercut) bool) support {
	s := support{total: len(e.findings)}
	for _, finding := range e.findings {
		if !passes(&finding.Latest) {
			continue
		}

		s.count++
		if s.first == nil {
			s.first = finding
		}
	}
	return s
}

func (s support) isMajority() bool { return 2*s.count > s.total }

// String fits after "On": this stay, all 4 stays, 3 of 4 stays.
func (s support) String() string {
	switch {
	case s.total == 1:
		return "this stay"
	case s.count == s.total:
		return fmt.Sprintf("all %d stays", s.total)
	}
	return fmt.Sprintf("%d of %d stays", s.count, s.total)
}

// firstDay is the arrival of the finding that serves as an example.
func (s support) firstDay() string { return prose.Day(s.first.Stay.Date) }

func (e evidence) sortedGaps() []money.Percent {
	gaps := make([]money.Percent, len(e.findings))
	for i, finding := range e.findings {
		gaps[i] = finding.Latest.DeltaPct()
	}

	slices.Sort(gaps)
	return gaps
}

func (e evidence) gapsSentence() string {
	gaps := e.sortedGaps()
	return fmt.Sprintf("%s is %s cheaper.", e.seller.Name(), prose.Span(gaps[0], gaps[len(gaps)-1]))
}

// roundingOf is how far the seller's stated price may be from its true one.
func roundingOf(u *parity.Undercut) money.Minor {
	if u.Seller.Source == parity.Google {
		return u.Seller.Currency.Unit() * money.Minor(max(u.Seller.Nights, 1))
	}
	return 1
}
