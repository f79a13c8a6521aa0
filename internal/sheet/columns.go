package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// column is what a heading says about the cells under it.
type column struct {
	index   int
	heading string
	role    vocab.Role // empty while it is undecided
	chosen  bool       // the user gave the role
	holds   tally

	name  vocab.Name // the channel that the heading names; its kind is Unfamiliar if it names none
	terms vocab.Terms
	sign  cell.Sign
	dated bool // the heading is the night

	party *party // of a column of one channel's prices
}

func (c *column) namesChannel() bool {
	return c.name.Kind == vocab.OwnChannel || c.name.Kind == vocab.KnownSeller || c.name.Kind == vocab.Domain
}

// readHeading takes in a heading and, for a header of two rows, the one that spans it.
func (r *reader) readHeading(c *column, own, group string) {
	bare, signs := cell.CutSigns(own)
	bareGroup, groupSigns := cell.CutSigns(group)
	if signs = append(signs, groupSigns...); len(signs) > 0 {
		c.sign = signs[0]
	}
	c.heading, c.name, c.role = own, r.nameOf(own), vocab.Heading(bare)
	spanning := column{name: r.nameOf(group)}
	switch {
	case bare == "" && bareGroup != "":
		c.heading, c.name, c.role = group, spanning.name, vocab.Heading(bareGroup)
	case c.namesChannel() && spanning.name.Kind == vocab.Figure && vocab.Heading(bareGroup) != vocab.Price && vocab.TermsIn(group) == vocab.Terms{}:
		c.heading, c.name.Kind = group+" "+own, vocab.Figure
	case c.namesChannel():
		c.terms = vocab.TermsIn(group)
	case spanning.namesChannel() && c.role != vocab.Date:
		c.heading, c.name = group+" "+own, spanning.name
		if c.name.Rest = bare; c.role != vocab.Price && vocab.TermsIn(bare) == (vocab.Terms{}) && vocab.IsFigure(bare) {
			c.name.Kind = vocab.Figure
		}
	}
	if c.name.Rest != "" {
		if spanning.namesChannel() {
			bareGroup = ""
		}
		c.terms, c.role = vocab.TermsIn(bareGroup+" | "+c.name.Rest), vocab.Heading(c.name.Rest)
	} else if c.role == vocab.Price {
		c.terms.Taxes = vocab.TermsIn(bare).Taxes
	}
	if c.terms.Room == "" && c.role == "" && c.name.Rest == bare && c.terms == (vocab.Terms{}) {
		c.terms.Room = bare // under a channel, a heading that is nothing else is a room
	}
}

// settleRole holds a heading's meaning against what the column holds: Occupancy may count guests or be a
// percentage, and Website may list channels or be one.
func (c *column) settleRole() {
	numeric := c.holds.mostly(isNumber|isPriceWord) && c.holds.count(isNumber) > 0
	switch role := c.role; {
	case c.namesChannel() && (numeric || (role == "" || role == vocab.Price) && !c.holds.mostly(isDate) && (c.holds.holdsPrices() || c.holds.isEmpty())):
		c.role = vocab.Seller
	case role == vocab.Date || role == vocab.ReadAt:
		c.keepRoleIf(4*c.holds.count(isDate|isSerial) >= c.holds.count(isFilled)) // totals and short blocks' titles stand among the dates
	case role == vocab.Guests || role == vocab.PriceGuests:
		counts := c.holds.count(isCount)
		c.keepRoleIf(counts > 0 && (!vocab.IsFigure(c.heading) || 10*counts >= 8*c.holds.count(isFilled)))
	case role == vocab.Price && c.holds.mostly(isText) && c.holds.count(isNumber) == 0:
		c.role = vocab.RatePlan
	case role == vocab.Source && !c.holds.mostly(isSource) && !c.holds.isEmpty():
		c.role = vocab.Channel
	case role == vocab.Link && c.holds.mostly(isChannel):
		c.role = ""
	case role == vocab.Room || role == vocab.Channel || role == vocab.Availability:
		c.keepRoleIf(!numeric)
	case role == vocab.Taxes || role == vocab.Board || role == vocab.Cancellation || role == vocab.SoldOut:
		c.keepRoleIf(c.holds.count(isNumber) == 0 || c.holds.count(isCount) > 0)
	}
}

func (c *column) keepRoleIf(fits bool) {
	if !fits && !c.holds.isEmpty() {
		c.role = vocab.Ignore
	}
}

// groupHeadings spreads the cells of the row above a header over the columns that they span. A lone cell
// that names no channel is a title, and spans nothing.
func (r *reader) groupHeadings(above, header grid.Row) []string {
	groups := make([]string, max(len(header.Cells), len(above.Cells)))
	if above.Number != header.Number-1 {
		return groups
	}
	filled, spanning := 0, ""
	for i := range groups {
		if text := above.Text(i); text != "" {
			filled, spanning = filled+1, text
			groups[i] = text
		} else if header.Text(i) != "" {
			groups[i] = spanning
		}
	}
	if filled < 2 {
		clear(groups)
	}
	return groups
}

func (l *layout) describe() []Column {
	var all []Column
	for _, c := range l.columns {
		label := Label{Text: strings.Clone(c.heading), Role: cmp.Or(c.role, vocab.Ignore)}
		if c.party != nil {
			label = c.party.describe()
		}
		if c.heading != "" || !c.holds.isEmpty() {
			all = append(all, Column{Letter: grid.Letters(c.index), Label: label})
		}
	}
	return slices.Clip(all)
}
