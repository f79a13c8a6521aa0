package sheet

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// rowOffer is what a row's labels say. Rows with the same labels share one, so that each is worked out once.
type rowOffer struct {
	hotel   *Hotel
	party   *party // nil where the columns name the channels
	soldOut bool
	leftOut bool
	kinds   []uint32 // for each price column, its offerKind's place in the store plus one
}

// mergeable is the labels that people write once for several rows.
var mergeable = []vocab.Role{vocab.Hotel, vocab.Channel, vocab.Guests, vocab.Room}

func (t *table) offerOf(row grid.Row) (*rowOffer, error) {
	t.key = t.key[:0]
	dated, leading := row.Text(t.dateAt) != "", !t.exact
	for i, c := range t.labels {
		text := t.text(row, c.index)
		leading = leading && text == "" && (!dated || c.index < t.dateAt && c.role != vocab.Room)
		if text != "" || !leading && (c.role != vocab.Hotel || t.exact) || !slices.Contains(mergeable, c.role) {
			t.labelTexts[i] = text
		}
		t.key = append(append(t.key, t.labelTexts[i]...), 0xff) // never part of UTF-8
	}
	if offer, known := t.offers[string(t.key)]; known {
		return offer, nil
	}
	offer := &rowOffer{hotel: t.hotel, kinds: make([]uint32, min(len(t.prices), max(1, len(t.prices)-len(t.nights))))}
	err := t.describeOffer(offer, row)
	return remember(t.offers, string(t.key), offer), err
}

func (t *table) describeOffer(offer *rowOffer, row grid.Row) (err error) {
	channel := ""
	for i, c := range t.labels {
		switch text := t.labelTexts[i]; {
		case c.role == vocab.Channel:
			channel = text
		case text == "" || c.name.Rest != "":
		case c.role == vocab.Hotel && t.exact:
			offer.hotel, err = t.store.hotel(strings.Clone(text), text)
		case c.role == vocab.Hotel:
			offer.hotel, err = t.store.hotel(strings.Join(vocab.Words(text), " "), text)
		case c.role == vocab.SoldOut || c.role == vocab.Availability:
			yes, _ := vocab.Answer(text)
			offer.soldOut = offer.soldOut || yes && c.role == vocab.SoldOut || vocab.IsSoldOut(text)
		case c.role == vocab.Nights && countIn(text) > 1:
			offer.leftOut = true
			t.noteLongerStays(c.index)
		}
	}
	if t.channelAt < 0 || offer.leftOut || err != nil {
		return err
	}
	if channel == "" {
		offer.leftOut = true
		if slices.ContainsFunc(t.prices, func(c *column) bool { return isNumeric(row.Text(c.index)) }) {
			return t.problem(row.Address(t.channelAt), "the row has a price but names no channel")
		}
		return nil
	}
	offer.party, err = t.rowParty(offer.hotel, channel, row.Address(t.channelAt))
	offer.leftOut = err == nil && (offer.party.chosen == vocab.Ignore || offer.party.is(vocab.Figure))
	return err
}

// isOtherStay reports a row whose price is for more than one night, or for children too.
func (t *table) isOtherStay(row grid.Row, night chrono.Date) (bool, error) {
	if children := row.Text(t.childrenAt); children != "" && countIn(children) > 0 {
		t.result.note("Rows with children (column %s) were left out.", grid.Letters(t.childrenAt))
		return true, nil
	}
	departure, err := t.date(row, t.departureAt)
	longer := night != 0 && departure > night+1
	if longer {
		t.noteLongerStays(t.departureAt)
	}
	return longer, err
}

func (t *table) noteLongerStays(column int) {
	t.result.note("Rows for more than one night (column %s) were left out.", grid.Letters(column))
}

func (t *table) rowParty(hotel *Hotel, text, address string) (*party, error) {
	if t.exact {
		channel, err := parity.ParseChannel(text)
		if err != nil {
			return nil, t.problem(address, "%v", err)
		}
		return &party{channel: channel}, nil
	}
	if p := t.partyOf[rowLabel{hotel, text}]; p != nil {
		return p, nil
	}
	p := &party{text: strings.Clone(text), cell: address, name: t.nameOf(text), chosen: t.chosenRole(text, -1), inRows: true, likeness: inParity}
	if like, weighed := t.rowLikeness[text]; weighed {
		p.likeness = like
	}
	p.terms = vocab.TermsIn(p.name.Rest)
	if t.rowParties[hotel] == nil {
		t.rowHotels = append(t.rowHotels, hotel)
	}
	t.partyOf[rowLabel{hotel, p.text}], t.rowParties[hotel] = p, append(t.rowParties[hotel], p)
	return p, nil
}

