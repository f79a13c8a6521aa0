package vocab

import (
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
)

// The functions in this file read a cell whose column's role is known. A yes or no answers the heading.

// BoardOf is zero for a cell that is not understood.
func BoardOf(text, heading string) parity.Board {
	if yes, ok := Answer(text); ok {
		return boardAnswered(yes, TermsInHeading(heading).Board)
	}

	// Breakfast that is not included, or costs extra, is no part of the price.
	costsExtra := func(word string) bool { return negations[word] || extras[word] || IsNumber(word) && len(word) > 1 }
	board := boardIn(text)
	if board == parity.Breakfast && !IsPlainTerms(text) && slices.ContainsFunc(Words(text), costsExtra) {
		return parity.RoomOnly
	}
	if board == 0 && boardIn(heading) == parity.Breakfast && extras.find(Words(text)) {
		return parity.RoomOnly
	}
	return board
}

func boardAnswered(yes bool, asked parity.Board) parity.Board {
	switch {
	case yes && asked != 0:
		return asked
	case yes:
		return parity.Breakfast
	case asked == 0 || asked == parity.Breakfast:
		return parity.RoomOnly
	}
	return 0 // "Half board: no" leaves breakfast open
}

// CancellationOf is zero for a cell that is not understood.
func CancellationOf(text, heading string) parity.Cancellation {
	yes, ok := Answer(text)
	if !ok {
		return cancellationIn(text)
	}

	asksIfFree := cancellations.find(headingWords(heading)) != parity.NoFreeCancellation
	if yes == asksIfFree {
		return parity.FreeCancellation
	}
	return parity.NoFreeCancellation
}

// TaxesOf is zero for a cell that is not understood.
func TaxesOf(text, heading string) parity.Taxes {
	if stated := taxesIn(text); stated != 0 {
		return stated
	}

	yes, ok := Answer(text)
	if !ok {
		return 0
	}
	asksIfIncluded := taxes.find(headingWords(heading)) != parity.TaxesExcluded
	if yes == asksIfIncluded {
		return parity.TaxesIncluded
	}
	return parity.TaxesExcluded
}

// AudienceOf reads who can book an offer.
func AudienceOf(text, heading string) (audience parity.Audience, ok bool) {
	asked := audienceAskedBy(heading)
	yes, isAnswer := Answer(text)

	switch {
	case IsPublic(text), unrestricted[Key(text)], isAnswer && !yes && asked != parity.Public:
		return parity.Public, true
	case isAnswer:
		return asked, asked != parity.Public
	case asked != parity.Public && IsNumber(Key(text)): // a level of a loyalty programme
		return asked, true
	}

	audience = TermsIn(text).Audience
	return audience, audience != parity.Public
}

// audienceAskedBy also finds the first half of a word such as Mitgliederpreis.
func audienceAskedBy(heading string) parity.Audience {
	words := headingWords(heading)
	if audience := audiences.find(words); audience != parity.Public {
		return audience
	}

	for _, word := range words {
		for length := len(word) - 1; length > shortestPart; length-- {
			if audience, found := audiences[word[:length]]; found {
				return audience
			}
		}
	}
	return parity.Public
}

var sources = newDictionary(map[parity.Source]string{
	parity.BookingEngine: `booking engine`,
	parity.PriceList:     `price list`,
	parity.SellerPage:    `seller page`,
	parity.Google:        `google, google hotels`,
})

// SourceOf is zero for a cell that is not understood.
func SourceOf(text string) parity.Source { return sources[Key(text)] }
