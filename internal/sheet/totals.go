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
}

// whole is all that the guest pays. It has no price if the row has none.
// taxes is what the row says of the price alone.
func (a stayAmounts) whole(taxes parity.Taxes) (paid stayPrice, err error) {
	t, p := a.table, a.prices

	if paid.price, paid.currency, err = a.in(p.Column, 0); err != nil {
		return paid, err
	}
	switch {
	case paid.price == 0 && p.Base != nil && vocab.IsBlank(a.row.Text(p.Index)):
		paid, err = a.sumOfParts(0)
		if paid.price != 0 {
			a.doubt(&paid, p.Column, "not stated")
		}
	case paid.price == 0:
	case p.Base != nil:
		err = a.checkTotal(&paid)
	default:
		err = a.addCharges(&paid, a.periodOfCharges(p.Column), func(c *layout.Column) bool { return p.adds(c, taxes) })
	}
	if err != nil || paid.price == 0 {
		return paid, err
	}
	if paid.price > money.MaxMinor {
		return paid, t.errorAt(a.row, p.Index, "%s is too large for a price", quote(a.row.Text(p.Index)))
	}

	if p.PreTax == nil {
		return paid, nil
	}
	if paid.preTax, _, err = a.in(p.PreTax, a.periodOf(p.Column)); err == nil && paid.preTax > paid.price {
		err = t.errorAt(a.row, p.PreTax.Index, "the price before tax is above the price")
	}
	return paid, err
}

// periodOfCharges is zero beside a nightly price, where a tax may be a night's or the stay's.
func (a stayAmounts) periodOfCharges(price *layout.Column) vocab.Per {
	if a.periodOf(price) == vocab.PerStay {
		return vocab.PerStay
	}
	return 0
}

// addCharges adds taxes and fees to a price. A tax that is left blank, or a fee that is not added, may or may
// not be in it.
func (a stayAmounts) addCharges(paid *stayPrice, period vocab.Per, adds func(*layout.Column) bool) error {
	for _, c := range a.prices.Charges {
		text := a.row.Text(c.Index)
		if !adds(c) {
			if a.isFee(c) {
				a.doubt(paid, c, text)
			}
			continue
		}

		amount, currency, err := a.in(c, period)
		switch {
		case err != nil:
			return err
		case amount != 0 && currency != paid.currency:
			return a.table.errorAt(a.row, c.Index, "%s is not in the price's currency, %s", quote(text), paid.currency)
		case cell.IsAmount(text) || vocab.TaxesOf(text, "") == parity.TaxesIncluded:
			paid.price += amount
		default:
			a.doubt(paid, c, cmp.Or(text, "not stated"))
		}
	}
	return nil
}

// isFee reports a charge above zero that is no tax on the price, and so is often left out of a total.
func (a stayAmounts) isFee(c *layout.Column) bool {
	amount, ok := cell.ParseAmount(a.row.Text(c.Index))
	return c.Meaning.Charge == vocab.OnlyFee && ok && !amount.IsZero()
}

// sumOfParts is the price that a total is made from, with all its charges. Amounts of which their heading says
// nothing are for the period given.
func (a stayAmounts) sumOfParts(period vocab.Per) (paid stayPrice, err error) {
	base := a.prices.Base
	if paid.price, paid.currency, err = a.in(base, period); err != nil || paid.price == 0 {
		return paid, err
	}

	err = a.addCharges(&paid, cmp.Or(period, a.periodOfCharges(base)), func(*layout.Column) bool { return true })
	return paid, err
}

// checkTotal holds a total against its parts.
func (a stayAmounts) checkTotal(total *stayPrice) error {
	p := a.prices

	// A part may be a night's. Taken for the stay's, it is at least never too high.
	parts, err := a.sumOfParts(vocab.PerStay)
	if err != nil || parts.currency != total.currency {
		return err
	}

	isNearlyDouble := 10*total.price >= 19*parts.price
	if isNearlyDouble && !a.stay.stated {
		return a.table.errorAt(a.row, p.Index, "the total %s is about twice the price beside it or more, "+
			"but nothing says for how many nights it is", quote(a.row.Text(p.Index))).settledBy(OptionNights)
	}

	if total.price+total.currency.Unit() < parts.price && slices.ContainsFunc(p.Charges, a.isFee) {
		a.doubt(total, p.Column, "less than its parts")
	}
	return nil
}

func (a stayAmounts) doubt(paid *stayPrice, c *layout.Column, text string) {
	t := a.table
	t.noteOnce("Some prices may lack a tax or fee: see %s in row %d. An undercut that rests on that is only seen once.",
		quote(c.Heading), a.row.Number)
	paid.doubt += parity.NewUnreadCells([]string{unreadHeading(c)}, []string{text})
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
	if c.Meaning.PerGuest || t.title.PerGuest && c.Role != vocab.Total && c.Role != vocab.TaxAmount {
		amount *= money.Minor(a.guests)
	}
	if a.stay.nights == 1 {
		return amount, currency, nil
	}

	if cell.IsNightly(text) {
		return amount * money.Minor(a.stay.nights), currency, nil
	}
	switch cmp.Or(c.Meaning.Per, period, a.periodOf(c)) {
	case vocab.PerNight:
		return amount * money.Minor(a.stay.nights), currency, nil
	case vocab.PerStay:
		return amount, currency, nil
	}
	return 0, "", t.errorAt(a.row, c.Index, "the price %s is ambiguous: the stay is %s, and nothing says whether it "+
		"is the total or the price per night", quote(text), prose.Count(a.stay.nights, "night")).
		settledBy(OptionPricePer, string(PerNight), string(PerStay))
}
