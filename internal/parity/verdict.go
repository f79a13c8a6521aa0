package parity

import (
	"math/big"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Verdict is what came of a seller's prices on a stay.
type Verdict string

// The verdicts.
const (
	VerdictUndercut    Verdict = "undercut"
	VerdictNoUndercut  Verdict = "no_undercut"
	VerdictSoldOut     Verdict = "sold_out"
	VerdictNotCompared Verdict = "not_compared"
)

// Verdict is what came of one offer.
func (m *Match) Verdict() Verdict {
	switch {
	case m.Direct == nil:
		return VerdictNotCompared
	case m.Undercuts:
		return VerdictUndercut
	}
	return VerdictNoUndercut
}

// Verdict sums up the seller's offers.
func (c *Comparison) Verdict() Verdict {
	switch {
	case c.seller.SoldOut():
		return VerdictSoldOut
	case c.hasUndercut():
		return VerdictUndercut
	case slices.ContainsFunc(c.Matches, func(match Match) bool { return match.Direct != nil }):
		return VerdictNoUndercut
	}
	return VerdictNotCompared
}

// WidestGap is zero if no offer undercuts.
func (c *Comparison) WidestGap() money.Percent {
	var widest money.Percent
	for i := range c.Matches {
		widest = max(widest, c.Matches[i].DeltaPct())
	}
	return widest
}

// Deciding is the one of a seller's two comparisons that speaks for it: the newer one that was made, with the page
// counting for more. Either may be nil. Prices from before staleBefore are too old to rely on.
func Deciding(page, google *Comparison, staleBefore chrono.Instant) *Comparison {
	switch {
	case page == nil:
		return google
	case google == nil || google.Verdict() == VerdictNotCompared:
		return page
	case page.Verdict() == VerdictUndercut:
		// Google shows only the cheapest room, so it cannot clear another.
		if google.Verdict() == VerdictUndercut && page.From < staleBefore && google.From >= staleBefore {
			return google
		}
		return page
	case page.Verdict() == VerdictNotCompared || google.seller.At > page.seller.At.Add(pairingWindow):
		return google
	}
	return page
}

// DecidingDirect is the hotel's snapshot that best says what it asks for the stay, or nil. That is the booking
// engine's, unless Google's is clearly newer; the price list stands in where there is nothing newer.
func (s *StayState) DecidingDirect() *Snapshot {
	byRank := []*Snapshot{s.Snapshots.Of(Direct, BookingEngine), s.PriceListAt(0), s.Snapshots.Of(Direct, Google)}

	var best *Snapshot
	for _, snapshot := range byRank {
		if snapshot != nil && (best == nil || snapshot.At > best.At.Add(pairingWindow)) {
			best = snapshot
		}
	}
	return best
}

// AgreesWithGoogle holds the cheapest offer from the hotel's booking engine or price list against its organic price
// on Google. It is Unknown if either is missing, or if the engine was not read at the same time as Google.
func (r *Rules) AgreesWithGoogle(state *StayState, source Source) Likeness {
	google := state.Snapshots.Of(Direct, Google)
	if google == nil {
		return Unknown
	}

	own := state.Snapshots.Of(Direct, source)
	if source == PriceList {
		own = state.PriceListAt(google.At)
	}
	if own == nil || (source == BookingEngine && !google.isCloseTo(own)) {
		return Unknown
	}
	return r.compareWithWitness(state.Stay, own, google)
}

// PriceLike is what a snapshot asked for the room and terms of a quote, a night and on the quote's own basis,
// for a chart of how that offer's price has moved. It reports false if the snapshot has no such offer.
func (s *Snapshot) PriceLike(quote *Quote) (money.Amount, bool) {
	for i := range s.Offers {
		offer := &s.Offers[i]
		if offer.Audience != Public || offer.product() != quote.product() {
			continue
		}

		// The quote's own exchange rate and charges stand in for those of the day.
		scaled := big.NewRat(int64(offer.Price), int64(quote.Price))
		scaled.Mul(scaled, quote.Total.Minor.Exact())
		return quote.Total.Currency.Amount(money.Round(scaled)).DividedBy(max(quote.Nights, 1)), true
	}
	return money.Amount{}, false
}
