package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// groupHeadings spreads the cells of the row above a header over the columns that they span. A lone cell is a
// title, and spans nothing.
func groupHeadings(above, header grid.Row) []string {
	groups := make([]string, max(len(header.Cells), len(above.Cells)))

	filled, spanning := 0, ""
	for i := range groups {
		if text := above.Text(i); text != "" {
			filled++
			spanning = text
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

// readColumn gives a column the role that its heading and cells agree on, or that the user chose.
func (f *Finder) readColumn(c *Column, group string) {
	switch {
	case c.When != "":
		c.Role = vocab.Price
		c.Meaning.Days = vocab.WeekdaysOf(c.Heading)
	case !cell.IsAmount(c.Heading):
		f.readHeading(c, group)
		if c.Role == "" {
			c.Role = c.fittingRole()
		}
	}

	byLetter := f.roleByKey(strings.ToLower(grid.Letters(c.Index)))
	if role := cmp.Or(byLetter, f.ChosenRole(c.Heading)); role != "" {
		c.Role, c.Chosen = role, true
		if role != vocab.Price {
			c.When = ""
		}
	}
}

// readHeading takes in the column's heading and, in a header of two rows, the one that spans it.
func (f *Finder) readHeading(c *Column, group string) {
	own, ownSigns := cell.CutSigns(c.Heading)
	above, signsAbove := cell.CutSigns(group)
	if signs := slices.Concat(ownSigns, signsAbove); len(signs) > 0 {
		c.Sign = signs[0]
	}
	c.Name = f.Name(c.Heading)
	spanning := f.Name(group)

	switch {
	case own == "" && above != "":
		c.Heading, c.Name = group, spanning
		own, above = above, ""
	case c.Name.IsChannel() && spanning.Kind == vocab.Figure && !saysPrices(above):
		c.Heading, c.Role = group+" "+c.Heading, vocab.Ignore // the channels' differences or ranks
		return
	case c.Name.IsChannel():
		if spanning.IsChannel() {
			above = ""
		}
	case spanning.IsChannel() && vocab.Heading(own) != vocab.Date:
		c.Heading, c.Name = group+" "+c.Heading, spanning
		c.Name.Rest, above = own, ""
	case f.priceList && isListGroup(above):
		c.Heading = group + " - " + c.Heading
		own = above + " - " + own
	}

	if c.Name.IsChannel() {
		c.readChannelHeading(own, above)
		return
	}
	c.Meaning = vocab.ReadHeading(own)
	if c.Meaning.Allows(vocab.Price, vocab.Total) {
		c.Terms = vocab.TermsInHeading(own)
	}
}

func saysPrices(heading string) bool {
	return vocab.ReadHeading(heading).Allows(vocab.Price) || !vocab.TermsIn(heading).IsZero()
}

// readChannelHeading reads what stands beside and above a channel's name.
func (c *Column) readChannelHeading(own, above string) {
	rest := c.Name.Rest
	if vocab.Heading(above) == "" {
		c.Group = above
	}
	c.Terms = vocab.TermsIn(above + " | " + rest)
	if rest == "" {
		c.Meaning = vocab.ReadHeading(own) // Website may be a channel, or head a list of them
		c.Meaning.Per = cmp.Or(vocab.PeriodIn(own), vocab.PeriodIn(above))
		return
	}

	c.Owned = true
	c.Meaning = vocab.ReadHeading(rest)
	switch {
	case c.Meaning.Roles != nil, vocab.IsOnlyTerms(rest):
	case c.Terms.IsZero() && vocab.IsFigure(rest):
		c.Name.Kind = vocab.Figure
	case c.Terms.Room == "" && c.Terms.Guests == 0 && !slices.Contains(vocab.Words(rest), "hotel"):
		c.Terms.Room = rest // beside a channel, what is nothing else is a room
	}
}

// Unexplained is what is left of the words beside or above a channel's name when their terms are taken off. It
// may name a room, a package or a competitor.
func (f *Finder) Unexplained(text string) string {
	if text == "" || vocab.ReadHeading(text).Allows(vocab.Price, vocab.Total) || f.ChosenRole(text) == vocab.Ignore {
		return ""
	}

	rest := roomAmong(text)
	saysNothing := len(vocab.TellingWords(rest)) == 0 && vocab.TermsIn(rest).Room == ""
	if saysNothing || vocab.SaysWhenRead(rest) || f.Name(rest).IsChannel() {
		return ""
	}
	return rest
}
