package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// Comparison is one seller's snapshot held against the hotel's.
type Comparison struct {
	Seller Channel
	Source Source // of the seller's snapshot: SellerPage or Google

	// From and At are the times of the earlier and the later snapshot. Against a price list, both are the seller's.
	From, At chrono.Instant

	Obstacle Obstacle
	Matches  []Match // one for each of the seller's offers, cheapest first; none if it is sold out

	// UnverifiedList says that the hotel's side is a price list, and that nothing shows it to be current.
	UnverifiedList bool

	direct, seller *Snapshot // direct is nil if there is none
	basis          basis     // set if there are matches
}

// Made reports that nothing stood in the comparison's way.
func (c *Comparison) Made() bool { return c.Obstacle.Kind == "" }

func (c *Comparison) hasUndercut() bool {
	return slices.ContainsFunc(c.Matches, func(match Match) bool { return match.Undercuts })
}

func (c *Comparison) hasLikeForLike() bool {
	return slices.ContainsFunc(c.Matches, func(match Match) bool { return match.Terms.LikeForLike() })
}

// showsParity reports that the seller has nothing, or has the hotel's own offer and nothing cheaper.
func (c *Comparison) showsParity() bool {
	if !c.Made() || c.hasUndercut() {
		return false
	}
	return len(c.Matches) == 0 || c.hasLikeForLike()
}

// canConfirm reports the seller's own page, held against prices of the hotel's that are known to be current.
func (c *Comparison) canConfirm() bool { return c.Source == SellerPage && !c.UnverifiedList }

// predates reports a comparison that came in late, and so says nothing about newer evidence.
func (c *Comparison) predates(evidence *Undercut) bool {
	return c.At.Add(pairingWindow) < evidence.At
}

// origin is the newer of the two snapshots' origins, or zero if both came through the API.
func (c *Comparison) origin() ident.ID {
	if c.direct == nil {
		return c.seller.Origin.Identity()
	}
	return max(c.direct.Origin.Identity(), c.seller.Origin.Identity())
}

// Comparisons is each seller's last comparisons on a stay, under the present settings. They come in the order of
// the state's snapshots, so a seller's page is just before its price on Google.
func (r *Rules) Comparisons(state *StayState) []Comparison {
	all := make([]Comparison, 0, len(state.Snapshots))
	for i := range state.Snapshots {
		if snapshot := &state.Snapshots[i]; snapshot.Channel != Direct {
			all = append(all, r.compare(state, snapshot))
		}
	}
	return all
}

func (r *Rules) compare(state *StayState, seller *Snapshot) Comparison {
	c := Comparison{
		Seller: seller.Channel,
		Source: seller.Source,
		From:   seller.At,
		At:     seller.At,
		direct: state.counterpart(seller),
		seller: seller,
	}

	switch {
	case seller.hasLapsed():
		c.Obstacle.Kind = NoLongerListed
	case c.direct == nil:
		c.Obstacle = state.whyNoCounterpart(seller)
	case c.direct.Source == PriceList:
		r.verifyPriceList(state, &c)
	default:
		c.From, c.At = min(c.direct.At, seller.At), max(c.direct.At, seller.At)
	}

	if c.Made() {
		r.matchOffers(state.Stay, &c)
	}
	return c
}

// compareSnapshots holds two snapshots against each other, whatever their times.
func (r *Rules) compareSnapshots(stay Stay, direct, seller *Snapshot) Comparison {
	c := Comparison{Seller: seller.Channel, Source: seller.Source, direct: direct, seller: seller}
	r.matchOffers(stay, &c)
	return c
}

func (s *StayState) whyNoCounterpart(seller *Snapshot) Obstacle {
	sources := []Source{BookingEngine}
	if seller.Source == Google {
		sources = append(sources, Google)
	}

	for _, source := range sources {
		excluded := s.Excluded.Of(Direct, source)
		if !seller.isCloseTo(excluded) {
			continue
		}
		for _, offer := range excluded.Offers {
			if offer.Audience == Public { // so it was excluded for its number of guests
				return Obstacle{Kind: DirectOtherGuests, Guests: offer.Guests}
			}
		}
	}
	return Obstacle{Kind: NoDirectPrice}
}

// matchOffers fills in a comparison's matches, or else its obstacle.
func (r *Rules) matchOffers(stay Stay, c *Comparison) {
	switch {
	case c.seller.SoldOut():
		return
	case c.direct.SoldOut() && c.direct.MinNights > stay.Nights:
		c.Obstacle = Obstacle{Kind: MinimumStay, MinNights: c.direct.MinNights}
		return
	case c.direct.SoldOut():
		c.Obstacle.Kind = HotelSoldOut
		return
	}

	c.basis = r.basisOf(stay, c.direct, c.seller)
	hotel := r.priceDirect(c.basis, c.direct)
	if hotel.obstacle.Kind != "" {
		c.Obstacle = hotel.obstacle
		return
	}

	var offers []pricedOffer
	offers, c.Obstacle = r.price(c.basis, c.seller)
	c.Matches = make([]Match, len(offers))
	for i := range offers {
		c.Matches[i] = hotel.match(&offers[i])
		r.judgeGap(c.basis, &c.Matches[i])
	}
}

// judgeGap decides whether a match is an undercut.
func (r *Rules) judgeGap(b basis, match *Match) {
	if match.direct == nil || !r.isCheaper(b, match.seller, match.direct) {
		return
	}

	match.taxDisplayOnly = r.areLevelBeforeTax(b, match.direct, match.seller)
	match.Undercuts = !match.taxDisplayOnly
	r.priceInEuros(b, match.direct, match.seller)
}
