package parity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
)

// DescribedOffer is an offer as a person reads it.
type DescribedOffer struct {
	Price     money.Minor    `json:"priceMinor" doc:"As stated, for the whole stay."`
	Currency  money.Currency `json:"currency"`
	PriceText string         `json:"priceText" example:"€180.00"`
	Sum       string         `json:"sumText,omitzero" example:"€180.00 + €7.00 City tax = €187.00" doc:"Present if charges were added."`
	Compared  money.Minor    `json:"comparedEurMinor,omitzero" doc:"In euro cents a night, with any charges added."`

	Source Source         `json:"source"`
	Where  string         `json:"sourceText" example:"the seller's page"`
	Origin string         `json:"originText,omitzero" example:"from the file rates.csv" doc:"Present if the price came from a file or was typed in."`
	ReadAt chrono.Instant `json:"readAt"`
	// Undated is for pages and letters, which must not present ReadAt as a time of reading.
	Undated bool `json:"readAtIsImportTime,omitzero" doc:"The file gave no time, so readAt is only that of its import."`

	Room     string   `json:"room,omitzero" doc:"The source's label, or else the mapped room type."`
	Terms    []string `json:"terms" doc:"The terms that are known, in words."`
	Unstated []string `json:"unstatedTerms" doc:"Those of board, cancellation and taxes that nothing states."`
	Link     string   `json:"link,omitzero"`
}

var (
	sourceWords = map[Source]string{
		BookingEngine: "the hotel's booking engine",
		PriceList:     "the hotel's price list",
		SellerPage:    "the seller's page",
		Google:        "Google",
	}
	taxWords      = map[Taxes]string{TaxesIncluded: "taxes included", TaxesExcluded: "before taxes"}
	audienceWords = map[Audience]string{Member: "for members", Mobile: "on mobile"}
	dealWords     = map[Deal]string{SellerFunded: "discount paid by the seller", PartnerOffer: "partner offer"}
)

// Describe leaves out the terms that nothing states.
func Describe(quote *Quote) DescribedOffer {
	described := DescribedOffer{
		Price:     quote.Price,
		Currency:  quote.Currency,
		PriceText: quote.StatedPrice().String(),
		Compared:  quote.NightlyEuroCents,
		Source:    quote.Source,
		Where:     sourceWords[quote.Source],
		Origin:    quote.Origin.String(),
		ReadAt:    quote.ReadAt,
		Undated:   quote.Origin != nil && quote.Origin.Undated,
		Room:      cmp.Or(quote.RoomLabel, quote.Room.Name),
		Unstated:  quote.unstatedTerms(),
		Link:      quote.Link,
	}

	if quote.Placement == Ad {
		described.Where = "an ad on Google"
	}
	if quote.Sum != nil {
		described.Sum = quote.Sum.String()
	}
	if quote.Taxes == TaxesUnstated {
		described.Unstated = append(described.Unstated, "taxes")
	}

	terms := TermWords(quote.KnownBoard(), quote.KnownCancellation(), quote.FreeCancellationUntil)
	terms = append(terms, taxWords[quote.Taxes], audienceWords[quote.Audience], dealWords[quote.Deal])
	described.Terms = withoutBlanks(terms)
	return described
}

// String is the price with its room and terms, on one line: €180.00 (Double, breakfast).
func (d DescribedOffer) String() string {
	room := strings.Join(strings.Fields(d.Room), " ")
	details := withoutBlanks(append([]string{room}, d.Terms...))
	if len(details) == 0 {
		return d.PriceText
	}
	return fmt.Sprintf("%s (%s)", d.PriceText, strings.Join(details, ", "))
}

// TermWords puts a board and a cancellation into words, where they are known.
func TermWords(board Board, cancellation Cancellation, freeUntil chrono.Date) []string {
	var cancelling string
	switch {
	case cancellation == NoFreeCancellation:
		cancelling = "no free cancellation"
	case freeUntil != 0:
		cancelling = "free cancellation until " + prose.Day(freeUntil)
	case cancellation == FreeCancellation:
		cancelling = "free cancellation"
	}
	return withoutBlanks([]string{strings.ReplaceAll(board.String(), "_", " "), cancelling})
}

func withoutBlanks(words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// unstatedTerms is those of board and cancellation that neither the source nor a rate plan gives.
func (q *Quote) unstatedTerms() []string {
	var unstated []string
	if q.KnownBoard() == BoardUnknown {
		unstated = append(unstated, "board")
	}
	if q.KnownCancellation() == CancellationUnknown && q.FreeCancellationUntil == 0 {
		unstated = append(unstated, "cancellation")
	}
	return unstated
}

// Terms is how the undercut's two offers compare.
func (u *Undercut) Terms() Terms {
	return newCatalog(Rooms{}, RatePlans{}).TermsOf(&u.Direct, &u.Seller)
}

// TermsText says what the two offers are known to share, and what neither states:
// "the same room and board; neither price states its cancellation terms". It may be empty.
func (u *Undercut) TermsText() string {
	terms := u.Terms()

	var same, unstated []string
	classify := func(name string, likeness Likeness, isStated bool) {
		switch {
		case !isStated:
			unstated = append(unstated, name)
		case likeness == Same:
			same = append(same, name)
		}
	}
	classify("room", terms.Room,
		cmp.Or(u.Direct.RoomLabel, u.Direct.Room.Name, u.Seller.RoomLabel, u.Seller.Room.Name) != "")
	classify("board", terms.Board, cmp.Or(u.Direct.KnownBoard(), u.Seller.KnownBoard()) != BoardUnknown)
	classify("cancellation terms", terms.Cancellation,
		cmp.Or(u.Direct.KnownCancellation(), u.Seller.KnownCancellation()) != CancellationUnknown)

	var clauses []string
	if len(same) > 0 {
		clauses = append(clauses, "the same "+prose.List(same, "and"))
	}
	if len(unstated) > 0 {
		clauses = append(clauses, "neither price states its "+prose.List(unstated, "or"))
	}
	return strings.Join(clauses, "; ")
}
