package layout

import (
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// PriceColumn is a column of prices, with the other amounts that belong to each of them.
type PriceColumn struct {
	*Column
	Base    *Column   // the price that this total is made from; may be nil
	PreTax  *Column   // may be nil
	Charges []*Column // taxes and fees
}

// IsTotal reports prices that have their Charges in them already.
func (p *PriceColumn) IsTotal() bool { return p.Base != nil || p.isTotal() }

func (c *Column) isTotal() bool {
	if c.Chosen {
		return c.Role == vocab.Total
	}
	// "Total price" is the stay's, and leaves open whether a fee beside it is in it.
	return c.Role == vocab.Total && !c.Meaning.Excluded
}

func (c *Column) isBeforeTax() bool {
	return c.Role == vocab.PreTax || c.Terms.Taxes == parity.TaxesExcluded
}

// groupPrices lists the columns of prices, each with its totals and taxes.
func (l *Layout) groupPrices() {
	for _, c := range l.With(vocab.Seller, vocab.Direct) {
		l.Prices = append(l.Prices, l.channelPrices(c))
	}
	if l.Shape == OfferPerRow || l.PriceList {
		for _, columns := range l.offersInRow() {
			l.Prices = append(l.Prices, rowPrices(columns))
		}
	}
	slices.SortFunc(l.Prices, func(a, b *PriceColumn) int { return a.Index - b.Index })

	for _, c := range l.With(vocab.TaxAmount) {
		l.attachCharge(c)
	}
	for _, p := range l.Prices {
		// Where the taxes are spelt out, totals that differ are no matter of display.
		if len(p.Charges) > 0 && !p.Chosen {
			p.PreTax = nil
		}
	}
}

// channelPrices gives a channel's only column of prices its total, if the table has one.
func (l *Layout) channelPrices(c *Column) *PriceColumn {
	prices := &PriceColumn{Column: c}
	for _, total := range l.With(vocab.Total) {
		switch {
		case !total.Owned || !total.Describes(c):
		case prices.Base == nil && len(l.pricesOf(c.Name)) == 1:
			total.Terms = total.Terms.Or(c.Terms)
			prices.Column, prices.Base = total, c
		default:
			total.Role = vocab.Unknown
		}
	}
	return prices
}

// offersInRow sorts a row's amounts by the offer that they are about: "Member price" is another than "Price".
func (l *Layout) offersInRow() [][]*Column {
	type offer struct {
		terms  vocab.Terms
		days   vocab.Weekdays
		nights int
	}
	var offers []offer
	var groups [][]*Column

	for _, c := range l.With(vocab.Price, vocab.PriceMinor, vocab.Total, vocab.PreTax) {
		if c.Owned {
			continue
		}
		o := offer{terms: c.Terms, days: c.Meaning.Days}
		if !c.isTotal() { // "Total for 2 nights" goes with the plain price beside it
			o.nights = c.Meaning.Nights
		}
		o.terms.Taxes, o.terms.OnlyVAT = 0, false

		at := slices.Index(offers, o)
		if at < 0 {
			at = len(offers)
			offers, groups = append(offers, o), append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

// rowPrices picks, of the amounts of one offer, the one that is nearest to what the guest pays.
func rowPrices(columns []*Column) *PriceColumn {
	slices.SortStableFunc(columns, func(a, b *Column) int { return b.completeness() - a.completeness() })
	prices := &PriceColumn{Column: columns[0]}
	isComplete := prices.isTotal() || prices.Terms.Taxes == parity.TaxesIncluded

	for _, c := range columns[1:] {
		switch {
		case c.Sign != "" && prices.Sign != "" && c.Sign != prices.Sign:
			c.Role = vocab.Ignore // the same price in another currency
		case c.isBeforeTax() && prices.PreTax == nil:
			c.Role, prices.PreTax = vocab.PreTax, c
		case isComplete && prices.Base == nil:
			prices.Base = c
		default:
			c.Role = ""
		}
	}

	if isComplete && prices.Base == nil {
		prices.Base = prices.PreTax
	}
	return prices
}

func (c *Column) completeness() int {
	switch {
	case c.cells.isEmpty():
		return 0
	case c.Chosen && c.Role == vocab.Total:
		return 7
	case c.Chosen && c.Role != vocab.PreTax:
		return 6
	case c.isBeforeTax() || c.Meaning.Excluded:
		return 1
	case c.isTotal():
		return 5
	case c.Terms.Taxes == parity.TaxesIncluded:
		return 4
	case c.Meaning.Vague:
		return 2
	}
	return 3
}

// attachCharge gives a tax or fee to the one column of prices that it can be about.
func (l *Layout) attachCharge(charge *Column) {
	var candidates []*PriceColumn
	for _, p := range l.Prices {
		if charge.Owned && charge.Describes(p.Column) || !charge.Owned && !p.Name.IsChannel() {
			candidates = append(candidates, p)
		}
	}

	switch {
	case charge.Meaning.Included && !charge.Chosen:
		charge.Role = vocab.Ignore // "VAT included: 21.50" is part of the price
	case len(candidates) == 1:
		candidates[0].Charges = append(candidates[0].Charges, charge)
	default:
		charge.Role = vocab.Unknown
	}
}
