package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// caveatsIn finds, in titles or footnotes, terms that are stated for one channel alone: "Booking.com prices exclude
// tax". Each is the channel's name, with the terms as its Rest.
func caveatsIn(rows []grid.Row) []vocab.Name {
	var caveats []vocab.Name
	for _, row := range rows {
		if !isLoneCell(row) {
			continue
		}
		for _, clause := range vocab.Segments(row.Text(len(row.Cells) - 1)) {
			if name, found := vocab.ChannelIn(strings.Trim(clause, "*. ")); found && vocab.IsOnlyTerms(name.Rest) {
				caveats = append(caveats, name)
			}
		}
	}
	return caveats
}

// applyCaveats keeps a channel with terms of its own from being confirmed against the sheet's other channels.
func (t *table) applyCaveats() {
	kinds := t.readings.kinds[t.firstKind:]
	if !slices.ContainsFunc(kinds, func(kind *offerKind) bool { return kind.name != kinds[0].name }) {
		return
	}

	for _, caveat := range slices.Concat(t.caveats, caveatsIn(t.between)) {
		for _, kind := range kinds {
			if kind.name.IsSameChannel(caveat) {
				t.keepUnread(kind, "Note", caveat.Rest)
				t.noteOnce("A note says of %s alone: %s. An undercut that rests on that is only seen once, "+
					"until a column gives each price's terms.", quote(kind.name.text), quote(caveat.Rest))
			}
		}
	}
}
