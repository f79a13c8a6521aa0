package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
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

	ListAt       chrono.Instant // of the stay's price list; zero if it has none
	ListOutdated bool           // Google has since shown another price for the hotel
}

// Score counts stays by result.
type Score struct {
	Win         int `json:"win" doc:"Stays on which the hotel is cheaper than every seller."`
	Meet        int `json:"meet" doc:"Stays on which the cheapest seller asks the same, or differs only by rounding or conversion."`
	Loss        int `json:"loss" doc:"Stays on which a seller undercuts the hotel."`
	NotCompared int `json:"notCompared" doc:"Stays with reads but no comparison."`
}

// Columns is where a row's counts of wins, meets, losses and stays not compared go.
func (s *Score) Columns() []any { return []any{&s.Win, &s.Meet, &s.Loss, &s.NotCompared} }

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

// Standing judges a stay, whose open findings must be loaded, by the seller's offer that is lowest against the
// direct offer that it is matched with. Thresholds and dismissals play no part.
func (r *Rules) Standing(state *StayState) Standing {
	comparisons := r.Comparisons(state)

	var standing Standing
	standing.ListAt, standing.ListOutdated = r.listStanding(state)
	for _, leak := range r.allLeaks(state, comparisons) {
		standing.Leaks |= leak.Kind.Set()
	}

	lowest, c := r.lowestMatch(state, comparisons)
	switch {
	case lowest == nil:
		standing.Result, standing.Why = NotCompared, whyNotCompared(comparisons)
	case lowest.Undercuts:
		standing.Result, standing.LostTo = Loss, c.Seller
	case lowest.taxDisplayOnly || r.areLevel(c.basis, lowest.direct, lowest.seller):
		standing.Result = Meet
	default:
		standing.Result = Win
	}
	return standing
}

// lowestMatch also gives the match's comparison. Both are nil if no seller's offer has a direct one.
func (r *Rules) lowestMatch(state *StayState, comparisons []Comparison) (lowest *Match, itsComparison *Comparison) {
	for i := range comparisons {
		c := &comparisons[i]
		if i > 0 && r.disproves(state, &comparisons[i-1], c) {
			continue
		}

		for j := range c.Matches {
			match := &c.Matches[j]
			if match.Direct != nil && (lowest == nil || match.isLowerThan(lowest)) {
				lowest, itsComparison = match, c
			}
		}
	}
	return lowest, itsComparison
}

func (m *Match) isLowerThan(other *Match) bool {
	if m.Undercuts != other.Undercuts {
		return m.Undercuts
	}
	return totalGap(m.Direct, m.Seller) > totalGap(other.Direct, other.Seller)
}

// disproves reports that a seller's page showed its undercut on Google to be untrue: since that was read,
// or earlier at a gap that has not grown enough to be news.
func (r *Rules) disproves(state *StayState, page, google *Comparison) bool {
	if page.Seller != google.Seller || state.Open[google.Seller] != nil {
		return false
	}
	if !google.hasUndercut() || !page.showsParity() {
		return false
	}
	if page.At >= google.At {
		return true
	}

	hold := state.Holds[google.Seller]
	return hold != nil && !page.predates(&hold.Own) && !r.anyEscapes(google.undercuts(nil), hold)
}

// reasonsByUsefulness puts first what a user can most readily put right.
var reasonsByUsefulness = []ObstacleKind{
	NoTaxRule,
	NoExchangeRate,
	MixedCurrencies,
	PriceTooLarge,
	ListOutdated,
	ListExpired,
	NoLikeOffer,
	DirectOtherGuests,
	MinimumStay,
	HotelSoldOut,
	NoDirectPrice,
	OlderThanList,
	SellersSoldOut,
	NoLongerListed,
	NoSellerPrice,
}

func whyNotCompared(comparisons []Comparison) ObstacleKind {
	best := slices.Index(reasonsByUsefulness, NoSellerPrice)

	for i := range comparisons {
		c := &comparisons[i]
		why := c.Obstacle.Kind
		switch {
		case len(c.Matches) > 0:
			why = NoLikeOffer
		case c.Made():
			why = SellersSoldOut
		}
		best = min(best, slices.Index(reasonsByUsefulness, why))
	}
	return reasonsByUsefulness[best]
}
