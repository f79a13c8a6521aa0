package parity

import "slices"

// fewOffers is as many direct offers as are quicker to look through than to index.
const fewOffers = 32

// shelf is one of the hotel's reads, priced and cheapest first, for sellers' offers to meet.
type shelf struct {
	of       *Offer // the read's first offer, which tells reads apart
	basis    basis
	quotes   []priced
	obstacle Obstacle

	// Positions in quotes.
	all             []int
	byType, byLabel map[string][]int
}

func (r *Rules) shelve(b basis, direct *Snapshot) *shelf {
	s := &r.shelves[direct.Source]
	if s.of == &direct.Offers[0] && s.basis == b {
		return s
	}
	*s = shelf{of: &direct.Offers[0], basis: b, all: s.all[:0]}
	s.quotes, s.obstacle = r.price(b, direct)
	for i := range s.quotes {
		s.all = append(s.all, i)
		if room := s.quotes[i].room; len(s.quotes) > fewOffers {
			set(&s.byType, room.typeName, append(s.byType[room.typeName], i))
			set(&s.byLabel, room.labelKey, append(s.byLabel[room.labelKey], i))
		}
	}
	delete(s.byType, "")
	delete(s.byLabel, "")
	return s
}

// mayBe narrows the offers down, in order, to some that include all of the same room.
func (s *shelf) mayBe(r room) []int {
	typed, labelled := s.byType[r.typeName], s.byLabel[r.labelKey]
	switch {
	case len(s.quotes) <= fewOffers, len(typed)+len(labelled) > len(s.quotes)/2:
		return s.all
	case typed == nil:
		return labelled
	}
	both := slices.Concat(typed, labelled)
	slices.Sort(both)
	return both
}

// meet finds the one direct offer that a seller's offer is held against.
func (s *shelf) meet(offer *priced) (*priced, Terms, Mismatch) {
	var met *priced
	var metTerms Terms
	var mismatch Mismatch
	for _, i := range s.mayBe(offer.room) {
		candidate := &s.quotes[i]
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
	return meetUnknownRoom(s.quotes, offer)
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
