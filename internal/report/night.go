package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Night is the current prices of one stay, with what the rules make of them.
type Night struct {
	Stay    parity.Stay
	Direct  []ShownSnapshot
	Sellers []SellerPrices // by slug

	// Deciding is the one of Direct that best says what the hotel asks. It is nil if none takes part in comparisons.
	Deciding *ShownSnapshot
}

// SellerPrices is one seller on one stay. Its outcome is that of the snapshot that speaks for it.
type SellerPrices struct {
	Seller parity.Channel
	Outcome
	Snapshots []ShownSnapshot
}

// Outcome sums up a comparison, or a part of one.
type Outcome struct {
	Verdict  parity.Verdict // empty for the hotel's own prices
	Gap      money.Percent  // the widest undercut
	Why      string         // nothing was compared
	Obstacle parity.Obstacle
	Stale    bool
}

// ShownSnapshot is all that a channel offered at one source. With no offers, it was sold out.
type ShownSnapshot struct {
	Source    parity.Source
	ReadAt    chrono.Instant
	Origin    *parity.Origin
	MinNights int // if it is sold out only for a stay this short
	Outcome
	Offers []ShownOffer
}

// ShownOffer is an offer as stated, and what became of it.
type ShownOffer struct {
	parity.Offer
	Outcome
	Terms []string // the board and the cancellation, as stated or else as the rate plan is mapped

	// How the two prices came to be compared, if not as they were stated. See Basis.
	Basis       string
	DirectBasis string
}

// Lowest is the hotel's cheapest offer. It is nil if the hotel has none, or if only a room that a user typed in is
// known: that may be a suite.
func (n Night) Lowest() *ShownOffer {
	if n.Deciding == nil || len(n.Deciding.Offers) == 0 || n.Deciding.Offers[0].Origin.Is(parity.TypedIn) {
		return nil
	}
	return &n.Deciding.Offers[0]
}

// nightBuilder turns one stay's state into a Night.
type nightBuilder struct {
	state *parity.StayState
	rules *parity.Rules
	now   chrono.Instant
}

func (b nightBuilder) build() Night {
	comparisons := b.rules.Comparisons(b.state)
	comparisonOf := func(seller parity.Channel, source parity.Source) *parity.Comparison {
		i := slices.IndexFunc(comparisons, func(c parity.Comparison) bool {
			return c.Seller == seller && c.Source == source
		})
		if i < 0 {
			return nil
		}
		return &comparisons[i]
	}

	snapshots := map[parity.Channel][]ShownSnapshot{}
	for i := range b.state.Snapshots {
		snapshot := &b.state.Snapshots[i]
		shown := b.compared(snapshot, comparisonOf(snapshot.Channel, snapshot.Source))
		snapshots[snapshot.Channel] = append(snapshots[snapshot.Channel], shown)
	}
	if summed := b.state.SummedList; summed != nil && b.state.Snapshots.Of(parity.Direct, parity.PriceList) == nil {
		snapshots[parity.Direct] = append(snapshots[parity.Direct], b.asStated(summed))
	}
	for i := range b.state.Excluded {
		snapshot := &b.state.Excluded[i]
		snapshots[snapshot.Channel] = append(snapshots[snapshot.Channel], b.excluded(snapshot))
	}

	night := Night{Stay: b.state.Stay, Direct: snapshots[parity.Direct]}
	if deciding := b.decidingDirect(); deciding != nil {
		night.Deciding = new(b.asStated(deciding))
	}

	delete(snapshots, parity.Direct)
	for _, seller := range slices.Sorted(maps.Keys(snapshots)) {
		prices := SellerPrices{Seller: seller, Outcome: snapshots[seller][0].Outcome, Snapshots: snapshots[seller]}

		page, google := comparisonOf(seller, parity.SellerPage), comparisonOf(seller, parity.Google)
		if deciding := parity.Deciding(page, google, b.now.Add(-StaleAfter)); deciding != nil {
			prices.Outcome = b.outcomeOf(deciding)
		}
		night.Sellers = append(night.Sellers, prices)
	}
	return night
}

