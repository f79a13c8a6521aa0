package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// A cell that is not understood may say how many nights or guests a price is for. Then the price is filed under the
// wrong stay, even if the price that it is compared with has the same cell. A column that is likely to give the
// length is asked about. Any other such cell keeps its row from confirming anything.

// checkUnreadLengths asks before a row is taken for one night, if a cell that is not understood may say otherwise.
func (t *table) checkUnreadLengths(row grid.Row, arrival chrono.Date) error {
	for _, c := range t.block.maybeLengths {
		text := row.Text(c.Index)
		nights, role := max(nightCount(text), leadingCount(text)), vocab.Nights
		if m, isDate := cell.ParseMoment(text); isDate && !cell.IsAmount(text) {
			nights, role = 0, vocab.Departure
			if dates := t.possibleDates(m, arrival.Time().Year()); len(dates) > 0 {
				nights = int(slices.Min(dates) - arrival)
			}
		}

		if nights > 1 && nights <= parity.MaxNights {
			return t.errorAt(row, c.Index, "the column %s is not understood, and %s in it may give "+
				"the length of the stay", quote(unreadHeading(c)), quote(text)).
				settledBy(OptionColumns, roleChoice(c.Index, role), roleChoice(c.Index, vocab.Ignore))
		}
	}
	return nil
}

// leadingCount reads the 3 of "3 days". It is zero for a text that starts otherwise.
func leadingCount(text string) int {
	first, _, _ := strings.Cut(text, " ")
	count, _ := cell.ParseCount(first)
	return count
}

// unreadLengths is the columns that are not understood and could hold departures or numbers of nights.
func (b *block) unreadLengths() []*layout.Column {
	hasTotals := slices.ContainsFunc(b.prices, func(p *priceColumn) bool { return p.Meaning.Per == vocab.PerStay })

	return slices.DeleteFunc(slices.Clone(b.unknown), func(c *layout.Column) bool {
		couldCount := c.HoldsCounts() && (hasTotals || !c.IsNumeric()) && !vocab.IsFigure(c.Heading)
		likeLengths := c.HoldsLengths() && !saysWhatItCounts(c)
		return !c.HoldsDates() && !couldCount && !likeLengths && !vocab.MayCountNights(c.Heading)
	})
}

// saysWhatItCounts reports a heading such as Stars or Hotel code, whose numbers are neither nights nor guests.
func saysWhatItCounts(c *layout.Column) bool {
	isOtherRole := c.Meaning.Roles != nil && !c.Meaning.Allows(vocab.Nights, vocab.Guests)
	return isOtherRole || vocab.IsFigure(c.Heading)
}

// statedStay is the numbers that a text gives in words, as "2 nights" does. Either may be zero.
type statedStay struct{ nights, guests int }

// mayGiveOtherStay reports a cell that was not understood, and could give other nights or guests than the price
// beside it was taken to be for.
func (t *table) mayGiveOtherStay(row grid.Row, column int, kind *labelledKind, stay rowStay) bool {
	text := row.Text(column)
	count, isCount := cell.ParseCount(text)
	if !isCount {
		stated := t.stayStatedIn(text)
		return stated.nights != 0 && stated.nights != stay.nights ||
			stated.guests != 0 && stated.guests != kind.Occupancy
	}

	could := t.block.couldCount(column)
	otherNights := could.nights && !stay.stated && count > 1 && count <= parity.MaxNights
	guestsAssumed := !kind.guestsStated && t.statedGuests() == 0
	otherGuests := could.guests && guestsAssumed && count != kind.Occupancy && count >= 1 && count <= parity.MaxGuests
	return otherNights || otherGuests
}

func (t *table) stayStatedIn(text string) statedStay {
	stated, known := t.statedStays[text]
	if !known && strings.ContainsAny(text, "123456789") {
		stated.nights, stated.guests = vocab.StayIn(text)
		t.statedStays.put(text, stated)
	}
	return stated
}

// countable is what the bare numbers in a column that is not understood could count.
type countable struct{ nights, guests bool }

func (b *block) couldCount(column int) countable {
	could, known := b.countables[column]
	if known {
		return could
	}

	could = countable{nights: true, guests: true}
	if column < len(b.Columns) {
		c := b.Columns[column]
		could.nights = !saysWhatItCounts(c) && !c.HoldsFlags()
		could.guests = could.nights && !vocab.MayCountNights(c.Heading)
	}
	b.countables[column] = could
	return could
}

// doubtStay is what a seller's price carries beside such a cell, so that it differs from the hotel's.
func (t *table) doubtStay(row grid.Row, c *layout.Column) parity.UnreadCells {
	t.noteOnce("%s (%s) may say how many nights or guests the price is for. An undercut in a row with such "+
		"a cell is only seen once, until you say what the column holds or set it to ignore.",
		quote(row.Text(c.Index)), Place(t.sheet.Name, row.Address(c.Index)))
	return parity.NewUnreadCells([]string{unreadHeading(c)}, []string{"may be nights or guests"})
}
