package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// A caveat is terms that a title or a footnote states for one channel alone. It is that channel's name, with the
// terms as its Rest.

// maxCaveats keeps them from growing with the file. By then the sheet's undercuts are long in doubt.
const maxCaveats = 100

// addCaveats takes the rows around a table.
func (t *table) addCaveats(rows []grid.Row, l *layout.Layout) {
	for _, row := range rows {
		for _, caveat := range slices.Concat(caveatsByName(row), caveatsByColumn(row, l)) {
			if len(t.caveats) < maxCaveats && !slices.Contains(t.caveats, caveat) {
				t.caveats = append(t.caveats, caveat)
			}
		}
	}
}

// caveatsByName reads a note such as "Booking.com prices exclude tax".
func caveatsByName(row grid.Row) []vocab.Name {
	if !isLoneCell(row) {
		return nil
	}

	var caveats []vocab.Name
	for _, clause := range vocab.Segments(row.Text(len(row.Cells) - 1)) {
		if name, found := vocab.ChannelIn(strings.Trim(clause, "*. ")); found && vocab.IsOnlyTerms(name.Rest) {
			caveats = append(caveats, name)
		}
	}
	return caveats
}

// caveatsByColumn reads terms that stand in channels' columns, above the header or under the prices. A title's cells
// fall there too, so they count only if two of them disagree or one stands apart over a later column.
func caveatsByColumn(row grid.Row, l *layout.Layout) []vocab.Name {
	if l.Shape != DatesDown || l.PriceList {
		return nil
	}

	var caveats []vocab.Name
	var earlier vocab.Terms
	byColumn := false
	for i, p := range l.Prices {
		text := row.Text(p.Index)
		terms := termsAlone(text)
		if terms.Or(p.Terms) == p.Terms { // its heading says as much
			continue
		}

		standsApart := i > 0 && row.Text(p.Index-1) == ""
		byColumn = byColumn || standsApart || terms.Or(earlier) != earlier.Or(terms)
		earlier = earlier.Or(terms)

		caveat := p.Name
		caveat.Rest = text
		caveats = append(caveats, caveat)
	}

	if !byColumn {
		return nil
	}
	return caveats
}

// termsAlone is zero for a text that says more than its terms or its number of guests.
func termsAlone(text string) vocab.Terms {
	terms := vocab.TermsIn(text)
	countsGuests := terms.Guests != 0 && len(vocab.Words(text)) == 2
	if !countsGuests && !vocab.IsOnlyTerms(text) {
		return vocab.Terms{}
	}
	return terms
}

// applyCaveats keeps a channel with terms of its own from being confirmed against the sheet's other channels.
func (t *table) applyCaveats() {
	kinds := t.readings.kinds[t.firstKind:]
	if !slices.ContainsFunc(kinds, func(kind *offerKind) bool { return kind.name != kinds[0].name }) {
		return
	}

	t.addCaveats(t.between, t.block.Layout)
	for _, caveat := range t.caveats {
		for _, kind := range kinds {
			if kind.name.IsSameChannel(caveat) {
				kind.keepUnread("Note", caveat.Rest)
				t.noteOnce("A note says of %s alone: %s. An undercut that rests on that is only seen once, "+
					"until a column gives each price's terms.", quote(kind.name.text), quote(caveat.Rest))
			}
		}
	}
}
