package sheet

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// labelledKind is a kind of offer as one set of labels and one column of prices give it.
type labelledKind struct {
	*offerKind
	position int    // of its column among those of prices
	index    uint32 // among the file's kinds
	closed   bool   // a label says that it is not on sale

	guestsStated bool         // by the row or the heading
	statedTaxes  parity.Taxes // of the price alone, before any column's tax is added to it
}

// kindOf joins what a row's labels say with what a column of prices and the title say.
func (t *table) kindOf(offer *rowOffer, position int, row grid.Row) (*labelledKind, error) {
	b := t.block
	p := b.prices[position]
	if p.When != "" {
		position = 0 // columns of dates all say the same
	}
	at, known := slices.BinarySearchFunc(offer.kinds, position, func(kind *labelledKind, position int) int {
		return kind.position - position
	})
	if known {
		return offer.kinds[at], nil
	}

	kind := &labelledKind{
		offerKind: &offerKind{
			name:     cmp.Or(p.name, offer.name),
			section:  t.section,
			harmless: b.harmless,
			row:      row.Number,
		},
		position: position,
	}
	var implied vocab.Terms // by labels that are about something else, as a rate plan's name is
	for i, c := range b.labels {
		text := b.labelTexts[i]
		if !p.isDescribedBy(c) {
			continue
		}
		if text == "" {
			if c.Role == vocab.Availability && c.IsTicked() {
				kind.keepUnread(unreadHeading(c), "not stated")
			}
			continue
		}

		terms, err := t.readLabel(kind, c, strings.Clone(text), row)
		if err != nil {
			return nil, err
		}
		implied = implied.Or(terms)
	}
	t.addTerms(kind, p, implied)
	t.keepUnreadSurroundings(kind.offerKind, offer.hotel)

	var err error
	if kind.index, err = t.readings.addKind(kind.offerKind); err != nil {
		return nil, err
	}
	offer.kinds = slices.Insert(offer.kinds, at, kind)
	return kind, nil
}

// addTerms fills in what the labels left open. Only the heading over the price goes before them.
func (t *table) addTerms(kind *labelledKind, p *priceColumn, implied vocab.Terms) {
	labelled := vocab.Terms{
		Room:         kind.RoomLabel,
		Guests:       kind.Occupancy,
		Board:        kind.Board,
		Cancellation: kind.Cancellation,
		Audience:     kind.Audience,
		Taxes:        kind.Taxes,
		OnlyVAT:      kind.onlyVAT,
	}
	headed := p.Terms.Or(kind.name.terms)
	headed.Room = cmp.Or(labelled.Room, headed.Room)
	terms := headed.Or(labelled).Or(implied)

	kind.guestsStated = terms.Guests != 0
	terms.Guests = cmp.Or(terms.Guests, t.guests())

	titled := t.title.Terms
	if t.block.Has(vocab.Room) {
		titled.Room = ""
	}
	kind.roomTitled = terms.Room == "" && titled.Room != "" && !t.block.PriceList
	terms = terms.Or(titled)

	kind.statedTaxes = terms.Taxes
	if charge := p.taxesAdded(); charge != 0 {
		terms.Taxes, terms.OnlyVAT = parity.TaxesIncluded, charge == vocab.OnlyVAT
	}
	if terms.OnlyVAT && terms.Taxes == parity.TaxesIncluded {
		t.noteOnce("Prices are said to include VAT, which may not be every tax. " +
			"A city tax or a fee is added only if the hotel's tax rules say that it is paid at the desk.")
	}

	kind.RoomLabel, kind.Occupancy = terms.Room, terms.Guests
	kind.Board, kind.Cancellation, kind.Audience = terms.Board, terms.Cancellation, terms.Audience
	kind.Taxes, kind.onlyVAT = terms.Taxes, terms.OnlyVAT && terms.Taxes == parity.TaxesIncluded
}

