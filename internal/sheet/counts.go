package sheet

import "github.com/stayparity/stayparity/internal/sheet/grid"

// counts is what a column of nights or guests has said beside prices. A blank in it takes the default only
// where all its numbers are the default too. Among others, it could stand for any of them.
type counts struct {
	firstBlank string // its cell
	anyUnusual bool
}

func (c *counts) add(row grid.Row, column int, stated, usual bool) {
	switch {
	case column < 0:
	case stated:
		c.anyUnusual = c.anyUnusual || !usual
	case c.firstBlank == "":
		c.firstBlank = row.Address(column)
	}
}

func (c *counts) isUnclear() bool { return c.firstBlank != "" && c.anyUnusual }

func (t *table) tallyCounts(row grid.Row, p *priceColumn, kind *labelledKind, stay rowStay) {
	b := t.block
	if p.Meaning.Nights == 0 {
		t.nightCounts.add(row, max(b.nightsColumn, b.departureColumn), stay.inRow,
			stay.nights == max(t.title.Nights, 1))
	}
	t.guestCounts.add(row, b.guestsColumn, kind.guestsStated, kind.Occupancy == t.guests())
}

func (t *table) checkBlankCounts() error {
	const unclear = "the row has a price but no number of %s, so it is unclear which stay it is for"

	switch {
	case t.nightCounts.isUnclear() && t.options.Nights == 0:
		return t.errorIn(t.nightCounts.firstBlank, unclear, "nights").settledBy(OptionNights)
	case t.guestCounts.isUnclear() && t.options.Guests == 0 && t.defaults.Guests == 0:
		return t.errorIn(t.guestCounts.firstBlank, unclear, "guests").settledBy(OptionGuests)
	case t.guestCounts.firstBlank != "":
		t.result.note("Rows with no number of guests, as in %s, were taken to be for %d.",
			Place(t.sheet.Name, t.guestCounts.firstBlank), t.guests())
	}
	return nil
}
