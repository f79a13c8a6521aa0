package sheet

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// readFirstTitle reads down to the header. The sheet's name counts as part of the title.
func (t *table) readFirstTitle(l *layout.Layout) {
	var above []grid.Row
	for row, more := t.rows.Next(); more && row.Number != l.Header.Number; row, more = t.rows.Next() {
		if !l.HasTwoRows() || !l.PriceList || row.Number != l.Header.Number-1 {
			above = append(above, row.Clone())
		}
	}
	t.title = t.finder.ReadTitle(above)
	t.addCaveats(above, l)

	if t.finder.KnownHotel(t.sheet.Name) != "" {
		return
	}
	named := t.finder.ReadTitle([]grid.Row{{Cells: []grid.Cell{{Text: t.sheet.Name}}}})
	named.Terms.Room = cmp.Or(t.title.Terms.Room, named.Terms.Room)
	t.title.Terms = named.Terms.Or(t.title.Terms)
	t.title.Nights = cmp.Or(named.Nights, t.title.Nights)
}

// takeTitle lets the rows since the last prices name the hotel, the room or the terms of those from row on.
func (t *table) takeTitle(row grid.Row, newHeader bool) error {
	lines := slices.DeleteFunc(t.between, t.isNoTitle)
	t.between = nil
	if newHeader {
		t.section = &section{sheet: t.sheet.Name, row: row.Number}
		clear(t.block.offers)
	}
	if len(lines) == 0 {
		return nil
	}

	t.addCaveats(lines, t.block.Layout)
	next := t.finder.ReadTitle(lines)
	last := lines[len(lines)-1]
	if t.block.RoomTitles && isLoneCell(last) {
		next.Terms.Room = last.Text(len(last.Cells) - 1)
		next.Hotel = ""
		next.Name = ""
	}
	if t.block.PriceList && next.Name != "" && !t.block.Has(vocab.Room) && t.block.Shape == DatesAcross {
		next.Terms.Room, next.Name = next.Name, ""
	}
	if newHeader && len(next.Signs) > 0 {
		t.title.Signs, t.block.signs = next.Signs, next.Signs
	}
	if next.ReadAt != nil && newHeader {
		t.title.ReadAt, t.readTimes.fallback = next.ReadAt, 0
	}

	hotel := t.hotelInTitle(next, newHeader)
	if hotel != "" {
		if err := t.changeHotel(hotel); err != nil {
			return err
		}
		t.titlesInside = t.titlesInside || !newHeader
	}
	if hotel != "" || !next.Terms.IsZero() || next.Nights != 0 {
		t.changeTerms(next)
	}
	if hotel != "" || next.Name != "" || !next.Terms.IsZero() {
		t.section = &section{sheet: t.sheet.Name, row: row.Number}
	}
	if hotel == "" && !t.block.PriceList {
		t.section.strangeTitle = cmp.Or(next.Name, t.section.strangeTitle)
	}

	clear(t.block.offers)
	return nil
}

// isNoTitle reports a row of totals, or a price list's row of restrictions that is empty but for its label.
func (t *table) isNoTitle(row grid.Row) bool {
	if slices.ContainsFunc(row.Cells, func(c grid.Cell) bool { return cell.IsAmount(c.Text) }) {
		return true
	}
	restriction, _ := vocab.CutRestriction(row.Text(len(row.Cells) - 1))
	return t.block.PriceList && restriction.Roles != nil
}

// hotelInTitle is the other hotel that a title names, or empty. A name that we cannot tell is taken for a
// hotel's where one could stand, since its prices must not pass for those of the hotel above.
func (t *table) hotelInTitle(next layout.Title, newHeader bool) string {
	isFirst := t.readings.count == 0 || len(t.readings.kinds) == t.firstKind
	couldBeHotel := newHeader || t.titlesInside

	switch {
	case next.Hotel != "" && next.Hotel == t.title.Hotel:
		return ""
	case next.Hotel != "" && (couldBeHotel || isFirst || t.title.Hotel != "" || t.finder.KnownHotel(next.Hotel) != ""):
		return next.Hotel
	case couldBeHotel && !t.block.PriceList && !t.block.Has(vocab.Hotel):
		return next.Name
	}
	return ""
}

// changeTerms keeps the room, the guests and the taxes until a title names others. Other terms end with their
// section: what follows "Member rates" under another title is not for members.
func (t *table) changeTerms(next layout.Title) {
	lasting := t.title.Terms
	lasting.Board = 0
	lasting.Cancellation = 0
	lasting.Audience = 0

	t.title.Terms = next.Terms.Or(lasting)
	t.title.Nights = cmp.Or(next.Nights, t.title.Nights)
	t.title.Per = cmp.Or(next.Per, t.title.Per)
}