// readLabel sets what a cell states, and returns the terms that it implies besides.
func (t *table) readLabel(kind *labelledKind, c *layout.Column, text string, row grid.Row) (vocab.Terms, error) {
	if !t.block.Exported && vocab.IsBlank(text) {
		return vocab.Terms{}, nil
	}

	var implied vocab.Terms
	understood := true

	switch c.Role {
	case vocab.Guests:
		kind.Occupancy = guestCount(text)
		if kind.Occupancy < 1 || kind.Occupancy > parity.MaxGuests {
			err := t.errorAt(row, c.Index, "%s is not a number of guests from 1 to %d", quote(text), parity.MaxGuests)
			return implied, err.settledBy(OptionColumns, roleChoice(c.Index, vocab.Ignore))
		}
	case vocab.PriceGuests:
		kind.Guests = guestCount(text)
		understood = kind.Guests != 0
	case vocab.Room:
		implied = t.readRoom(kind.offerKind, text)
	case vocab.RoomRef:
		kind.RoomRef = text
	case vocab.RatePlan:
		implied = t.readRatePlan(kind.offerKind, c, text)
	case vocab.Board:
		kind.Board = vocab.BoardOf(text, c.Heading)
		implied, understood = offerTerms(text), kind.Board != 0
		if kind.Board > parity.RoomOnly || understood && strings.Contains(text, "+") {
			t.keepUnlessPlain(kind.offerKind, c, text, row)
		}
	case vocab.Cancellation:
		kind.Cancellation = vocab.CancellationOf(text, c.Heading)
		implied, understood = offerTerms(text), kind.Cancellation != 0
		if kind.Cancellation == parity.FreeCancellation {
			t.keepUnlessPlain(kind.offerKind, c, text, row)
		}
	case vocab.MixedTerms:
		implied, understood = offerTerms(text), vocab.IsOnlyTerms(text) || t.block.PriceList && vocab.IsJustPrice(text)
	case vocab.Taxes:
		kind.Taxes = vocab.TaxesOf(text, c.Heading)
		kind.onlyVAT = cmp.Or(vocab.ChargeIn(text), c.Meaning.Charge) == vocab.OnlyVAT
		understood = kind.Taxes == parity.TaxesExcluded || kind.Taxes != 0 && vocab.IsPlainTaxes(text)
	case vocab.Audience:
		implied.Audience, understood = vocab.AudienceOf(text, c.Heading)
	case vocab.SoldOut, vocab.Availability:
		var closed bool
		closed, understood = isClosed(c.Role, text)
		kind.closed = kind.closed || closed
	case vocab.Source:
		kind.Source = vocab.SourceOf(text)
		understood = kind.Source != 0
	case vocab.Placement:
		understood = kind.Placement.UnmarshalText([]byte(strings.ToLower(text))) == nil
	case vocab.OtherTerms:
		kind.keepUnread(c.Heading, text)
	case vocab.Deal:
		understood = kind.Deal.UnmarshalText([]byte(text)) == nil
	}

	if !understood {
		t.keepUnreadLabel(kind.offerKind, c, text, row)
	}
	if implied.Cancellation == parity.FreeCancellation && c.Role != vocab.Room {
		return implied, t.readDeadline(kind.offerKind, text, row, c.Index)
	}
	return implied, nil
}

// offerTerms is what a cell says of board, cancellation, audience and taxes.
func offerTerms(text string) vocab.Terms {
	terms := vocab.TermsIn(text)
	terms.Room, terms.Guests = "", 0
	return terms
}

func (t *table) readRoom(kind *offerKind, text string) vocab.Terms {
	switch {
	case t.block.Exported:
		kind.RoomLabel = text
	case t.block.PriceList:
		// Its rooms are matched to the hotel's by name, so the terms have to come off.
		kind.RoomLabel = listRoom(text)
		terms := layout.SplitListLabel(text)
		terms.Room = ""
		return terms
	default:
		kind.RoomLabel = width.Fold.String(text)
	}
	return vocab.Terms{}
}

func (t *table) readRatePlan(kind *offerKind, c *layout.Column, text string) vocab.Terms {
	if t.block.Exported {
		kind.RatePlanRef = text
		return vocab.Terms{}
	}

	kind.planLabel = text

	// Under the heading Rate, "Flexible" is a term rather than a plan's name. "Public" never is a name.
	isTerms := c.Meaning.Allows(vocab.Price) && vocab.IsOnlyTerms(text) || vocab.IsPublic(text)
	if !isTerms && (!t.block.PriceList || !vocab.IsJustPrice(text)) {
		kind.RatePlanRef = text
	}

	terms := offerTerms(text)
	if vocab.IsHedged(text) {
		terms.Board, terms.Cancellation = 0, 0 // the plan can be mapped instead
	}
	if t.block.PriceList {
		terms.Guests = vocab.TermsIn(text).Guests
	}
	return terms
}

// readDeadline takes a date or a notice from a cell such as "Free until 3 days before arrival".
func (t *table) readDeadline(kind *offerKind, text string, row grid.Row, column int) (err error) {
	if moments := cell.FindMoments(text); len(moments) == 1 && moments[0].Year != 0 {
		kind.FreeCancellationUntil, err = t.dateOf(moments[0], row, column)
		return err
	}

	if days, ok := vocab.NoticeDays(text); ok {
		kind.noticeDays, kind.hasNotice = days, true
	} else if len(cell.FindMoments(text)) > 0 {
		kind.keepUnread("Free cancellation until", text) // a date with no year
	}
	return nil
}

// guestCount reads 2, 2.0, "2 adults" or "double". It is zero for anything else.
func guestCount(text string) int {
	if count, ok := cell.ParseCount(text); ok {
		return count
	}
	return vocab.GuestCount(text)
}

// dropLoneRoomTitle keeps titles as rooms only where they tell blocks of prices apart. A report's one title
// says what was searched for, and not that every price is for that very room.
func (r *reader) dropLoneRoomTitle() {
	var titled []*offerKind
	for _, kind := range r.readings.kinds {
		if !kind.roomTitled {
			continue
		}
		if len(titled) > 0 && kind.RoomLabel != titled[0].RoomLabel {
			return
		}
		titled = append(titled, kind)
	}

	for _, kind := range titled {
		kind.RoomLabel = ""
	}
}
