// Package layout finds out how a sheet is laid out: which row is its header, what each column holds, and what
// its titles say. It reads no prices, and knows nothing of readings.
//
// Each of the first rows is tried as the header (header.go). Its headings are read (headings.go) and held
// against a sample of the cells below (sample.go, roles.go). Then the table gets a shape (down.go, across.go,
// pricelist.go), and each column of prices gets the totals and taxes that belong to it (prices.go).
// Titles are read in title.go, and sheets with bare day numbers get whole dates in days.go.
package layout

import (
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Shape is how a table is laid out.
type Shape string

// The shapes.
const (
	OfferPerRow Shape = "offer_per_row"
	DatesDown   Shape = "dates_down"
	DatesAcross Shape = "dates_across"
)

// Layout is a header and what it makes of the columns.
type Layout struct {
	Header  grid.Row
	Shape   Shape
	Columns []*Column
	Prices  []*PriceColumn
	Missing vocab.Role // the column that it lacks to be a table of prices

	Exported  bool // it is our own export, where every cell means just what it says
	PriceList bool // it names no channel, since all its prices are the hotel's own
	// RoomTitles reports a price list with a row for each room's name, and its rate plans below.
	RoomTitles bool

	// DayTicks is a column for each day of the week, in which a season ticks those that it is for.
	DayTicks []*Column

	understood int  // how many headings were
	familiar   bool // it is plain where its channels are
}

// Column is what a heading says about the cells under it.
type Column struct {
	Index   int
	Heading string
	Role    vocab.Role // empty while it is undecided
	Chosen  bool       // the user gave the role

	Name    vocab.Name // the heading, read as a channel
	Owned   bool       // it is only about that channel's prices, as "Expedia room" is
	Meaning vocab.Meaning
	Terms   vocab.Terms
	Sign    cell.Sign
	Group   string // the heading above its channel, unless that is just "OTAs" or the like
	When    string // the night or season that it is for, with dates across

	cells sampledColumn
}

// Describes reports whether the column says something about a column of prices.
func (c *Column) Describes(prices *Column) bool { return !c.Owned || c.Name.IsSameChannel(prices.Name) }

// IsEmpty reports a column with nothing in the first rows under the header.
func (c *Column) IsEmpty() bool { return c.cells.isEmpty() }

// HoldsDates reports a column of dates, whatever its role.
func (c *Column) HoldsDates() bool { return c.cells.mostly(isDate) }

// HoldsCounts reports a column of whole numbers or numbers of nights, whatever its role.
func (c *Column) HoldsCounts() bool { return c.cells.all(isNightCount | isPriceWord) }

// HoldsLengths reports a column of numbers that could each be a stay's nights, whatever its role.
func (c *Column) HoldsLengths() bool {
	isOtherNumber := func(text string) bool {
		count, _ := cell.ParseCount(text)
		return cell.IsAmount(text) && (count < 1 || count > parity.MaxNights)
	}
	return c.cells.mostly(isNightCount) && !slices.ContainsFunc(c.cells.texts(), isOtherNumber)
}

// HoldsFlags reports a column of ones and zeros. Ones alone may be a count.
func (c *Column) HoldsFlags() bool {
	isNo := func(text string) bool {
		yes, _ := vocab.Answer(text)
		return !yes
	}
	return c.IsTicked() && slices.ContainsFunc(c.cells.texts(), isNo)
}

// HoldsWeekdays reports a column of names of days, whatever its role.
func (c *Column) HoldsWeekdays() bool { return c.When == "" && c.cells.mostly(isWeekday) }

// At is the index of the column that has a role for the whole row, or -1.
func (l *Layout) At(role vocab.Role) int {
	return slices.IndexFunc(l.Columns, func(c *Column) bool { return c.Role == role && !c.Owned })
}

// Has reports whether any column has one of the roles.
func (l *Layout) Has(roles ...vocab.Role) bool {
	return slices.ContainsFunc(l.Columns, func(c *Column) bool { return slices.Contains(roles, c.Role) })
}

// With is the columns that have one of the roles.
func (l *Layout) With(roles ...vocab.Role) []*Column {
	var columns []*Column
	for _, c := range l.Columns {
		if slices.Contains(roles, c.Role) {
			columns = append(columns, c)
		}
	}
	return columns
}

// Harmless is the columns that were taken to say nothing of the offers, and that could still stand for a hotel.
// Where each row is one channel's, a difference or a former price is about that row's price alone.
func (l *Layout) Harmless() []*Column {
	if l.Exported || l.PriceList {
		return nil
	}
	return slices.DeleteFunc(l.With(vocab.Ignore, vocab.Link), func(c *Column) bool {
		return c.Chosen || l.Shape != DatesDown && c.Role != vocab.Link && !vocab.IsRanking(c.Heading)
	})
}

// ShowsSellers tells the sheet that a report is about from an overview of the hotel or its competitors.
func (l *Layout) ShowsSellers() bool {
	if !l.isSure() {
		return false
	}
	return l.Shape != DatesDown || slices.ContainsFunc(l.Prices, func(p *PriceColumn) bool {
		return p.Name.Kind != vocab.OwnChannel && (p.Name.IsChannel() || p.Chosen)
	})
}

// HasTwoRows reports a header in which the row above adds to the headings of prices.
func (l *Layout) HasTwoRows() bool {
	return slices.ContainsFunc(l.Prices, func(p *PriceColumn) bool { return p.Heading != l.Header.Text(p.Index) })
}

// Signs is the currencies that the headings name, such as the corner cell's "Rates in EUR".
func (l *Layout) Signs() []cell.Sign {
	var signs []cell.Sign
	for _, c := range l.Columns {
		signs = cell.AddSigns(signs, c.Sign)
	}
	return signs
}

func (l *Layout) isSure() bool { return l.Missing == "" && l.familiar }
