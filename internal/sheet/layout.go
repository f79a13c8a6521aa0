package sheet

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// layout is a header and what it makes of the columns.
type layout struct {
	header  grid.Row
	shape   Shape
	columns []*column
	prices  []*column
	exact   bool // our own export: every cell means just what it says

	rowLikeness map[string]likeness // by label, of the first rows with dates across

	explained int        // how many headings were understood
	familiar  bool       // a channel is known by name, or a heading says where channels are
	missing   vocab.Role // the column that it lacks to be a table of prices
}

// at is the column that has a role for the whole row, or -1.
func (l *layout) at(role vocab.Role) int {
	return slices.IndexFunc(l.columns, func(c *column) bool { return c.role == role && c.name.Rest == "" })
}

// plan tries a row as the header of the rows below. It is nil for a row that is nothing like one.
func (r *reader) plan(sheetName string, above grid.Row, header sampled, below []sampled) *layout {
	if l := exportLayout(header.Row); l != nil {
		return l
	}
	l, groups := &layout{header: header.Row}, r.groupHeadings(above, header.Row)
	nights := headerNights(header)
	if len(nights) == 0 && slices.ContainsFunc(header.kinds, func(k kind) bool { return k&isDate != 0 }) {
		return nil
	}
	for i, group := range groups {
		c := &column{index: i, heading: header.Text(i), holds: tallyOf(below, i)}
		if _, c.dated = slices.BinarySearch(nights, i); c.dated {
			c.role = vocab.Price
		} else if !header.is(i, isNumber) {
			r.readHeading(c, header.Text(i), group)
			c.settleRole()
		}
		if role := r.chosenRole(c.heading, i); role != "" {
			c.role, c.chosen, c.dated = role, true, c.dated && role == vocab.Price
		}
		if c.role != "" && c.role != vocab.Ignore {
			l.explained++
		}
		l.columns = append(l.columns, c)
	}
	if len(nights) > 0 {
		return l.planAcross(below)
	}
	return l.planDown(r.nameOf(sheetName), below)
}

// headerNights is the columns whose heading is a date, if the row can be a header of dates.
func headerNights(header sampled) (nights []int) {
	numbers, previous := 0, ""
	for i := range header.kinds {
		text := header.Text(i)
		switch {
		case header.is(i, isChannel) && len(nights) == 0 && vocab.Heading(text) == "":
			return nil
		case header.is(i, isDate), header.is(i, isSerial) && text > previous:
			nights, previous = append(nights, i), text
		case header.is(i, isNumber):
			numbers++
		}
	}
	if numbers > 0 {
		return nil
	}
	return nights
}

func (l *layout) planAcross(below []sampled) *layout {
	l.shape = DatesAcross
	for _, c := range l.columns {
		switch {
		case c.dated:
			l.prices = append(l.prices, c)
		case !c.chosen && slices.Contains([]vocab.Role{vocab.Date, vocab.Price, vocab.Seller, vocab.Ignore}, c.role):
			c.role = "" // such a heading is about the dates or prices beside it, not the labels under it
		}
	}
	if !slices.ContainsFunc(l.prices, func(c *column) bool { return c.holds.count(isNumber|isPriceWord) > 0 }) {
		return nil
	}
	if l.findChannelColumn(); !l.familiar {
		labels := slices.IndexFunc(l.columns, func(c *column) bool { return (c.role == "" || c.role == vocab.Hotel) && c.holds.mostly(isText) })
		if labels < 0 || len(l.prices) < 2 {
			return nil
		}
		l.columns[labels].role = vocab.Channel
	}
	l.findUnheadedRooms(below)
	l.keepFirstOfEachRole()
	l.weighRows(below)
	return l
}

