package parity

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
)

// LeakKind is a way to lose a booking to a seller that is no undercut, and so never a finding.
type LeakKind string

// The kinds of leak.
const (
	BetterRoom       LeakKind = "better_room"
	BetterTerms      LeakKind = "better_terms"
	SellsWhenSoldOut LeakKind = "hotel_sold_out"
	MemberPrice      LeakKind = "member_price"
	MobilePrice      LeakKind = "mobile_price"
)

// LeakKinds lists the kinds. Their positions are stored.
var LeakKinds = []LeakKind{BetterRoom, BetterTerms, SellsWhenSoldOut, MemberPrice, MobilePrice}

// LeakSet is some kinds of leak, a bit for each.
type LeakSet int

// Set holds only this kind, which must be one of LeakKinds.
func (k LeakKind) Set() LeakSet { return 1 << slices.Index(LeakKinds, k) }

// Leak is one seller's widest leak of one kind on a stay.
type Leak struct {
	Kind   LeakKind
	Seller Channel
	Offer  *Quote
	Direct *Quote // nil while the hotel is sold out, when Offer has only its stated price
}

// Delta is how much less the seller asks, on one basis.
func (l *Leak) Delta() money.Minor {
	if l.Direct == nil {
		return 0
	}
	return l.Direct.Cents - l.Offer.Cents
}

// Leaks is a stay's leaks under the present settings, by seller and kind.
func (r *Rules) Leaks(state *StayState) []Leak {
	all := r.leaks(state, r.Comparisons(state))
	slices.SortStableFunc(all, func(a, b Leak) int {
		return cmp.Or(cmp.Compare(a.Seller, b.Seller), cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.Delta(), a.Delta()))
	})
	return slices.CompactFunc(all, func(a, b Leak) bool { return a.Seller == b.Seller && a.Kind == b.Kind })
}

func (r *Rules) leaks(state *StayState, comparisons []Comparison) []Leak {
	var all []Leak
	for i := range comparisons {
		if c := &comparisons[i]; c.Obstacle.Kind == HotelSoldOut {
			all = r.addSoldOut(all, state, state.Snapshots.Of(c.Seller, c.Source))
		} else {
			all = r.addBetterOffers(all, state, c)
		}
	}
	if len(state.Excluded) == 0 {
		return all
	}
	all = r.addClosedPrices(all, state, Member, MemberPrice)
	return r.addClosedPrices(all, state, Mobile, MobilePrice)
}

func (r *Rules) addSoldOut(all []Leak, state *StayState, seller *Snapshot) []Leak {
	for _, source := range []Source{BookingEngine, Google} {
		hotel := state.Snapshots.Of(Direct, source)
		// Google lags behind the booking engine, so it cannot gainsay that at the same time.
		if hotel != nil && !hotel.SoldOut() && (hotel.At > seller.HotelAt.Add(pairingWindow) ||
			source == seller.HotelSource || source == BookingEngine && hotel.pairsWith(seller)) {
			return all
		}
	}
	if page := state.Snapshots.Of(seller.Channel, SellerPage); page != nil && page.SoldOut() && page.At.Add(pairingWindow) >= seller.At {
		return all
	}
	offer := &seller.Offers[0]
	return append(all, Leak{Kind: SellsWhenSoldOut, Seller: seller.Channel, Offer: &Quote{Offer: *offer, Source: seller.Source, Room: r.RoomType(seller.Channel, offer)}})
}

// addBetterOffers holds each offer that the hotel has no match for against the cheapest one that it betters.
func (r *Rules) addBetterOffers(all []Leak, state *StayState, c *Comparison) []Leak {
	if !slices.ContainsFunc(c.Matches, func(m Match) bool { return m.Direct == nil }) {
		return all
	}
	b := r.basisIn(state, c)
	hotel := r.shelve(b, state.counterpart(state.Snapshots.Of(c.Seller, c.Source)))
	for _, m := range c.Matches {
		for i := 0; m.Direct == nil && i < len(hotel.quotes); i++ {
			direct := &hotel.quotes[i]
			if kind := betters(m.offer, direct); kind != "" {
				if m.offer.Cents < direct.Cents && !r.isNoise(b, direct, m.offer) {
					all = append(all, Leak{kind, c.Seller, m.Seller, &direct.Quote})
				}
				break
			}
		}
	}
	return all
}

// betters says how a seller's offer is better than a direct one, if it is and is worse in nothing.
func betters(offer, direct *priced) LeakKind {
	terms := termsOf(&direct.Quote, &offer.Quote, direct.room.likeness(offer.room))
	// A term that the seller leaves unstated may be worse, unless the hotel's is the least there is.
	board := direct.KnownBoard() <= max(offer.KnownBoard(), RoomOnly)
	cancellation := direct.KnownCancellation() != FreeCancellation || terms.Cancellation == Same
	switch {
	case !board || !cancellation:
		return ""
	case terms.Room == Different && offer.Room.Rank > direct.Room.Rank:
		return BetterRoom
	case terms.Room == Same && (terms.Board == Different || terms.Cancellation == Different && offer.KnownCancellation() == FreeCancellation):
		return BetterTerms
	}
	return ""
}

// addClosedPrices compares sellers' prices for one audience with all that the hotel offers that audience.
func (r *Rules) addClosedPrices(all []Leak, state *StayState, audience Audience, kind LeakKind) []Leak {
	onGoogle, engine := state.shownTo(audience, Google), state.shownTo(audience, BookingEngine)
	for i := range state.Excluded {
		read, direct := &state.Excluded[i], engine
		if read.Source == Google && read.pairsWith(onGoogle) {
			direct = onGoogle
		}
		if read.Channel == Direct || !read.pairsWith(direct) {
			continue
		}
		matches, _ := r.match(state.Stay, direct, read.with(read.offersTo(audience, state.Stay)...))
		for _, m := range matches {
			if m.Undercuts {
				all = append(all, Leak{kind, read.Channel, m.Seller, m.Direct})
			}
		}
	}
	return all
}

// shownTo is the hotel's read from a source with its offers to an audience among the public ones, or nil.
func (s *StayState) shownTo(audience Audience, source Source) *Snapshot {
	public, closed := s.Snapshots.Of(Direct, source), s.Excluded.Of(Direct, source)
	if public == nil || !public.pairsWith(closed) {
		return public
	}
	offers := append(closed.offersTo(audience, s.Stay), public.Offers...)
	slices.SortFunc(offers, func(a, b Offer) int { return a.compare(&b) })
	return public.with(offers...)
}

// offersTo is the offers that only their audience keeps out of comparisons.
func (r *Snapshot) offersTo(audience Audience, stay Stay) []Offer {
	var offers []Offer
	for _, offer := range r.Offers {
		public := Reading{Channel: r.Channel, Stay: stay, Offer: offer}
		if public.Audience = Public; offer.Audience == audience && public.Exclusion() == "" {
			offers = append(offers, offer)
		}
	}
	return offers
}
