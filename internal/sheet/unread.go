package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// unreadColumn is a column that was not understood, by where a user can find it.
type unreadColumn struct {
	sheet string
	cell  string // of its heading
	index int
}

func (t *table) unreadColumnOf(c *layout.Column) unreadColumn {
	return unreadColumn{sheet: t.sheet.Name, cell: t.block.Header.Address(c.Index), index: c.Index}
}

// unreadHeading is the same for "Direct promo" and "Expedia promo", so that the two are held together.
func unreadHeading(c *layout.Column) string {
	switch {
	case c.Owned && c.Name.Rest != "":
		return c.Name.Rest
	case c.Heading != "":
		return c.Heading
	}
	return "column " + grid.Letters(c.Index)
}

// unreadColumnsIn lists the columns whose cells in a row may bear on a price and were not understood.
func (t *table) unreadColumnsIn(row grid.Row, p *priceColumn) []*layout.Column {
	b := t.block
	var columns []*layout.Column
	keep := func(c *layout.Column) {
		if text := row.Text(c.Index); !isEmptyValue(text) && p.isDescribedBy(c) && !t.isAboutAnother(text, p) {
			columns = append(columns, c)
		}
	}

	for _, c := range b.unknown {
		keep(c)
	}
	for i := len(b.Columns); i < len(row.Cells); i++ {
		keep(&layout.Column{Index: i})
	}
	for _, c := range p.minimums {
		if text := row.Text(c.Index); nightCount(text) == 0 && !vocab.IsBlank(text) && !cell.IsAmount(text) {
			keep(c)
		}
	}
	return columns
}

// unreadDetail is what a price carries of the cells in its row that were not understood.
func (t *table) unreadDetail(row grid.Row, p *priceColumn, kind *labelledKind, stay rowStay) detail {
	var d detail
	var headings, cells []string
	for _, c := range t.unreadColumnsIn(row, p) {
		headings = append(headings, t.noteUnread(c))
		cells = append(cells, row.Text(c.Index))
		if !t.block.PriceList && t.mayGiveOtherStay(row, c.Index, kind, stay) {
			d.sellerUnread += t.doubtStay(row, c)
		}
	}

	if len(headings) > 0 {
		d.unread = parity.NewUnreadCells(headings, cells)
	}
	return d
}

// isEmptyValue reports a blank, or what programs write in place of one.
func isEmptyValue(text string) bool {
	return slices.Contains([]string{"", "-", "NaN", "nan", "NULL", "null", "None", "N/A", "n/a"}, text)
}

// isAboutAnother reports a remark such as "Booking without breakfast", in a row that has several channels' prices,
// that is about another channel's.
func (t *table) isAboutAnother(remark string, p *priceColumn) bool {
	if p.name == nil || !strings.Contains(remark, " ") {
		return false
	}
	named := t.finder.Name(remark)
	return named.IsFamiliar() && !named.IsSameChannel(p.Name) && vocab.IsOnlyTerms(named.Rest)
}

// noteUnread tells the user of a column when its first cell is met, and returns its heading.
func (t *table) noteUnread(c *layout.Column) string {
	heading := unreadHeading(c)
	if _, noted := t.unread[heading]; noted {
		return heading
	}

	column := t.unreadColumnOf(c)
	t.unread[heading] = column
	t.result.note("The column %s (%s) was not understood. An undercut between prices that differ in it is only "+
		"seen once, until you say what it holds or set it to ignore.",
		quote(cmp.Or(c.Heading, grid.Letters(c.Index))), Place(column.sheet, column.cell))
	return heading
}

// keepUnreadLabel takes a cell that was not understood in a column that was.
func (t *table) keepUnreadLabel(kind *offerKind, c *layout.Column, text string, row grid.Row) {
	t.reportUnknownWord(row, c.Index)
	kind.keepUnread(unreadHeading(c), text)

	_, isAnswer := vocab.Answer(text)
	if !isAnswer && (c.Role == vocab.Board || c.Role == vocab.Cancellation) {
		// The same unknown word on two channels may still mean two things. As a rate plan, it can be mapped.
		kind.RatePlanRef = cmp.Or(kind.RatePlanRef, text)
	}
}

// keepUnlessPlain takes a cell that promises a meal or free cancellation among words that were not understood.
func (t *table) keepUnlessPlain(kind *offerKind, c *layout.Column, text string, row grid.Row) {
	if !vocab.IsPlainTerms(text) {
		t.reportUnknownWord(row, c.Index)
		kind.keepUnread(unreadHeading(c), text)
	}
}

// keepUnreadSurroundings takes the words around an offer's channel, and a title inside its table, that gave it
// neither its room nor its terms.
func (t *table) keepUnreadSurroundings(kind *offerKind, hotel *Hotel) {
	keep := func(heading, text string) {
		if text == "" || vocab.Key(text) == vocab.Key(kind.RoomLabel) || t.isNameOf(hotel, text) {
			return
		}
		kind.keepUnread(heading, text)
		t.result.note("The words %s were not understood. An undercut between prices that differ in them is only "+
			"seen once, unless you set them to ignore.", quote(text))
	}

	keep("Beside the channel", t.finder.Unexplained(kind.name.Rest))
	keep("Above the channel", t.finder.Unexplained(kind.name.group))
	keep("Title", kind.section.strangeTitle)
}

func (kind *offerKind) keepUnread(heading, text string) {
	kind.Unread += parity.NewUnreadCells([]string{heading}, []string{text})
}

// markTaxesThatDiffer keeps "VAT included" from passing for the "All taxes included" of other prices.
func (r *reader) markTaxesThatDiffer() {
	includesAll := func(kind *offerKind) bool { return kind.Taxes == parity.TaxesIncluded && !kind.onlyVAT }
	if !slices.ContainsFunc(r.readings.kinds, includesAll) {
		return
	}

	for _, kind := range r.readings.kinds {
		if kind.onlyVAT {
			kind.keepUnread("Taxes", "VAT included")
		}
	}
}
