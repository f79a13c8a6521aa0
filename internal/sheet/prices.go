package sheet

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// priceColumn is a column of prices made ready for its rows.
type priceColumn struct {
	*layout.PriceColumn
	name     *channelName // nil where the rows name the channels
	season   season       // with dates across
	minimums []*layout.Column
	links    []*layout.Column
}

func newPriceColumn(l *layout.Layout, prices *layout.PriceColumn) *priceColumn {
	p := &priceColumn{PriceColumn: prices}

	switch {
	case l.PriceList:
		p.name = &channelName{settled: true, channel: parity.Direct}
	case p.Role == vocab.Seller || p.Role == vocab.Direct || p.Owned:
		p.name = &channelName{
			Name:  p.Name,
			text:  p.Heading,
			cell:  l.Header.Address(p.Index),
			group: p.Group,
			terms: p.Terms,
		}
		if p.Chosen && p.Role != vocab.Total {
			p.name.chosen = p.Role
		}
	}

	if p.When == "" || l.Has(vocab.MinNights, vocab.Link) {
		notAbout := func(c *layout.Column) bool { return !p.isDescribedBy(c) }
		p.minimums = slices.DeleteFunc(l.With(vocab.MinNights), notAbout)
		p.links = slices.DeleteFunc(l.With(vocab.Link), notAbout)
	}
	return p
}

func (p *priceColumn) isLeftOut() bool { return p.name != nil && p.name.channel == "" }

// isDescribedBy reports whether a column is about these prices, and not about another channel's or room's.
func (p *priceColumn) isDescribedBy(c *layout.Column) bool {
	isRestriction := c.Role == vocab.MinNights || c.Role == vocab.Availability || c.Role == vocab.SoldOut
	if isRestriction && !c.Owned && c.Terms.Room != "" && c.Terms.Room != p.Terms.Room {
		return false
	}
	return c.Describes(p.Column)
}

// taxesAdded is the kind of tax that columns spell out beside the price, or zero.
func (p *priceColumn) taxesAdded() vocab.Charge {
	var added vocab.Charge
	for _, c := range p.Charges {
		switch c.Meaning.Charge {
		case vocab.AnyTax, 0: // the user may have chosen a column with any heading
			return vocab.AnyTax
		case vocab.OnlyVAT:
			added = vocab.OnlyVAT
		}
	}
	return added
}

// adds reports a tax or fee that comes on top of the price.
func (p *priceColumn) adds(charge *layout.Column, taxes parity.Taxes) bool {
	if p.IsTotal() {
		return false
	}
	return taxes != parity.TaxesIncluded || charge.Meaning.Charge == vocab.OnlyFee || charge.Chosen
}

// checkCharges asks about VAT beside a price, which is as often part of it as on top of it, and about any charge
// beside a price whose heading is not understood, which may say that it is a total.
func (t *table) checkCharges(p *priceColumn) error {
	isSaid := p.Terms.Taxes != 0 || p.Meaning.Excluded || p.Role == vocab.PreTax || t.block.Has(vocab.Taxes)
	isStrange := t.block.Shape == OfferPerRow && p.Role == vocab.Price && !p.Chosen && !p.Meaning.Allows(vocab.Price)

	for _, c := range p.Charges {
		switch {
		case !p.adds(c, p.Terms.Taxes):
		case !c.Chosen && (isStrange || c.Meaning.Charge == vocab.OnlyVAT && !c.Meaning.Excluded && !isSaid):
			return t.errorAt(t.block.Header, c.Index, "it is unclear whether %s is part of %s or comes on top of it",
				quote(c.Heading), quote(p.Heading)).
				settledBy(OptionColumns, roleChoice(c.Index, vocab.Ignore), roleChoice(c.Index, vocab.TaxAmount))
		case !c.Chosen:
			t.result.note("%s was added to %s. If it is part of that price already, set the column to ignore.",
				quote(c.Heading), quote(p.Heading))
		}
	}
	return nil
}

// stayPrice is what a cell of prices and the amounts beside it come to.
type stayPrice struct {
	price     money.Minor // for the whole stay, with what the row adds to it
	preTax    money.Minor
	currency  money.Currency
	soldOut   bool
	minNights int
	doubt     parity.UnreadCells // what leaves open whether the price is complete
}

func (paid stayPrice) isEmpty() bool { return paid.price == 0 && !paid.soldOut }

func (t *table) priceIn(row grid.Row, p *priceColumn, kind *labelledKind, stay rowStay) (stayPrice, error) {
	if kind.closed {
		paid := stayPrice{soldOut: true}
		if t.block.Exported {
			paid.currency = cell.ParseSign(row.Text(t.block.currencyColumn)).Currency()
		}
		return paid, nil
	}

	amounts := stayAmounts{table: t, row: row, prices: p, stay: stay, guests: kind.Occupancy}
	paid, err := amounts.whole(kind.statedTaxes)
	if err != nil || paid.price != 0 {
		return paid, err
	}

	remark := t.remarkIn(row.Text(p.Index))
	if remark.unknown {
		t.reportUnknownWord(row, p.Index)
	}
	// A minimum that the stay meets is not why the price is missing.
	if remark.minNights != 0 && remark.minNights <= stay.nights {
		return stayPrice{}, nil
	}
	return stayPrice{soldOut: remark.soldOut, minNights: remark.minNights}, nil
}
