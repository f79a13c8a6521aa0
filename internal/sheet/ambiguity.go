package sheet

import (
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// checkAmbiguity refuses a file if one offer has two prices, and nothing that we understand tells them apart.
// Mixing them could hold one hotel's, day's or package's price against another's.
func (r *reader) checkAmbiguity(hotels []*Hotel) error {
	kinds := r.readings.kinds
	hasSections := slices.ContainsFunc(kinds, func(kind *offerKind) bool { return kind.section != kinds[0].section })
	hasHarmless := slices.ContainsFunc(kinds, func(kind *offerKind) bool { return len(kind.harmless) > 0 })
	if len(r.unread) == 0 && !hasSections && !hasHarmless && r.options.DirectSource != parity.PriceList {
		return nil
	}

	for _, h := range hotels {
		if err := r.checkAmbiguityOf(h); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) checkAmbiguityOf(h *Hotel) error {
	firstOf := map[parity.Reading]int{}
	var readings []parity.Reading
	for _, batch := range h.Batches(1) {
		clear(firstOf)
		readings = batch.Readings(readings)

		for i, reading := range readings {
			if reading.SoldOut {
				continue
			}
			first, seen := firstOf[offerIn(reading)]
			if !seen {
				firstOf[offerIn(reading)] = i
				continue
			}

			a := pricedOffer{Reading: readings[first], kind: r.readings.kinds[batch.entries[first].kind]}
			b := pricedOffer{Reading: reading, kind: r.readings.kinds[batch.entries[i].kind]}
			if err := r.tellApart(a, b); err != nil {
				return err
			}
		}

		if err := r.readings.checkHarmless(batch.entries, readings); err != nil {
			return err
		}
	}
	return nil
}

// offerIn is a reading without its price, and without what cannot explain one.
func offerIn(r parity.Reading) parity.Reading {
	r.Price = 0
	r.PreTaxPrice = 0
	r.Link = ""
	r.Unread = ""
	return r
}

// pricedOffer is a reading and where it came from.
type pricedOffer struct {
	parity.Reading
	kind *offerKind
}

// tellApart takes two readings of what seems one offer. It is nil if both may stand.
func (r *reader) tellApart(a, b pricedOffer) error {
	if a.Price == b.Price {
		return nil
	}
	first, second := a.kind.section, b.kind.section

	if differing := a.Unread.Differing(b.Unread); len(differing) > 0 {
		return r.askAboutColumns(differing, a, b)
	}

	switch {
	case first.sheet != second.sheet:
		err := &Error{Message: fmt.Sprintf("the file is ambiguous: only their sheets, %s and %s, tell apart %s",
			quote(first.sheet), quote(second.sheet), twoPrices(a, b))}
		return err.settledBy(OptionSheet, first.sheet, second.sheet)
	case first != second:
		return &Error{Sheet: first.sheet, Message: fmt.Sprintf("the file is ambiguous: nothing in the blocks at rows "+
			"%d and %d tells apart %s; give each a title that names its hotel, room or terms",
			min(first.row, second.row), max(first.row, second.row), twoPrices(a, b))}
	case a.Source == parity.PriceList && r.options.DirectSource == parity.PriceList:
		return &Error{Sheet: first.sheet, Message: fmt.Sprintf(
			"the price list is ambiguous: nothing tells apart %s; seasons must not overlap", twoPrices(a, b))}
	}
	return nil
}

// askAboutColumns is nil if one of the headings is a column that was understood: its strange word has been
// reported, and tells the offers apart well enough.
func (r *reader) askAboutColumns(headings []string, a, b pricedOffer) error {
	for _, heading := range headings {
		if _, isUnread := r.unread[heading]; !isUnread {
			return nil
		}
	}

	column := r.unread[headings[0]]
	message := fmt.Sprintf("the file is ambiguous: only the column %s, which is not understood, tells apart %s",
		quote(headings[0]), twoPrices(a, b))
	if len(headings) > 1 {
		message = fmt.Sprintf("the file is ambiguous: only columns that are not understood, such as %s and %s, "+
			"tell apart %s", quote(headings[0]), quote(headings[1]), twoPrices(a, b))
	}

	err := &Error{Sheet: column.sheet, Cell: column.cell, Message: message}
	return err.settledBy(OptionColumns, roleChoices(column.index)...)
}

func twoPrices(a, b pricedOffer) string {
	room := ""
	if a.RoomLabel != "" {
		room = " for " + quote(a.RoomLabel)
	}
	return fmt.Sprintf("two prices of %s%s on %s, %s and %s", a.Channel, room, a.Date,
		a.Currency.Format(min(a.Price, b.Price)), a.Currency.Format(max(a.Price, b.Price)))
}

func roleChoices(column int) []string {
	var choices []string
	for _, role := range []vocab.Role{vocab.Hotel, vocab.RatePlan, vocab.ReadAt, vocab.Ignore} {
		choices = append(choices, roleChoice(column, role))
	}
	return choices
}
