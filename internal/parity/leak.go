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
	TaxDisplay       LeakKind = "tax_display"
	MinStayIgnored   LeakKind = "min_stay_ignored"
)

// LeakKinds lists the kinds. Their positions are stored, so a new one goes last.
var LeakKinds = []LeakKind{
	BetterRoom, BetterTerms, SellsWhenSoldOut, MemberPrice, MobilePrice, TaxDisplay, MinStayIgnored,
}

// LeakSet is some kinds of leak, a bit for each.
type LeakSet int

// Set holds only this kind, which must be one of LeakKinds.
func (k LeakKind) Set() LeakSet { return 1 << slices.Index(LeakKinds, k) }

// Leak is one seller's widest leak of one kind on a stay.
type Leak struct {
	Kind   LeakKind
	Seller Channel
	Offer  *Quote
	Direct *Quote // nil while the hotel does not sell the stay, and then Offer has only its stated price

	MinNights int // the minimum stay that the seller ignores
}

// Prices is both prices and the gap, a night. It is the zero value if the hotel has no price.
func (l *Leak) Prices() Prices {
	if l.Direct == nil {
		return Prices{}
	}
	return nightlyPrices(l.Direct, l.Offer)
}

// EuroGap is the gap a night in euro cents. It is zero if the hotel has no price, or no exchange rate is known.
func (l *Leak) EuroGap() money.Minor {
	if l.Direct == nil {
		return 0
	}
	return l.Direct.NightlyEuroCents - l.Offer.NightlyEuroCents
}

// DeltaPct is the gap as a share of the direct price, or zero if there is none.
func (l *Leak) DeltaPct() money.Percent {
	if l.Direct == nil {
		return 0
	}
	return money.Share(totalGap(l.Direct, l.Offer), l.Direct.Total.Minor)
}

// Leaks is a stay's leaks under the present settings, by seller and kind.
func (r *Rules) Leaks(state *StayState) []Leak {
	leaks := r.allLeaks(state, r.Comparisons(state))

	slices.SortStableFunc(leaks, func(a, b Leak) int {
		return cmp.Or(
			cmp.Compare(a.Seller, b.Seller),
			cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(b.Prices().Gap.Minor, a.Prices().Gap.Minor),
		)
	})
	return slices.CompactFunc(leaks, func(a, b Leak) bool { return a.Seller == b.Seller && a.Kind == b.Kind })
}

// allLeaks may hold several of one seller and kind.
func (r *Rules) allLeaks(state *StayState, comparisons []Comparison) []Leak {
	var leaks []Leak
	for i := range comparisons {
		c := &comparisons[i]
		leaks = append(leaks, r.soldOutLeaks(state, c)...)
		leaks = append(leaks, r.offerLeaks(c)...)
	}

	if len(state.Excluded) > 0 {
		leaks = append(leaks, r.audienceLeaks(state, Member, MemberPrice)...)
		leaks = append(leaks, r.audienceLeaks(state, Mobile, MobilePrice)...)
	}
	return leaks
}

// soldOutLeaks is a seller that sells a stay which the hotel does not.
func (r *Rules) soldOutLeaks(state *StayState, c *Comparison) []Leak {
	var leak Leak
	switch c.Obstacle.Kind {
	case HotelSoldOut:
		leak = Leak{Kind: SellsWhenSoldOut, Seller: c.Seller}
	case MinimumStay:
		leak = Leak{Kind: MinStayIgnored, Seller: c.Seller, MinNights: c.Obstacle.MinNights}
	default:
		return nil
	}

	if state.hotelSellsAfterAll(c) {
		return nil
	}
	page := state.Snapshots.Of(c.Seller, SellerPage)
	if page != nil && page.SoldOut() && page.At.Add(pairingWindow) >= c.seller.At {
		return nil
	}

	leak.Offer = new(r.quote(c.Seller, c.Source, &c.seller.Offers[0]))
	leak.Offer.Nights = state.Stay.Nights
	return []Leak{leak}
}

// hotelSellsAfterAll reports that another of the hotel's snapshots contradicts the sold-out one in a comparison.
func (s *StayState) hotelSellsAfterAll(c *Comparison) bool {
	for _, source := range []Source{BookingEngine, Google} {
		hotel := s.Snapshots.Of(Direct, source)
		if hotel == nil || hotel.SoldOut() {
			continue
		}

		isLater := source == c.direct.Source || hotel.At > c.direct.At.Add(pairingWindow)
		// Google lags behind the booking engine, so at the same time only the engine can contradict.
		if isLater || (source == BookingEngine && hotel.isCloseTo(c.seller)) {
			return true
		}
	}
	return false
}

