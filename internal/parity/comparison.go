package parity

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// pairingWindow is how far apart two reads may be and still be compared.
const pairingWindow = 30 * time.Minute

// Comparison is one seller's read held against the hotel's.
type Comparison struct {
	Seller   Channel
	Source   Source         // SellerPage or Google
	From, At chrono.Instant // of the earlier and the later read
	Obstacle Obstacle
	Matches  []Match // one for each of the seller's offers, cheapest first; none if it is sold out
}

// Match is a seller's offer and the direct offer that it meets.
type Match struct {
	Seller    *Quote
	Direct    *Quote   // nil if it meets none
	Mismatch  Mismatch // why it meets none
	Terms     Terms
	Undercuts bool

	offer, met *priced // Seller and Direct, before rounding
}

// Made reports that nothing stood in the comparison's way.
func (c *Comparison) Made() bool { return c.Obstacle.Kind == "" }

func (c *Comparison) hasUndercut() bool {
	return slices.ContainsFunc(c.Matches, func(m Match) bool { return m.Undercuts })
}

// Comparisons is each seller's last comparisons on a stay, page before Google, under the present settings.
func (r *Rules) Comparisons(state *StayState) []Comparison {
	var all []Comparison
	for i := range state.Snapshots {
		if read := &state.Snapshots[i]; read.Channel != Direct {
			all = append(all, r.compare(state, read))
		}
	}
	return all
}

func (r *Rules) compare(state *StayState, seller *Snapshot) Comparison {
	c := Comparison{Seller: seller.Channel, Source: seller.Source, From: seller.At, At: seller.At}
	direct := state.counterpart(seller)
	switch {
	case seller.Missed >= roundsToLapse:
		c.Obstacle.Kind = NoLongerListed
	case direct == nil:
		c.Obstacle = state.whyNoCounterpart(seller)
	default:
		c.From, c.At = min(direct.At, seller.At), max(direct.At, seller.At)
		c.Matches, c.Obstacle = r.match(state.Stay, direct, seller)
	}
	return c
}

// counterpart is the hotel's read that a seller's read was last compared with, or nil.
func (s *StayState) counterpart(seller *Snapshot) *Snapshot {
	if current := s.Snapshots.Of(Direct, seller.HotelSource); current == nil || current.At == seller.HotelAt {
		return current
	}
	earlier := s.Replaced[seller.HotelSource]
	if i, found := slices.BinarySearchFunc(earlier, seller.HotelAt, func(read Snapshot, at chrono.Instant) int { return cmp.Compare(read.At, at) }); found {
		return &earlier[i]
	}
	return nil
}

// pairsWith reports that the other read, which may be nil, is close enough in time to be compared.
func (r *Snapshot) pairsWith(other *Snapshot) bool {
	return other != nil && other.At != 0 && max(r.At, other.At) <= min(r.At, other.At).Add(pairingWindow)
}

func (s *StayState) whyNoCounterpart(seller *Snapshot) Obstacle {
	for _, source := range []Source{BookingEngine, Google} {
		read := s.Excluded.Of(Direct, source)
		if !seller.pairsWith(read) || source == Google && seller.Source != Google {
			continue
		}
		if i := slices.IndexFunc(read.Offers, func(o Offer) bool { return o.Audience == Public }); i >= 0 {
			return Obstacle{Kind: DirectOtherGuests, Guests: read.Offers[i].Guests}
		}
	}
	return Obstacle{Kind: NoDirectPrice}
}

func (r *Rules) match(stay Stay, direct, seller *Snapshot) ([]Match, Obstacle) {
	switch {
	case seller.SoldOut():
		return nil, Obstacle{}
	case direct.SoldOut():
		return nil, Obstacle{Kind: HotelSoldOut}
	}
	b := r.basisOf(stay, direct, seller)
	hotel := r.shelve(b, direct)
	if hotel.obstacle.Kind != "" {
		return nil, hotel.obstacle
	}
	offers, obstacle := r.price(b, seller)
	matches := make([]Match, len(offers))
	for i := range offers {
		offer := &offers[i]
		met, terms, mismatch := hotel.meet(offer)
		matches[i] = Match{Seller: &offer.Quote, Mismatch: mismatch, Terms: terms, offer: offer, met: met}
		if met != nil {
			matches[i].Direct = &met.Quote
			matches[i].Undercuts = offer.Cents < met.Cents && !r.isNoise(b, met, offer)
		}
	}
	return matches, obstacle
}
