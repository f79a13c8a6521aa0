package parity

import (
	"cmp"
	"math/big"
	"slices"
)

// Result is how the hotel's price for a stay stands against its cheapest seller's.
type Result string

// The results.
const (
	Win         Result = "win"
	Meet        Result = "meet"
	Loss        Result = "loss"
	NotCompared Result = "not_compared"
)

// Why a stay has no result although nothing stood in a comparison's way.
const (
	NoSellerPrice  ObstacleKind = "no_seller_price"
	SellersSoldOut ObstacleKind = "sellers_sold_out"
	NoLikeOffer    ObstacleKind = "no_like_offer"
)

// Standing is what a stay's last comparisons come to.
type Standing struct {
	Result Result
	Why    ObstacleKind // it was not compared
	LostTo Channel      // the seller with the widest gap
	Leaks  LeakSet
}

// Score counts stays by result.
type Score struct {
	Win         int `json:"win" doc:"Stays on which the hotel is cheaper than every seller."`
	Meet        int `json:"meet" doc:"Stays on which the cheapest seller asks the same, or differs only by rounding or conversion."`
	Loss        int `json:"loss" doc:"Stays on which a seller undercuts the hotel."`
	NotCompared int `json:"notCompared" doc:"Stays with reads but no comparison."`
}

// Add counts stays of one result in or, with a negative count, out.
func (s *Score) Add(result Result, count int) {
	switch result {
	case Win:
		s.Win += count
	case Meet:
		s.Meet += count
	case Loss:
		s.Loss += count
	case NotCompared:
		s.NotCompared += count
	}
}

// Compared is the stays that have a result.
func (s Score) Compared() int { return s.Win + s.Meet + s.Loss }

// Standing judges a stay, whose open findings must be loaded, by the seller's offer that is lowest
// against the direct offer that it meets. Thresholds and dismissals play no part.
func (r *Rules) Standing(state *StayState) Standing {
	comparisons := r.Comparisons(state)
	var standing Standing
	for _, leak := range r.leaks(state, comparisons) {
		standing.Leaks |= leak.Kind.Set()
	}
	var lowest *Match
	var in *Comparison
	for i := range comparisons {
		c := &comparisons[i]
		if i > 0 && r.disproves(state, &comparisons[i-1], c) {
			continue
		}
		for j := range c.Matches {
			if m := &c.Matches[j]; m.Direct != nil && (lowest == nil || m.lowerThan(lowest)) {
				lowest, in = m, c
			}
		}
	}
	if lowest == nil {
		standing.Result, standing.Why = NotCompared, whyNotCompared(comparisons)
		return standing
	}
	switch {
	case lowest.Undercuts:
		standing.Result, standing.LostTo = Loss, in.Seller
	case r.isLevel(r.basisIn(state, in), lowest.met, lowest.offer):
		standing.Result = Meet
	default:
		standing.Result = Win
	}
	return standing
}

func (m *Match) lowerThan(other *Match) bool {
	if m.Undercuts != other.Undercuts {
		return m.Undercuts
	}
	return m.Direct.Cents-m.Seller.Cents > other.Direct.Cents-other.Seller.Cents
}

// disproves reports that a seller's page showed its undercut on Google to be untrue: since that was
// read, or earlier at a gap that has not grown enough to be news.
func (r *Rules) disproves(state *StayState, page, listed *Comparison) bool {
	if page.Seller != listed.Seller || !listed.hasUndercut() || !page.showsParity() || state.Open[listed.Seller] != nil {
		return false
	}
	hold := state.Holds[listed.Seller]
	return page.At >= listed.At || hold != nil && !page.predates(&hold.Own) &&
		!slices.ContainsFunc(listed.undercuts(nil), func(u Undercut) bool { return r.escapes(&u, hold) })
}

// whyByUse puts first what a user can most readily put right.
var whyByUse = []ObstacleKind{NoTaxRule, NoExchangeRate, MixedCurrencies, NoLikeOffer, DirectOtherGuests, HotelSoldOut,
	NoDirectPrice, SellersSoldOut, NoLongerListed, NoSellerPrice}

func whyNotCompared(comparisons []Comparison) ObstacleKind {
	first := len(whyByUse) - 1
	for i := range comparisons {
		why := cmp.Or(comparisons[i].Obstacle.Kind, SellersSoldOut)
		if len(comparisons[i].Matches) > 0 {
			why = NoLikeOffer
		}
		first = min(first, slices.Index(whyByUse, why))
	}
	return whyByUse[first]
}

// basisIn is the basis of a comparison that has matches.
func (r *Rules) basisIn(state *StayState, c *Comparison) basis {
	seller := state.Snapshots.Of(c.Seller, c.Source)
	return r.basisOf(state.Stay, state.counterpart(seller), seller)
}

// isLevel reports two prices that are the same, or apart only by noise in either direction.
func (r *Rules) isLevel(b basis, direct, seller *priced) bool {
	if seller.Cents <= direct.Cents {
		return seller.Cents == direct.Cents || r.isNoise(b, direct, seller)
	}
	mirrored := *seller // as far under the hotel's price as it is over
	mirrored.Cents = 2*direct.Cents - seller.Cents
	if direct.exact != nil || seller.exact != nil {
		mirrored.exact = new(big.Rat).Sub(direct.exactCents(), seller.exactCents())
		mirrored.exact.Add(mirrored.exact, direct.exactCents())
	}
	return r.isNoise(b, direct, &mirrored)
}

// areLevel is isLevel for the cheapest offers of two reads.
func (r *Rules) areLevel(stay Stay, direct, seller *Snapshot) bool {
	b := r.basisOf(stay, direct, seller)
	ours, _ := r.price(b, direct)
	theirs, _ := r.price(b, seller)
	return len(ours) > 0 && len(theirs) > 0 && r.isLevel(b, &ours[0], &theirs[0])
}