// kindAt joins what the row says with what a price column says.
func (t *table) kindAt(offer *rowOffer, position int, row grid.Row) (uint32, error) {
	slot := &offer.kinds[min(position, len(offer.kinds)-1)] // columns of dates all say the same
	if *slot != 0 {
		return *slot - 1, nil
	}
	prices := t.prices[position]
	kind := &offerKind{party: cmp.Or(prices.party, offer.party), row: row.Number}
	for i, c := range t.labels {
		if text := t.labelTexts[i]; text != "" && (c.name.Rest == "" || c.describes(prices)) {
			if err := t.readLabel(&kind.Reading, c, strings.Clone(text), row); err != nil {
				return 0, err
			}
		}
	}
	for _, terms := range []vocab.Terms{prices.terms, kind.party.terms} {
		kind.Occupancy, kind.Taxes = cmp.Or(terms.Guests, kind.Occupancy), cmp.Or(kind.Taxes, terms.Taxes)
		kind.RoomLabel, kind.Audience = cmp.Or(kind.RoomLabel, terms.Room), cmp.Or(kind.Audience, terms.Audience)
		kind.Board, kind.Cancellation = cmp.Or(kind.Board, terms.Board), cmp.Or(kind.Cancellation, terms.Cancellation)
	}
	if kind.Occupancy == 0 && t.has(vocab.Guests) {
		t.result.note("Rows with no number of guests, such as row %d, were taken to be for %d.", cmp.Or(t.firstWithoutGuests, row.Number), t.guests())
		t.firstWithoutGuests = cmp.Or(t.firstWithoutGuests, row.Number)
	}
	kind.Occupancy = cmp.Or(kind.Occupancy, t.guests())
	if kind.RoomLabel == "" && t.title.room != "" && !t.has(vocab.Room) {
		kind.RoomLabel, kind.sectionRoom = t.title.room, true
	}
	t.store.kinds = append(t.store.kinds, kind)
	*slot = uint32(len(t.store.kinds))
	return *slot - 1, nil
}

// describes reports that a column such as "Expedia room" belongs to a column of prices.
func (c *column) describes(prices *column) bool {
	return c.name.Kind == prices.name.Kind && (c.name.Kind == vocab.OwnChannel || c.name.Channel == prices.name.Channel)
}

func (t *table) readLabel(r *parity.Reading, c *column, text string, row grid.Row) (err error) {
	understood := true
	switch c.role {
	case vocab.Guests:
		if r.Occupancy = countIn(text); r.Occupancy < 1 || r.Occupancy > parity.MaxGuests {
			return t.problem(row.Address(c.index), "%s is not a number of guests from 1 to %d", quote(text), parity.MaxGuests).settledBy(OptionColumns, grid.Letters(c.index)+"="+string(vocab.Ignore))
		}
	case vocab.PriceGuests:
		r.Guests = countIn(text)
	case vocab.Room:
		if t.exact {
			r.RoomLabel = text
		} else if !vocab.IsBlank(text) {
			r.RoomLabel = width.Fold.String(text)
		}
	case vocab.RoomRef:
		r.RoomRef = text
	case vocab.RatePlan:
		if r.RatePlanRef = text; !t.exact {
			terms := vocab.TermsIn(text)
			r.Board, r.Cancellation, r.Audience = cmp.Or(r.Board, terms.Board), cmp.Or(r.Cancellation, terms.Cancellation), cmp.Or(r.Audience, terms.Audience)
			if vocab.IsBlank(text) || vocab.Heading(c.heading) == vocab.Price && terms != (vocab.Terms{}) {
				r.RatePlanRef = "" // under Rate, "Flexible" is a term rather than a plan's name
			}
		}
	case vocab.Board:
		r.Board = vocab.BoardOf(text)
		understood = r.Board != 0
	case vocab.Cancellation:
		r.Cancellation = vocab.CancellationOf(text, c.heading)
		understood = r.Cancellation != 0
		if moments := cell.FindMoments(text); r.Cancellation == parity.FreeCancellation && len(moments) == 1 && moments[0].Year != 0 {
			r.FreeCancellationUntil, err = t.dateOf(moments[0], row, c.index)
		}
	case vocab.Taxes:
		r.Taxes = vocab.TaxesOf(text)
		understood = r.Taxes != 0
	case vocab.Source:
		r.Source = vocab.SourceOf(text)
		understood = r.Source != 0
	case vocab.Placement:
		understood = r.Placement.UnmarshalText([]byte(strings.ToLower(text))) == nil
	case vocab.Audience:
		r.Audience = vocab.TermsIn(text).Audience
		understood = r.Audience != 0 || vocab.Key(text) == parity.Public.String()
	case vocab.Deal:
		understood = r.Deal.UnmarshalText([]byte(text)) == nil
	}
	if !understood && !vocab.IsBlank(text) {
		t.result.unknown(text, t.sheet.Name, row.Address(c.index))
		if c.role == vocab.Board || c.role == vocab.Cancellation {
			// Two terms that nobody understood must not pass for the same: as a rate plan, they stay unknown.
			r.RatePlanRef = cmp.Or(r.RatePlanRef, text)
		}
	}
	return err
}

// countIn reads 2, 2.0, "2 adults", "2 nights" or LOS2. It is zero for anything else.
func countIn(text string) int {
	if amount, ok := cell.ParseAmount(text); ok {
		if whole, exact := amount.Whole(); exact && whole < 1000 {
			return int(whole)
		}
		return 0
	}
	if words := vocab.Words(text); len(words) == 2 {
		for i, word := range words {
			if word == "n" || vocab.Heading(word) == vocab.Nights {
				return countIn(words[1-i])
			}
		}
	}
	return vocab.GuestCount(text)
}
