// Package offer puts an offer into words, for pages, letters and the API.
package offer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Described is an offer as a person reads it.
type Described struct {
	Price     money.Minor    `json:"priceMinor" doc:"As stated."`
	Currency  money.Currency `json:"currency"`
	PriceText string         `json:"priceText" example:"€180.00"`
	Compared  money.Minor    `json:"comparedEurMinor,omitzero" doc:"In euro cents, with any tax rule applied."`
	Source    parity.Source  `json:"source"`
	Where     string         `json:"sourceText" example:"the seller's page"`
	ReadAt    chrono.Instant `json:"readAt"`
	Room      string         `json:"room,omitzero" doc:"The source's label, or else the mapped room type."`
	Terms     []string       `json:"terms" doc:"The terms that are known, in words."`
	Unstated  []string       `json:"unstatedTerms" doc:"Those of board, cancellation and taxes that nothing states."`
	Link      string         `json:"link,omitzero"`
}

var (
	places    = map[parity.Source]string{parity.BookingEngine: "the hotel's booking engine", parity.SellerPage: "the seller's page", parity.Google: "Google"}
	taxes     = map[parity.Taxes]string{parity.TaxesIncluded: "taxes included", parity.TaxesExcluded: "before taxes"}
	audiences = map[parity.Audience]string{parity.Member: "for members", parity.Mobile: "on mobile"}
	deals     = map[parity.Deal]string{parity.SellerFunded: "discount paid by the seller", parity.PartnerOffer: "partner offer"}
)

// Describe leaves out the terms that nothing states.
func Describe(q *parity.Quote) Described {
	d := Described{Price: q.Price, Currency: q.Currency, PriceText: q.Currency.Format(q.Price), Compared: q.Cents,
		Source: q.Source, Where: places[q.Source], ReadAt: q.ReadAt, Room: cmp.Or(q.RoomLabel, q.Room.Name), Link: q.Link}
	if q.Placement == parity.Ad {
		d.Where = "an ad on Google"
	}
	d.Terms = stated(append(Terms(q.KnownBoard(), q.KnownCancellation(), q.FreeCancellationUntil), taxes[q.Taxes], audiences[q.Audience], deals[q.Deal])...)
	if q.KnownBoard() == parity.BoardUnknown {
		d.Unstated = append(d.Unstated, "board")
	}
	if q.KnownCancellation() == parity.CancellationUnknown && q.FreeCancellationUntil == 0 {
		d.Unstated = append(d.Unstated, "cancellation")
	}
	if q.Taxes == parity.TaxesUnstated {
		d.Unstated = append(d.Unstated, "taxes")
	}
	return d
}

// Terms words a board and a cancellation, where they are known.
func Terms(board parity.Board, cancellation parity.Cancellation, freeUntil chrono.Date) []string {
	var cancelling string
	switch {
	case cancellation == parity.NoFreeCancellation:
		cancelling = "no free cancellation"
	case freeUntil != 0:
		cancelling = "free cancellation until " + Day(freeUntil)
	case cancellation == parity.FreeCancellation:
		cancelling = "free cancellation"
	}
	return stated(strings.ReplaceAll(board.String(), "_", " "), cancelling)
}

func stated(terms ...string) []string {
	return slices.DeleteFunc(terms, func(term string) bool { return term == "" })
}

// Day is a date within a sentence.
func Day(date chrono.Date) string { return date.Time().Format("2 January 2006") }

// String is the price with its room and terms, on one line: €180.00 (Double, breakfast).
func (d Described) String() string {
	details := d.Terms
	if room := strings.Join(strings.Fields(d.Room), " "); room != "" {
		details = append([]string{room}, details...)
	}
	if len(details) == 0 {
		return d.PriceText
	}
	return fmt.Sprintf("%s (%s)", d.PriceText, strings.Join(details, ", "))
}
