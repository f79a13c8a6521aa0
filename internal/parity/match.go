package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
)

// Match is a seller's offer and the direct offer that it is held against.
type Match struct {
	Seller    *Quote
	Direct    *Quote   // nil if the hotel has no offer to hold it against
	Mismatch  Mismatch // why it has none
	Terms     Terms
	Undercuts bool

	taxDisplayOnly bool         // it looks cheaper, but is the same before tax
	direct, seller *pricedOffer // Direct and Seller, with their prices before rounding
}

func newMatch(direct, seller *pricedOffer, terms Terms) Match {
	return Match{Seller: &seller.Quote, Direct: &direct.Quote, Terms: terms, direct: direct, seller: seller}
}

func noMatch(seller *pricedOffer, why Mismatch) Match {
	return Match{Seller: &seller.Quote, Mismatch: why, seller: seller}
}

// Prices is both prices a night. The match must have a direct offer.
func (m *Match) Prices() Prices { return nightlyPrices(m.Direct, m.Seller) }

// DeltaPct is the gap of an undercut as a share of the direct price. It is zero for any other match.
func (m *Match) DeltaPct() money.Percent {
	if !m.Undercuts {
		return 0
	}
	return money.Share(totalGap(m.Direct, m.Seller), m.Direct.Total.Minor)
}

// Mismatch is why a seller's offer is held against no direct one.
type Mismatch string

// The mismatches, each a phrase for users.
const (
	OtherRoom         Mismatch = "other room"
	OtherBoard        Mismatch = "other board"
	OtherCancellation Mismatch = "other cancellation terms"
)

// fewOffers is as many direct offers as are quicker to look through than to index.
const fewOffers = 32

// directOffers is one of the hotel's snapshots, priced and cheapest first.
type directOffers struct {
	offers   []pricedOffer
	obstacle Obstacle

	// What was priced, to tell whether the result can be used again. A snapshot is known by its first offer.
	firstOffer *Offer
	basis      basis

	// Positions in offers. The maps are filled only if there are more than a few.
	all             []int
	byType, byLabel map[string][]int
}

// priceDirect takes a snapshot that has offers. Its result is valid until the next call for the same source.
func (r *Rules) priceDirect(b basis, direct *Snapshot) *directOffers {
	d := &r.lastPriced[direct.Source]
	if d.firstOffer == &direct.Offers[0] && d.basis == b {
		return d
	}

	*d = directOffers{firstOffer: &direct.Offers[0], basis: b, all: d.all[:0]}
	d.offers, d.obstacle = r.price(b, direct)

	for i := range d.offers {
		d.all = append(d.all, i)
		if len(d.offers) <= fewOffers {
			continue
		}

		room := d.offers[i].room
		if room.typeName != "" {
			setInMap(&d.byType, room.typeName, append(d.byType[room.typeName], i))
		}
		if room.labelKey != "" {
			setInMap(&d.byLabel, room.labelKey, append(d.byLabel[room.labelKey], i))
		}
	}
	return d
}

// candidatesFor lists, in order, the positions of the offers that may be of a room. It may list others too:
// where the index would save little, it lists all.
func (d *directOffers) candidatesFor(room roomKey) []int {
	typed, labelled := d.byType[room.typeName], d.byLabel[room.labelKey]
	switch {
	case len(d.offers) <= fewOffers, len(typed)+len(labelled) > len(d.offers)/2:
		return d.all
	case typed == nil:
		return labelled
	}

	both := slices.Concat(typed, labelled)
	slices.Sort(both)
	return both
}

// match finds the one direct offer that a seller's offer is held against. If the hotel offers the same room,
// that is its cheapest offer with no different term and, of several at one price, one that is like for like.
func (d *directOffers) match(seller *pricedOffer) Match {
	best := noMatch(seller, "")

	for _, i := range d.candidatesFor(seller.room) {
		direct := &d.offers[i]
		if best.Direct != nil && (best.Terms.LikeForLike() || direct.Total.Minor > best.Direct.Total.Minor) {
			break
		}
		if direct.room.likeness(seller.room) != Same {
			continue
		}

		terms := termsOf(&direct.Quote, &seller.Quote, Same)
		switch {
		case !terms.Differ() && (best.Direct == nil || terms.LikeForLike()):
			best = newMatch(direct, seller, terms)
		case best.Direct == nil:
			best.Mismatch = closerMismatch(best.Mismatch, terms)
		}
	}

	hotelOffersTheRoom := best.Direct != nil || best.Mismatch != ""
	if hotelOffersTheRoom {
		return best
	}
	return d.matchUnknownRoom(seller)
}

// matchUnknownRoom takes the cheapest offer that could be the same room, even on other terms: a seller that is
// not under that one may just be selling a lesser room. Some such offer must have no different term, though.
func (d *directOffers) matchUnknownRoom(seller *pricedOffer) Match {
	var cheapest *pricedOffer
	mismatch := OtherRoom

	for i := range d.offers {
		direct := &d.offers[i]
		if direct.room.likeness(seller.room) != Unknown {
			continue
		}
		if cheapest == nil {
			cheapest = direct
		}

		terms := termsOf(&direct.Quote, &seller.Quote, Unknown)
		if terms.Differ() {
			mismatch = closerMismatch(mismatch, terms)
			continue
		}
		if direct.Total == cheapest.Total {
			return newMatch(direct, seller, terms)
		}
		return newMatch(cheapest, seller, termsOf(&cheapest.Quote, &seller.Quote, Unknown))
	}
	return noMatch(seller, mismatch)
}

// closerMismatch blames cancellation if any direct offer has the seller's board, and the board otherwise.
func closerMismatch(soFar Mismatch, terms Terms) Mismatch {
	if soFar == OtherCancellation || terms.Board != Different {
		return OtherCancellation
	}
	return OtherBoard
}
