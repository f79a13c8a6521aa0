package parity

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/chrono"
)

// pairingWindow is how far apart two reads may be and still be compared.
const pairingWindow = 30 * time.Minute

// Comparison is one seller's read held against the hotel's.
type Comparison struct {
	Seller   Channel
	Place    Source         // SellerPage or Google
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
}

// Made reports that nothing stood in the comparison's way.
func (c *Comparison) Made() bool { return c.Obstacle.Kind == "" }

func (c *Comparison) hasUndercut() bool {
	return slices.ContainsFunc(c.Matches, func(m Match) bool { return m.Undercuts })
}

// Comparisons is each seller's last comparisons on a stay, page before Google, under the present settings.
func (r *Rules) Comparisons(state *StayState) []Comparison {
	var all []Comparison
	for i := range state.Reads {
		if read := &state.Reads[i]; read.Channel != Direct {
			all = append(all, r.compare(state, read))
		}
	}
	return all
}

func (r *Rules) compare(state *StayState, seller *Read) Comparison {
	c := Comparison{Seller: seller.Channel, Place: seller.Source, From: seller.At, At: seller.At}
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

// counterpart is the hotel's read that a seller's read is compared with, or nil.
func (s *StayState) counterpart(seller *Read) *Read {
	if seller.HotelAt != 0 {
		if sameRound := s.Reads.Of(Direct, Google); sameRound.At == seller.HotelAt {
			return sameRound
		}
		return nil
	}
	if engine := s.Reads.Of(Direct, BookingEngine); engine != nil && engine.At.Sub(seller.At).Abs() <= pairingWindow {
		return engine
	}
	return nil
}

func (s *StayState) whyNoCounterpart(seller *Read) Obstacle {
	for _, source := range []Source{BookingEngine, Google} {
		read := s.Excluded.Of(Direct, source)
		if read == nil || read.At.Sub(seller.At).Abs() > pairingWindow || source == Google && seller.Source != Google {
			continue
		}
		if i := slices.IndexFunc(read.Offers, func(o Offer) bool { return o.Audience == Public }); i >= 0 {
			return Obstacle{Kind: DirectOtherGuests, Guests: read.Offers[i].Guests}
		}
	}
	return Obstacle{Kind: NoDirectPrice}
}

func (r *Rules) match(stay Stay, direct, seller *Read) ([]Match, Obstacle) {
	switch {
	case seller.SoldOut():
		return nil, Obstacle{}
	case direct.SoldOut():
		return nil, Obstacle{Kind: HotelSoldOut}
	}
	b := r.basisOf(stay, direct, seller)
	if last := &r.lastDirect; last.offers != &direct.Offers[0] || last.basis != b {
		last.offers, last.basis = &direct.Offers[0], b
		last.quotes, last.obstacle = r.price(b, direct)
	}
	if r.lastDirect.obstacle.Kind != "" {
		return nil, r.lastDirect.obstacle
	}
	offers, obstacle := r.price(b, seller)
	matches := make([]Match, len(offers))
	for i := range offers {
		offer := &offers[i]
		met, terms, mismatch := meet(r.lastDirect.quotes, offer)
		matches[i] = Match{Seller: &offer.Quote, Mismatch: mismatch, Terms: terms}
		if met != nil {
			matches[i].Direct = &met.Quote
			matches[i].Undercuts = offer.Cents < met.Cents && !r.isNoise(b, met, offer)
		}
	}
	return matches, obstacle
}

// meet finds the one direct offer, of a list that is cheapest first, that a seller's offer is held against.
func meet(direct []priced, offer *priced) (*priced, Terms, Mismatch) {
	var met *priced
	var metTerms Terms
	var mismatch Mismatch
	for i := range direct {
		candidate := &direct[i]
		if met != nil && (metTerms.LikeForLike() || candidate.Cents > met.Cents) {
			break
		}
		if candidate.room.likeness(offer.room) != Same {
			continue
		}
		if terms := termsOf(&candidate.Quote, &offer.Quote, Same); terms.Differ() {
			mismatch = nearest(mismatch, terms)
		} else if met == nil || terms.LikeForLike() {
			met, metTerms = candidate, terms
		}
	}
	switch {
	case met != nil:
		return met, metTerms, ""
	case mismatch != "":
		return nil, Terms{}, mismatch
	}
	return meetUnknownRoom(direct, offer)
}

// meetUnknownRoom takes the cheapest offer that could be the same room, even on other terms: a seller
// that is not under that one may just be selling a lesser room.
func meetUnknownRoom(direct []priced, offer *priced) (*priced, Terms, Mismatch) {
	var cheapest *priced
	mismatch := OtherRoom
	for i := range direct {
		candidate := &direct[i]
		if candidate.room.likeness(offer.room) != Unknown {
			continue
		}
		if cheapest == nil {
			cheapest = candidate
		}
		terms := termsOf(&candidate.Quote, &offer.Quote, Unknown)
		if terms.Differ() {
			mismatch = nearest(mismatch, terms)
			continue
		}
		if candidate.Cents == cheapest.Cents {
			return candidate, terms, ""
		}
		return cheapest, termsOf(&cheapest.Quote, &offer.Quote, Unknown), ""
	}
	return nil, Terms{}, mismatch
}

// nearest blames cancellation if any direct offer has the seller's board, and the board otherwise.
func nearest(soFar Mismatch, terms Terms) Mismatch {
	if soFar == OtherCancellation || terms.Board != Different {
		return OtherCancellation
	}
	return OtherBoard
}