// decidingDirect prefers any source that lists the hotel's cheapest room to one room that a user typed in.
func (b nightBuilder) decidingDirect() *parity.Snapshot {
	deciding := b.state.DecidingDirect()
	if deciding == nil || deciding.SoldOut() || !deciding.Offers[0].Origin.Is(parity.TypedIn) {
		return deciding
	}
	return cmp.Or(b.state.PriceListAt(b.now), b.state.Snapshots.Of(parity.Direct, parity.Google), deciding)
}

func (b nightBuilder) asStated(snapshot *parity.Snapshot) ShownSnapshot {
	shown := ShownSnapshot{
		Source:    snapshot.Source,
		ReadAt:    snapshot.At,
		Origin:    snapshot.Origin,
		MinNights: snapshot.MinNights,
	}

	// A price list stands for longer than other prices. Comparisons say when it no longer does.
	shown.Stale = snapshot.Source != parity.PriceList && IsStale(snapshot.At, b.now)
	if snapshot.SoldOut() {
		shown.Verdict = parity.VerdictSoldOut
	}

	for i := range snapshot.Offers {
		offer := &snapshot.Offers[i]
		plan := b.rules.RatePlan(snapshot.Channel, offer)
		terms := parity.TermWords(cmp.Or(offer.Board, plan.Board), cmp.Or(offer.Cancellation, plan.Cancellation), 0)
		shown.Offers = append(shown.Offers, ShownOffer{Offer: *offer, Outcome: shown.Outcome, Terms: terms})
	}
	return shown
}

// compared takes a nil comparison for the hotel's own snapshots.
func (b nightBuilder) compared(snapshot *parity.Snapshot, c *parity.Comparison) ShownSnapshot {
	shown := b.asStated(snapshot)
	if c == nil || snapshot.SoldOut() {
		return shown
	}

	shown.Outcome = b.outcomeOf(c)
	if !c.Made() {
		for i := range shown.Offers {
			shown.Offers[i].Outcome = shown.Outcome
		}
		return shown
	}

	shown.Offers = shown.Offers[:0]
	for i := range c.Matches {
		shown.Offers = append(shown.Offers, matchedOffer(&c.Matches[i], shown.Stale))
	}
	return shown
}

func (b nightBuilder) outcomeOf(c *parity.Comparison) Outcome {
	outcome := Outcome{Verdict: c.Verdict(), Gap: c.WidestGap(), Stale: IsStale(c.From, b.now)}

	switch {
	case outcome.Verdict != parity.VerdictNotCompared:
	case c.Made() && len(c.Matches) > 0:
		outcome.Why = whyUnmatched(&c.Matches[0])
	default:
		outcome.Why = c.Obstacle.String()
		outcome.Obstacle = c.Obstacle
	}
	return outcome
}

func whyUnmatched(match *parity.Match) string {
	return "the hotel has no such offer: " + string(match.Mismatch)
}

func matchedOffer(match *parity.Match, stale bool) ShownOffer {
	quote := match.Seller
	offer := ShownOffer{
		Offer:   quote.Offer,
		Outcome: Outcome{Verdict: match.Verdict(), Gap: match.DeltaPct(), Stale: stale},
		Terms:   parity.TermWords(quote.KnownBoard(), quote.KnownCancellation(), 0),
	}

	if match.Direct == nil {
		offer.Why = whyUnmatched(match)
		return offer
	}
	offer.Basis = Basis(quote)
	offer.DirectBasis = Basis(match.Direct)
	return offer
}

var exclusionWords = map[parity.Exclusion]string{
	parity.Advertised:  "an advertisement",
	parity.NotPublic:   "a member or mobile price",
	parity.OtherGuests: "a price for another number of guests",
}

// excluded shows offers that take no part in comparisons, each with the reason.
func (b nightBuilder) excluded(snapshot *parity.Snapshot) ShownSnapshot {
	shown := b.asStated(snapshot)
	shown.Verdict = parity.VerdictNotCompared

	for i, reading := range snapshot.Readings(b.state.Stay) {
		shown.Why = exclusionWords[reading.Exclusion()]
		shown.Offers[i].Outcome = shown.Outcome
	}
	return shown
}
