package checklist

import (
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
)

// survey is what a hotel's current prices show of its steps.
type survey struct {
	hasEnginePrices bool
	hasListPrices   bool
	hasGooglePrice  bool // of the hotel's own
	hasSellerPages  bool

	comparedAnywhere bool
	comparedOnAPage  bool

	unmatched map[Kind]bool // an offer on a seller's page would need the step, if it undercut
	findings  map[Kind]int
	stays     map[Kind]int
}

// stepAgainst is the step that clears each obstacle to a comparison.
var stepAgainst = map[parity.ObstacleKind]Kind{
	parity.NoTaxRule:      Taxes,
	parity.NoExchangeRate: ExchangeRate,
	parity.ListOutdated:   CurrentList,
	parity.ListExpired:    CurrentList,
}

func newSurvey() *survey {
	return &survey{unmatched: map[Kind]bool{}, findings: map[Kind]int{}, stays: map[Kind]int{}}
}

func (s *survey) add(page monitor.Current) {
	for _, state := range page.Stays {
		for i := range state.Snapshots {
			s.noteSource(&state.Snapshots[i])
		}
		s.noteComparisons(page.Rules.Comparisons(state))

		for _, f := range state.Open {
			s.noteFinding(f.Seller, page.Rules.NearestToConfirmed(state, f))
		}
	}
}

func (s *survey) noteFinding(seller parity.Channel, undercut *parity.Undercut) {
	// No step confirms a price on Google of a seller whose page nothing reads.
	if undercut.Seller.Source == parity.Google && !hasReadablePage(seller) {
		s.findings[ByHand]++
		return
	}

	for kind := range stepsFor(undercut) {
		s.findings[kind]++
	}
}

func (s *survey) noteSource(snapshot *parity.Snapshot) {
	// What a user typed in will not come again by itself.
	if snapshot.Origin.Is(parity.TypedIn) {
		return
	}

	switch snapshot.Source {
	case parity.BookingEngine:
		s.hasEnginePrices = true
	case parity.PriceList:
		s.hasListPrices = true
	case parity.SellerPage:
		s.hasSellerPages = true
	case parity.Google:
		s.hasGooglePrice = s.hasGooglePrice || snapshot.Channel == parity.Direct
	}
}

// noteComparisons takes those of one stay.
func (s *survey) noteComparisons(comparisons []parity.Comparison) {
	lacking := map[Kind]bool{}

	for _, comparison := range comparisons {
		if kind, curable := stepAgainst[comparison.Obstacle.Kind]; curable {
			lacking[kind] = true
		}
		if !comparison.Made() {
			continue
		}

		s.comparedAnywhere = true
		if comparison.Source == parity.SellerPage {
			s.comparedOnAPage = true
			s.noteUnknownTerms(comparison.Matches)
		}
	}

	for kind := range lacking {
		s.stays[kind]++
	}
}

// noteUnknownTerms finds what is missing before the first undercut shows it.
func (s *survey) noteUnknownTerms(matches []parity.Match) {
	for _, match := range matches {
		if match.Direct == nil || match.Terms.LikeForLike() {
			continue
		}

		imagined := parity.Undercut{Direct: *match.Direct, Seller: *match.Seller, Trust: parity.SeenOnce}
		for kind := range stepsFor(&imagined) {
			s.unmatched[kind] = true
		}
	}
}

func stepsFor(undercut *parity.Undercut) map[Kind]bool {
	kinds := map[Kind]bool{}
	for _, shortfall := range undercut.Shortfalls() {
		kinds[stepFor(shortfall.Kind)] = true
	}
	return kinds
}

// steps lists those that concern prices. A source that is linked counts even before its first read.
func (s *survey) steps(linked *connect.Hotel) []Step {
	hasEngine := s.hasEnginePrices || linked.Engine != nil
	lacksWitness := s.hasListPrices && !hasEngine && !s.hasGooglePrice

	var steps []Step
	add := func(kind Kind, state State) {
		steps = append(steps, Step{Kind: kind, State: state, Findings: s.findings[kind], Stays: s.stays[kind]})
	}
	addIfMissing := func(kind Kind, isMissing bool) {
		if isMissing {
			add(kind, Missing)
		}
	}

	add(OwnPrices, doneIf(hasEngine || s.hasListPrices))
	addIfMissing(Witness, lacksWitness)
	addIfMissing(CurrentList, s.stays[CurrentList] > 0)
	add(SellerPage, doneIf(s.hasSellerPages || linked.Page != nil))
	add(Rooms, stateOf(s.unmatched[Rooms], s.comparedOnAPage))
	add(RatePlans, stateOf(s.unmatched[RatePlans], s.comparedOnAPage))
	addIfMissing(StatedTerms, s.unmatched[StatedTerms] || s.findings[StatedTerms] > 0)
	add(Taxes, stateOf(s.stays[Taxes] > 0, s.comparedAnywhere))
	addIfMissing(ExchangeRate, s.stays[ExchangeRate] > 0)
	return steps
}

func stateOf(isMissing, canBeJudged bool) State {
	switch {
	case isMissing:
		return Missing
	case canBeJudged:
		return Done
	default:
		return Later
	}
}
