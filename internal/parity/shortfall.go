package parity

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/prose"
)

// ShortfallKind is something that a confirmed undercut has, and that another may lack.
type ShortfallKind string

// The kinds of shortfall.
const (
	NeedsSellerPage ShortfallKind = "seller_page"   // the seller's price is Google's
	NeedsOwnPrices  ShortfallKind = "own_prices"    // the hotel's price is Google's
	NeedsWitness    ShortfallKind = "witness"       // nothing shows that the price list is current
	NeedsRoomName   ShortfallKind = "room_name"     // an offer names no room
	NeedsRoomMatch  ShortfallKind = "room_match"    // an offer's room is matched with no room type
	NeedsRatePlan   ShortfallKind = "rate_plan"     // an offer's terms depend on a rate plan that is not matched
	NeedsTerms      ShortfallKind = "terms"         // only one of the offers states a term
	NeedsColumnRole ShortfallKind = "unread_column" // the offers differ in a column that was not understood
)

// Shortfall is one reason why an undercut is not confirmed.
type Shortfall struct {
	Kind     ShortfallKind
	IsDirect bool   // it concerns the hotel's offer, and not the seller's
	Text     string // a sentence for users
}

// Shortfalls says what the undercut lacks to be confirmed, in the order in which to put it right.
func (u *Undercut) Shortfalls() []Shortfall {
	if u.Trust == Confirmed {
		return nil
	}

	// Google names few rooms and terms, so those can only be judged once both sources are the right ones.
	shortfalls := u.sourceShortfalls()
	if u.Seller.Source != Google {
		terms := u.Terms()
		shortfalls = append(shortfalls, sideShortfalls(&u.Direct, true, terms)...)
		shortfalls = append(shortfalls, sideShortfalls(&u.Seller, false, terms)...)
	}

	if columns := u.Direct.Unread.Differing(u.Seller.Unread); len(columns) > 0 {
		shortfalls = append(shortfalls, Shortfall{
			Kind: NeedsColumnRole,
			Text: fmt.Sprintf("The two offers may differ under %s, which the import did not understand.",
				prose.List(columns, "and")),
		})
	}
	return shortfalls
}

func (u *Undercut) sourceShortfalls() []Shortfall {
	var shortfalls []Shortfall
	if u.Direct.Source == Google {
		shortfalls = append(shortfalls, Shortfall{
			Kind:     NeedsOwnPrices,
			IsDirect: true,
			Text:     "Your price is the one on Google, not from your booking engine or a price list.",
		})
	}
	if u.Seller.Source == Google {
		shortfalls = append(shortfalls, Shortfall{
			Kind: NeedsSellerPage,
			Text: "The seller's price is the one on Google, not from its own page.",
		})
	}
	if u.UnverifiedList {
		shortfalls = append(shortfalls, Shortfall{
			Kind:     NeedsWitness,
			IsDirect: true,
			Text: "Your price on Google was not read with the seller's, " +
				"so nothing shows that your price list is current.",
		})
	}
	return shortfalls
}

// sideShortfalls is what one of the two offers leaves unknown.
func sideShortfalls(quote *Quote, isDirect bool, terms Terms) []Shortfall {
	whose := "The seller's"
	if isDirect {
		whose = "Your"
	}

	var shortfalls []Shortfall
	add := func(kind ShortfallKind, format string, args ...any) {
		text := whose + " " + fmt.Sprintf(format, args...)
		shortfalls = append(shortfalls, Shortfall{Kind: kind, IsDirect: isDirect, Text: text})
	}

	if terms.Room == Unknown && quote.Room.Name == "" {
		if room := cmp.Or(quote.RoomLabel, quote.RoomRef); room != "" {
			add(NeedsRoomMatch, "room “%s” is not matched with a room type.", room)
		} else {
			add(NeedsRoomName, "price names no room.")
		}
	}

	var unknown []string
	if terms.Board == Unknown && quote.KnownBoard() == BoardUnknown {
		unknown = append(unknown, "board")
	}
	if terms.Cancellation == Unknown && quote.KnownCancellation() == CancellationUnknown {
		unknown = append(unknown, "cancellation terms")
	}

	switch {
	case len(unknown) == 0:
	case quote.RatePlanRef != "":
		add(NeedsRatePlan, "rate plan “%s” is not matched with one that gives its %s.",
			quote.RatePlanRef, prose.List(unknown, "and"))
	default:
		add(NeedsTerms, "price does not state its %s.", prose.List(unknown, "or"))
	}
	return shortfalls
}

// NearestToConfirmed is the undercut that shows what an open finding still lacks. A newer price on Google may have
// become the finding's evidence while the seller's page still shows an undercut, and then it is the page's.
func (r *Rules) NearestToConfirmed(state *StayState, finding *Finding) *Undercut {
	page := state.Snapshots.Of(finding.Seller, SellerPage)
	if page == nil || finding.Latest.Seller.Source == SellerPage {
		return &finding.Latest
	}

	comparison := r.compare(state, page)
	onPage := r.strongest(comparison.undercuts(nil))
	if onPage == nil || onPage.Trust == Confirmed {
		return &finding.Latest
	}
	return onPage
}

// ReachableTrust is the highest trust that prices like the stay's current ones can give a finding, once rooms and
// rate plans are matched. It is zero with no seller's prices. What users typed in is no source, and is left out.
func (s *StayState) ReachableTrust() Trust {
	ownPricesNameRooms := s.Snapshots.Of(Direct, BookingEngine).namesARoom() ||
		s.Snapshots.Of(Direct, PriceList).namesARoom() ||
		s.SummedList.namesARoom()

	var trust Trust
	for seller := range s.sellerSnapshots() {
		switch {
		case seller.Origin.Is(TypedIn):
		case seller.Source == SellerPage && seller.namesARoom() && ownPricesNameRooms:
			return Confirmed
		case seller.Source == Google && s.Snapshots.Of(Direct, Google).hasOrganicOffer():
			trust = SeenTwice
		default:
			trust = max(trust, SeenOnce)
		}
	}
	return trust
}

// namesARoom accepts nil.
func (s *Snapshot) namesARoom() bool {
	if s == nil || s.Origin.Is(TypedIn) {
		return false
	}
	return slices.ContainsFunc(s.Offers, func(offer Offer) bool { return offer.RoomLabel != "" || offer.RoomRef != "" })
}
