package layout

import (
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

const (
	// HeaderSearch is how many rows, not counting empty ones, are tried as the header.
	HeaderSearch = 100
	// sampleRows is how many rows under a header show what its columns hold.
	sampleRows = 60
)

// Find is the layout of a sheet's first table, or nil, and the sheet to read it from.
//
// Some sheets have bare day numbers for nights, with the month in a column, a title, or the name of the sheet or
// the file. Such a sheet is returned with its dates written out, so that it reads like any other.
func (f *Finder) Find(sheet *grid.Sheet, fileName string) (*Layout, *grid.Sheet) {
	asWritten := f.findHeader(sheet.Name, sheet.Rows())
	if asWritten.hasNights() {
		return asWritten, sheet
	}

	month, mentioned := cell.FindMonth(sheet.Name)
	if !mentioned {
		month, _ = cell.FindMonth(fileName)
	}
	joined := sheet.Edited(func() func(grid.Row) error { return f.newDateJoiner(month).join })

	rows := joined.Rows()
	l := f.findHeader(sheet.Name, rows)
	if _, unclear := errors.AsType[*NoMonthError](rows.Err()); unclear || l.hasNights() {
		return l, joined
	}
	return asWritten, sheet
}

func (l *Layout) hasNights() bool {
	return l != nil && slices.ContainsFunc(l.Columns, func(c *Column) bool {
		return c.When != "" || c.Role == vocab.Date && vocab.PartOfDate(c.Heading) != vocab.MonthPart
	})
}

// findHeader takes the row above the first prices that explains the most columns. It is nil if none does.
func (f *Finder) findHeader(sheetName string, rows *grid.Rows) *Layout {
	sample := f.sample(rows.Peek(HeaderSearch + sampleRows))

	var best *Layout
	var above sampledRow
	for i, row := range sample[:min(len(sample), HeaderSearch)] {
		if best != nil && best.isSure() && best.holdsOffer(row) {
			break
		}

		below := sample[i+1 : min(len(sample), i+1+sampleRows)]
		if l := f.tryHeader(sheetName, above, row, below); l != nil && (best == nil || l.score() >= best.score()) {
			best = l
		}
		above = row
	}
	return best
}

// NextHeader tries a row between prices as the header of another table. It is nil for any other row.
func (f *Finder) NextHeader(sheetName string, above, row grid.Row, following *grid.Rows) *Layout {
	if !f.looksLikeHeader(row) {
		return nil
	}

	sample := f.sample(append([]grid.Row{above, row}, following.Peek(sampleRows/4)...))
	l := f.tryHeader(sheetName, sample[0], sample[1], sample[2:])
	if l == nil || l.Missing != "" {
		return nil
	}
	return l
}

// looksLikeHeader is a quick test that spares notes and totals the full one.
func (f *Finder) looksLikeHeader(row grid.Row) bool {
	const enough = 20 // columns

	headings := 0
	for i := range min(len(row.Cells), enough) {
		text := row.Text(i)
		role := vocab.Heading(text)
		if role == vocab.Date && len(row.Cells) > 2 {
			return true
		}
		if role != "" || f.kindOf(text)&(isChannel|isDate|isSerial|isSeason) != 0 {
			headings++
		}
	}
	return headings >= 2
}

// holdsOffer tells a row of data from one more row of headings.
func (l *Layout) holdsOffer(row sampledRow) bool {
	labelled := row.is(l.At(vocab.Date), isDate|isSerial|isSeason)
	if l.Shape == DatesAcross {
		labelled = l.PriceList || row.is(l.At(vocab.Channel), isChannel)
	}

	priced := func(p *PriceColumn) bool { return row.is(p.Index, isNumber|isPriceWord) }
	return labelled && slices.ContainsFunc(l.Prices, priced)
}

// score puts a sure table before a complete one, and then counts the headings that were understood.
func (l *Layout) score() int {
	switch {
	case l.isSure():
		return l.understood + 2*grid.MaxColumns
	case l.Missing == "":
		return l.understood + 2
	}
	return l.understood
}

// tryHeader takes a row as the header of the rows below. It is nil for a row that is nothing like one.
func (f *Finder) tryHeader(sheetName string, above, header sampledRow, below []sampledRow) *Layout {
	if l := exportLayout(header.Row); l != nil {
		return l
	}
	if above.Number != header.Number-1 {
		above = sampledRow{}
	}

	nights := f.nightsAcross(above, header)
	if len(nights) == 0 && slices.ContainsFunc(header.kinds, func(k kind) bool { return k&(isDate|isSeason) != 0 }) {
		return nil
	}

	l := &Layout{Header: header.Row}
	for i, group := range groupHeadings(above.Row, header.Row) {
		c := &Column{Index: i, Heading: header.Text(i), When: nights[i], cells: sampledColumn{rows: below, index: i}}
		f.readColumn(c, group)
		if c.Role != "" && c.Role != vocab.Ignore {
			l.understood++
		}
		l.Columns = append(l.Columns, c)
	}

	var isTable bool
	if len(nights) > 0 {
		isTable = f.shapeAcross(l, below)
	} else {
		isTable = f.shapeDown(l, f.Name(sheetName))
	}
	if !isTable {
		return nil
	}

	l.settleLeftovers()
	return l
}

// exportLayout knows our own exports by their headings, also those of releases that had fewer columns.
func exportLayout(header grid.Row) *Layout {
	const fewestColumns = 22

	if len(header.Cells) < fewestColumns {
		return nil
	}

	l := &Layout{Header: header, Shape: OfferPerRow, Exported: true, familiar: true, understood: len(header.Cells)}
	for i, heading := range header.Cells {
		at := slices.IndexFunc(export.ReadingColumns, func(c export.Column) bool { return c.Heading == heading.Text })
		if at < 0 {
			return nil
		}
		l.Columns = append(l.Columns, &Column{
			Index:   i,
			Heading: heading.Text,
			Role:    export.ReadingColumns[at].Role,
			Meaning: vocab.Meaning{Per: vocab.PerStay},
		})
	}
	if !l.Has(vocab.Price) || !l.Has(vocab.PreTax) || !l.Has(vocab.Date) || !l.Has(vocab.Channel) {
		return nil
	}

	l.Prices = []*PriceColumn{{Column: l.With(vocab.Price)[0], PreTax: l.With(vocab.PreTax)[0]}}
	return l
}