// offerLeaks is a comparison's offers that are cheaper than the hotel's, but no undercut.
func (r *Rules) offerLeaks(c *Comparison) []Leak {
	var leaks []Leak
	for i := range c.Matches {
		match := &c.Matches[i]
		if match.taxDisplayOnly {
			leaks = append(leaks, Leak{Kind: TaxDisplay, Seller: c.Seller, Offer: match.Seller, Direct: match.Direct})
		}
		if match.Direct != nil {
			continue
		}

		direct, kind := cheapestBettered(r.priceDirect(c.basis, c.direct).offers, match.seller)
		if direct != nil && r.isCheaper(c.basis, match.seller, direct) {
			r.priceInEuros(c.basis, direct, match.seller)
			leaks = append(leaks, Leak{Kind: kind, Seller: c.Seller, Offer: match.Seller, Direct: &direct.Quote})
		}
	}
	return leaks
}

// cheapestBettered is the cheapest direct offer that a seller's is better than, or nil.
func cheapestBettered(directOffers []pricedOffer, seller *pricedOffer) (*pricedOffer, LeakKind) {
	for i := range directOffers {
		if kind := howBetter(seller, &directOffers[i]); kind != "" {
			return &directOffers[i], kind
		}
	}
	return nil, ""
}

// howBetter says how a seller's offer is better than a direct one, if it is and is worse in nothing.
func howBetter(seller, direct *pricedOffer) LeakKind {
	terms := termsOf(&direct.Quote, &seller.Quote, direct.room.likeness(seller.room))

	// A term that the seller leaves unstated may be worse, unless the hotel's is the least there is.
	boardMayBeWorse := direct.KnownBoard() > max(seller.KnownBoard(), RoomOnly)
	cancellationMayBeWorse := direct.KnownCancellation() == FreeCancellation && terms.Cancellation != Same
	if boardMayBeWorse || cancellationMayBeWorse {
		return ""
	}

	cancellationIsBetter := terms.Cancellation == Different && seller.KnownCancellation() == FreeCancellation
	switch {
	case terms.Room == Different && seller.Room.Rank > direct.Room.Rank:
		return BetterRoom
	case terms.Room == Same && (terms.Board == Different || cancellationIsBetter):
		return BetterTerms
	}
	return ""
}

// audienceLeaks compares sellers' prices for members, or on mobile, with all that the hotel offers that audience.
func (r *Rules) audienceLeaks(state *StayState, audience Audience, kind LeakKind) []Leak {
	google, engine := state.shownTo(audience, Google), state.shownTo(audience, BookingEngine)

	var leaks []Leak
	for i := range state.Excluded {
		seller := &state.Excluded[i]

		direct := engine
		if seller.Source == Google && seller.isCloseTo(google) {
			direct = google
		}
		if seller.Channel == Direct || !seller.isCloseTo(direct) {
			continue
		}

		c := r.compareSnapshots(state.Stay, direct, seller.withOffers(seller.offersTo(audience, state.Stay)...))
		for _, match := range c.Matches {
			if match.Undercuts {
				leaks = append(leaks, Leak{Kind: kind, Seller: c.Seller, Offer: match.Seller, Direct: match.Direct})
			}
		}
	}
	return leaks
}

// shownTo is the hotel's snapshot from a source, with its offers to an audience among the public ones. It may be nil.
func (s *StayState) shownTo(audience Audience, source Source) *Snapshot {
	public, excluded := s.Snapshots.Of(Direct, source), s.Excluded.Of(Direct, source)
	if public == nil || !public.isCloseTo(excluded) {
		return public
	}

	offers := slices.Concat(excluded.offersTo(audience, s.Stay), public.Offers)
	sortOffers(offers)
	return public.withOffers(offers...)
}

// offersTo is the excluded offers that only their audience keeps out of comparisons.
func (s *Snapshot) offersTo(audience Audience, stay Stay) []Offer {
	var offers []Offer
	for _, offer := range s.Offers {
		ifPublic := Reading{Channel: s.Channel, Stay: stay, Offer: offer}
		ifPublic.Audience = Public

		if offer.Audience == audience && ifPublic.Exclusion() == "" {
			offers = append(offers, offer)
		}
	}
	return offers
}
