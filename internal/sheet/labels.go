package sheet

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// labelRoles is those of the columns that say what is offered, and that many rows have the same.
var labelRoles = []vocab.Role{
	vocab.Hotel, vocab.Channel, vocab.Source, vocab.Placement, vocab.Guests, vocab.PriceGuests,
	vocab.Room, vocab.RoomRef, vocab.RatePlan, vocab.Board, vocab.Cancellation, vocab.MixedTerms,
	vocab.Taxes, vocab.Audience, vocab.Deal, vocab.SoldOut, vocab.Availability, vocab.OtherTerms,
}

// mergeableRoles is the labels that people write once for several rows.
var mergeableRoles = []vocab.Role{vocab.Hotel, vocab.Channel, vocab.Guests, vocab.Room}

// rowOffer is what a row's labels say. Rows with the same labels share one, so that each is worked out once.
type rowOffer struct {
	hotel       *Hotel
	name        *channelName    // nil where the columns name the channels
	restriction *restrictionRow // nil unless the row restricts a price list's other rows
	leftOut     bool
	anyClosed   bool            // a label says that something is not on sale
	kinds       []*labelledKind // in order of position
}

func (t *table) offerOf(row grid.Row) (*rowOffer, error) {
	b := t.block
	t.readLabelTexts(row)

	if offer, known := b.offers[string(b.labelsKey)]; known {
		return offer, nil
	}
	if len(b.offers) == maxOffers {
		return nil, errTooManyOffers
	}

	offer := &rowOffer{hotel: t.hotel}
	if err := t.describeOffer(offer, row); err != nil {
		return nil, err
	}
	// A restriction's room may be that of the row above, so its labels alone do not tell.
	if offer.restriction == nil {
		b.offers[string(b.labelsKey)] = offer
	}
	return offer, nil
}

// readLabelTexts lets labels that are empty at the start of a row repeat those above, as merged cells do.
func (t *table) readLabelTexts(row grid.Row) {
	b := t.block
	b.labelsKey = b.labelsKey[:0]
	hasDate := row.Text(b.dateColumn) != ""
	atStart := !b.Exported

	for i, c := range b.labels {
		text := t.text(row, c.Index)
		atStart = atStart && text == "" && (!hasDate || c.Index < b.dateColumn && (c.Role != vocab.Room || b.PriceList))

		repeats := atStart || text == "" && c.Role == vocab.Hotel && !b.Exported
		if !repeats || !slices.Contains(mergeableRoles, c.Role) {
			b.labelTexts[i] = text
		}

		b.labelsKey = append(b.labelsKey, b.labelTexts[i]...)
		b.labelsKey = append(b.labelsKey, 0xff) // never part of UTF-8
	}
}

func (t *table) describeOffer(offer *rowOffer, row grid.Row) (err error) {
	b := t.block

	channel := ""
	for i, c := range b.labels {
		text := b.labelTexts[i]
		switch {
		case text == "":
		case c.Role == vocab.Channel:
			channel = text
		case c.Role == vocab.Hotel && b.Exported:
			offer.hotel, err = t.hotelByKey(strings.Clone(text), text)
		case c.Role == vocab.Hotel:
			offer.hotel, err = t.hotelNamed(text)
		case c.Role == vocab.SoldOut || c.Role == vocab.Availability:
			closed, _ := isClosed(c.Role, text)
			offer.anyClosed = offer.anyClosed || closed
		case c.Role == vocab.Guests && vocab.MentionsChildren(text):
			t.noteOnce("Rows with children (column %s) were left out.", grid.Letters(c.Index))
			offer.leftOut = true
		}
		if err != nil {
			return err
		}
	}

	switch {
	case offer.leftOut:
		return nil
	case b.PriceList:
		t.describeListRow(offer, row)
		return nil
	case channel == "":
		return nil
	}

	if offer.name, err = t.nameInRow(offer.hotel, channel, row); err != nil {
		return err
	}
	offer.leftOut = offer.name.chosen == vocab.Ignore || offer.name.is(vocab.Figure)
	return nil
}

// describeListRow tells a price list's rooms from its restrictions and its supplements.
func (t *table) describeListRow(offer *rowOffer, row grid.Row) {
	b := t.block

	for i, c := range b.labels {
		text := b.labelTexts[i]
		if c.Role != vocab.Room && c.Role != vocab.RatePlan && c.Role != vocab.MixedTerms || text == "" {
			continue
		}

		meaning, rest := vocab.CutRestriction(text)
		chosen := t.finder.ChosenRole(text)
		switch {
		case meaning.Roles != nil && b.Shape == DatesAcross:
			offer.restriction = t.restrictionRowOf(meaning.Roles[0], c, rest, row)
			return
		case chosen == vocab.Ignore, chosen == "" && vocab.IsBesideRooms(text):
			t.result.note("The row %s was left out: it holds no room's prices.", quote(text))
			offer.leftOut = true
			return
		}
	}
}

// restrictionRowOf finds the room of a row whose label in column c is a restriction, with rest beside it.
func (t *table) restrictionRowOf(role vocab.Role, c *layout.Column, rest string, row grid.Row) *restrictionRow {
	b := t.block
	r := &restrictionRow{role: role, room: b.lastRoom, inherited: true}

	roomAt := slices.IndexFunc(b.labels, func(c *layout.Column) bool { return c.Role == vocab.Room })
	switch {
	case roomAt < 0:
		r.room, r.inherited = t.title.Terms.Room, false
	case c.Role != vocab.Room:
		r.room = listRoom(b.labelTexts[roomAt])
		r.inherited = row.Text(b.labels[roomAt].Index) == ""
	case rest != "":
		r.room, r.inherited = listRoom(rest), false
	}

	if c.Role == vocab.MixedTerms {
		r.plan = strings.Clone(row.Text(b.At(vocab.RatePlan)))
	}
	return r
}

func listRoom(label string) string { return width.Fold.String(layout.SplitListLabel(label).Room) }