func (l *layout) planDown(sheetName vocab.Name, below []sampled) *layout {
	l.findDateColumn(below)
	l.shape, l.familiar = DatesDown, l.has(vocab.Seller) || l.has(vocab.Direct)
	sellerColumns := slices.ContainsFunc(l.columns, func(c *column) bool { return c.role == vocab.Seller && c.name.Kind != vocab.OwnChannel })
	if !l.familiar {
		l.findPriceColumn()
	}
	priceColumn := l.has(vocab.Price) || l.has(vocab.PriceMinor)
	if !sellerColumns && priceColumn {
		l.findChannelColumn()
	}
	if !sellerColumns && l.has(vocab.Channel) && (priceColumn || !l.familiar) {
		l.shape = OfferPerRow
		l.findCompetitorColumn()
	} else if price := l.at(vocab.Price); !l.familiar && price >= 0 && (sheetName.Kind == vocab.OwnChannel || sheetName.Kind == vocab.KnownSeller) {
		l.columns[price].role, l.columns[price].name, l.familiar = vocab.Seller, sheetName, true
	}
	l.keepFirstOfEachRole()
	l.collectPrices(below)
	switch {
	case l.explained < 2 && (!l.has(vocab.Date) || len(l.prices) < 2) && (l.explained == 0 || len(l.prices) == 0):
		return nil
	case !l.has(vocab.Date):
		l.missing = vocab.Date
	case len(l.prices) == 0 && l.shape == DatesDown && l.has(vocab.Price):
		l.missing = vocab.Channel
	case len(l.prices) == 0:
		l.missing = vocab.Price
	}
	return l
}

func (l *layout) has(role vocab.Role) bool {
	return slices.ContainsFunc(l.columns, func(c *column) bool { return c.role == role })
}

// collectPrices adds to the columns known to hold prices those that look as if they did.
func (l *layout) collectPrices(below []sampled) {
	known := slices.IndexFunc(l.columns, func(c *column) bool {
		return c.role == vocab.Direct || c.role == vocab.Seller && c.holds.count(isNumber) > 0
	})
	for _, c := range l.columns {
		if l.shape == DatesDown && known >= 0 && c.role == "" && c.name.Kind == vocab.KnownSeller && c.name.Rest == "" && c.holds.mostly(isText) {
			c.role = vocab.Seller // so that its words are reported
		}
		switch {
		case c.role == vocab.Seller && !c.chosen && l.repeatsAsFigure(c, below):
			c.role = vocab.Ignore
			continue
		case c.role == vocab.Direct || c.role == vocab.Seller:
			c.party = &party{text: c.heading, name: c.name, chosen: c.chosenRole(), cell: l.header.Address(c.index), terms: c.terms}
		case (c.role == vocab.Price || c.role == vocab.PriceMinor) && l.shape == OfferPerRow:
		case l.shape == DatesDown && c.role == "" && c.heading != "" && c.name.Kind != vocab.Figure && c.holds.holdsPrices() && c.holds.count(isNumber) > 0 && !isNumeric(c.heading):
			like := near
			if known >= 0 {
				like = columnLikeness(below, c.index, known)
			}
			if like == unlike {
				continue
			}
			c.party = &party{text: c.heading, name: c.name, cell: l.header.Address(c.index), likeness: like}
		case c.role == vocab.Channel && l.shape == DatesDown:
			c.role = vocab.Ignore
			continue
		default:
			continue
		}
		l.prices = append(l.prices, c)
	}
}

// repeatsAsFigure reports a channel's second column whose numbers are far from its prices, as differences are.
func (l *layout) repeatsAsFigure(c *column, below []sampled) bool {
	first := slices.IndexFunc(l.prices, func(p *column) bool { return p.name == c.name && p.terms == c.terms && p.sign == c.sign })
	return first >= 0 && columnLikeness(below, c.index, l.prices[first].index) == unlike
}

// showsSellers tells the sheet that a report is about from an overview of the hotel or its competitors.
func (l *layout) showsSellers() bool {
	return l != nil && l.isSure() && (l.shape != DatesDown || slices.ContainsFunc(l.prices, func(c *column) bool { return c.name.Kind != vocab.OwnChannel && (c.namesChannel() || c.chosen) }))
}

func isNumeric(text string) bool {
	_, ok := cell.ParseAmount(text)
	return ok
}

func (c *column) chosenRole() vocab.Role {
	if c.chosen {
		return c.role
	}
	return ""
}

func exportLayout(header grid.Row) *layout {
	if !slices.EqualFunc(header.Cells, export.ReadingColumns, func(c grid.Cell, want export.Column) bool { return c.Text == want.Heading }) {
		return nil
	}
	l := &layout{header: header, shape: OfferPerRow, exact: true, familiar: true, explained: len(header.Cells)}
	for i, exported := range export.ReadingColumns {
		l.columns = append(l.columns, &column{index: i, heading: exported.Heading, role: exported.Role})
	}
	l.prices = []*column{l.columns[l.at(vocab.Price)]}
	return l
}
