package sheet

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// stayAmounts reads the amounts of one offer in one row, each for the whole stay.
type stayAmounts struct {
	table  *table
	row    grid.Row
	prices *priceColumn
	stay   rowStay
	guests int

	fallback vocab.Per // for amounts of which nothing says; zero to ask
}

func (a stayAmounts) quote(taxes parity.Taxes) (q priceQuote, err error) {
	t, p := a.table, a.prices

	if q.price, q.currency, err = a.in(p.Column, 0); err != nil {
		return q, err
	}
	switch {
	case p.Base != nil:
		err = a.checkTotal(&q)
	case q.price != 0:
		err = a.addCharges(&q, p.Column, func(c *layout.Column) bool { return p.adds(c, taxes) })
	}
	if err != nil || q.price == 0 {
		return q, err
	}

	if p.PreTax != nil {
		if q.preTax, _, err = a.in(p.PreTax, a.periodOf(p.Column)); err != nil {
			return q, err
		}
		if q.preTax > q.price {
			return q, t.errorAt(a.row, p.PreTax.Index, "the price before tax is above the price")
		}
	}
	if q.price > money.MaxMinor {
		return q, t.errorAt(a.row, p.Index, "%s is too large for a price", quote(a.row.Text(p.Index)))
	}
	return q, nil
}

// addCharges adds taxes and fees to a price. One that is left blank, or in a total, may or may not be in it.
func (a stayAmounts) addCharges(q *priceQuote, price *layout.Column, adds func(*layout.Column) bool) error {
	for _, c := range a.prices.Charges {
		text := a.row.Text(c.Index)
		amount, currency, err := a.in(c, a.periodOf(price))
		switch {
		case err != nil:
			return err
		case amount != 0 && currency != q.currency:
			return a.table.errorAt(a.row, c.Index, "%s is not in the price's currency, %s", quote(text), q.currency)
		case !adds(c) && c.Meaning.Charge == vocab.OnlyFee && amount != 0:
			a.doubt(q, c, text)
		case !adds(c):
		case cell.IsAmount(text) || vocab.TaxesOf(text, "") == parity.TaxesIncluded:
			q.price += amount
		default:
			a.doubt(q, c, cmp.Or(text, "not stated"))
		}
	}
	return nil
}

// checkTotal holds a total against the price and the charges that it is made from.
func (a stayAmounts) checkTotal(q *priceQuote) error {
	t, p := a.table, a.prices
	if q.price == 0 && a.row.Text(p.Index) != "" && !vocab.IsBlank(a.row.Text(p.Index)) {
		return nil // a remark such as "Sold out"
	}

	// Beside a total for the stay, a rate is often a night's. Taken as it stands, it is at least never too high.
	var parts priceQuote
	var err error
	if parts.price, parts.currency, err = a.in(p.Base, vocab.PerStay); err != nil || parts.price == 0 {
		return err
	}
	base := parts.price
	if q.price == 0 {
		if parts.price, _, err = a.in(p.Base, 0); err != nil {
			return err
		}
	}
	lenient := a
	lenient.fallback = vocab.PerStay
	if err := lenient.addCharges(&parts, p.Base, func(*layout.Column) bool { return true }); err != nil {
		return err
	}

	switch {
	case q.price == 0:
		*q = parts
		a.doubt(q, p.Column, "not stated")
	case parts.currency != q.currency:
	case !a.stay.stated && 10*q.price >= 19*parts.price:
		return t.errorAt(a.row, p.Index, "the total %s is about twice the price beside it or more, "+
			"but nothing says for how many nights it is", quote(a.row.Text(p.Index))).settledBy(OptionNights)
	case q.price+q.currency.Unit() < parts.price && q.price != base, q.price == base && a.hasFee():
		a.doubt(q, p.Column, "less than its parts")
	}
	return nil
}

func (a stayAmounts) hasFee() bool {
	return slices.ContainsFunc(a.prices.Charges, func(c *layout.Column) bool {
		amount, ok := cell.ParseAmount(a.row.Text(c.Index))
		return c.Meaning.Charge == vocab.OnlyFee && ok && !amount.IsZero()
	})
}

func (a stayAmounts) doubt(q *priceQuote, c *layout.Column, text string) {
	t := a.table
	t.noteOnce("Some prices may lack a tax or fee: see %s in row %d. An undercut that rests on that is only seen once.",
		quote(c.Heading), a.row.Number)
	q.doubt += t.readings.unreadCells([]string{unreadHeading(c)}, []string{text})
}

// periodOf is what a column's amounts are for, or zero if nothing says.
func (a stayAmounts) periodOf(c *layout.Column) vocab.Per {
	t := a.table
	if c.Role == vocab.PriceMinor {
		return vocab.PerStay
	}
	return cmp.Or(c.Meaning.Per, pricePeriods[t.options.PricePer], t.title.Per)
}

// in is a column's amount for the whole stay, or zero. It is for the period given unless its heading says.
func (a stayAmounts) in(c *layout.Column, period vocab.Per) (money.Minor, money.Currency, error) {
	t, text := a.table, a.row.Text(c.Index)

	amount, currency, err := t.amountIn(a.row, c, a.prices.Column)
	if err != nil || amount == 0 {
		return 0, "", err
	}
	if c.Meaning.PerGuest {
		amount *= money.Minor(a.guests)
	}
	if a.stay.nights == 1 {
		return amount, currency, nil
	}

	if cell.IsNightly(text) {
		return amount * money.Minor(a.stay.nights), currency, nil
	}
	switch cmp.Or(c.Meaning.Per, period, a.periodOf(c), a.fallback) {
	case vocab.PerNight:
		return amount * money.Minor(a.stay.nights), currency, nil
	case vocab.PerStay:
		return amount, currency, nil
	}
	return 0, "", t.errorAt(a.row, c.Index, "the price %s is ambiguous: the stay is %s, and nothing says whether it "+
		"is the total or the price per night", quote(text), prose.Count(a.stay.nights, "night")).
		settledBy(OptionPricePer, string(PerNight), string(PerStay))
}
