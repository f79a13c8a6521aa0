package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// block is a layout made ready for its rows.
type block struct {
	*layout
	dateAt, channelAt, currencyAt, readAtAt, linkAt, preTaxAt, freeUntilAt, departureAt, childrenAt int

	leftOut        bool          // its numbers are not the hotel's prices
	blockSigns     []cell.Sign   // the currencies that its title names, or else its headings
	channelsHeaded bool          // the channel column's heading says that it holds channels
	nights         []chrono.Date // of each price column, with dates across
	labels         []*column     // those that describe offers
	labelTexts     []string      // of the current row
	offers         map[string]*rowOffer
	key            []byte
	lastNight      chrono.Date
	lastRead       struct {
		text string
		zone *time.Location
		at   chrono.Instant
	}
}

var labelRoles = []vocab.Role{vocab.Hotel, vocab.Channel, vocab.Guests, vocab.Room, vocab.RoomRef, vocab.RatePlan, vocab.Board, vocab.Cancellation, vocab.PriceGuests,
	vocab.Taxes, vocab.Nights, vocab.SoldOut, vocab.Availability, vocab.Source, vocab.Placement, vocab.Audience, vocab.Deal}

var missingColumns = map[vocab.Role]string{vocab.Date: "no column holds the nights' dates", vocab.Price: "no column holds prices",
	vocab.Channel: "no column names the channel; a list of competing hotels' prices cannot show parity"}

// begin starts a block.
func (t *table) begin(l *layout) error {
	t.block = block{layout: l, offers: map[string]*rowOffer{}, dateAt: l.at(vocab.Date), channelAt: l.at(vocab.Channel), currencyAt: l.at(vocab.Currency),
		readAtAt: l.at(vocab.ReadAt), linkAt: l.at(vocab.Link), preTaxAt: l.at(vocab.PreTax), freeUntilAt: l.at(vocab.FreeUntil)}
	t.departureAt = slices.IndexFunc(l.columns, func(c *column) bool { return c.role == "" && vocab.IsDeparture(c.heading) })
	t.childrenAt = slices.IndexFunc(l.columns, func(c *column) bool { return c.role == "" && vocab.IsChildren(c.heading) })
	if l.missing != "" {
		problem := t.problem(l.header.Address(0), "under the header in row %d, %s", l.header.Number, missingColumns[l.missing])
		problem.otherSubject = true
		return problem.settledBy(OptionColumns, "COLUMN="+string(l.missing))
	}
	var parties []*party
	for _, c := range l.columns {
		if slices.Contains(labelRoles, c.role) {
			t.labels = append(t.labels, c)
		}
		if c.party != nil {
			parties = append(parties, c.party)
		}
	}
	if t.blockSigns = t.title.signs; len(t.blockSigns) == 0 {
		t.blockSigns = l.signsOfHeader()
	}
	t.labelTexts = make([]string, len(t.labels))
	t.channelsHeaded = t.channelAt >= 0 && (l.shape == OfferPerRow || vocab.Heading(l.columns[t.channelAt].heading) == vocab.Channel || l.columns[t.channelAt].chosen)
	if len(parties) > 0 {
		found, err := t.settleParties(parties, t.hotel.Name)
		if sheetIsChannel := t.nameOf(t.sheet.Name).Kind == vocab.KnownSeller && len(parties) == 1; err == nil && !found && !sheetIsChannel {
			err = t.noDirect(parties)
		}
		if err != nil {
			return err
		}
		l.prices = slices.DeleteFunc(l.prices, func(c *column) bool { return c.party != nil && c.party.channel == "" })
	}
	for _, c := range l.prices {
		if c.dated {
			night, err := t.date(l.header, c.index)
			if t.nights = append(t.nights, night); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) readRow(row grid.Row) error {
	night, holdsOffers, err := t.placeRow(row)
	if err != nil || !holdsOffers || t.leftOut {
		return err
	}
	if len(t.between) > 0 {
		if err := t.takeTitle(false); err != nil {
			return err
		}
	}
	if last := len(row.Cells) - 1; t.sheet.Separator == ',' && last >= len(t.columns) && (isNumeric(row.Text(last)) || cell.ParseSign(row.Text(last)) != "") {
		return t.problem(row.Address(last), "the row has more cells than the header; a price with a comma in it needs quotation marks")
	}
	offer, err := t.offerOf(row)
	if err != nil || offer.leftOut {
		return err
	}
	if other, err := t.isOtherStay(row, night); other || err != nil {
		return err
	}
	if t.home = t.homeOf(offer.hotel); t.readAt == 0 {
		if night == 0 {
			night = slices.Min(t.nights)
		}
		t.settleReadAt(night)
	}
	e := entry{night: night}
	if e.readAt, err = t.rowReadAt(row); err != nil {
		return err
	}
	for i, c := range t.prices {
		if c.index >= len(row.Cells) && !offer.soldOut {
			break
		}
		if c.dated {
			e.night = t.nights[i]
		}
		if err := t.readPrice(row, i, offer, e); err != nil {
			return err
		}
	}
	return nil
}

// placeRow tells rows of offers from others, and finds their night unless the dates run across.
func (t *table) placeRow(row grid.Row) (night chrono.Date, holdsOffers bool, err error) {
	labelAt := t.dateAt
	if t.shape == DatesAcross {
		labelAt = t.channelAt
	} else if night, err = t.date(row, t.dateAt); night != 0 || err != nil {
		t.lastNight = night
		return night, true, err
	}
	label := row.Text(labelAt)
	priced := slices.ContainsFunc(t.prices, func(c *column) bool {
		text := row.Text(c.index)
		return isNumeric(text) || t.wordOf(text) == soldOutWord
	})
	if t.shape == DatesAcross && label != "" && label != t.header.Text(labelAt) && (priced || t.kindOf(label)&isChannel != 0) {
		return 0, true, nil
	}
	// A merged cell, or one left empty under its like, stands for the one above.
	described := slices.ContainsFunc(t.labels, func(c *column) bool { text := row.Text(c.index); return text != "" && !t.isTotal(text) })
	if label == "" && priced && described && (t.lastNight != 0 || t.shape == DatesAcross) && !t.exact {
		return t.lastNight, true, nil
	}
	isHeader, err := t.setAside(row)
	switch {
	case isHeader || err != nil || !priced:
		return 0, false, err
	case label == "" && described, strings.ContainsAny(label, "0123456789") && !vocab.IsFigure(label):
		return 0, false, t.problem(row.Address(labelAt), "%s is not a date, such as 2027-03-12", quote(label))
	case label != "" && !vocab.IsFigure(label):
		t.result.unknown(label, t.sheet.Name, row.Address(labelAt))
	}
	return 0, false, nil
}

func (t *table) isTotal(text string) bool {
	return t.nameOf(text).Kind == vocab.Figure && vocab.TermsIn(text) == vocab.Terms{}
}

// rowReadAt takes the row above's time for an empty cell.
func (t *table) rowReadAt(row grid.Row) (chrono.Instant, error) {
	if text := row.Text(t.readAtAt); text != "" && (text != t.lastRead.text || t.home.Zone != t.lastRead.zone) && t.ReadAt == 0 {
		m, ok := momentIn(text)
		if !ok {
			return 0, t.problem(row.Address(t.readAtAt), "%s is not a date and time, such as 2027-03-10 06:15", quote(text)).settledBy(OptionColumns, grid.Letters(t.readAtAt)+"="+string(vocab.Ignore))
		}
		date, err := t.dateOf(m, row, t.readAtAt)
		if err != nil {
			return 0, err
		}
		zone := t.home.Zone
		if strings.Contains(t.columns[t.readAtAt].heading, "UTC") {
			zone = time.UTC
		}
		t.lastRead.text, t.lastRead.zone, t.lastRead.at, t.understood.ReadAtFromSheet = text, t.home.Zone, m.Instant(date, zone), true
	}
	return cmp.Or(t.lastRead.at, t.readAt), nil
}

func (t *table) readPrice(row grid.Row, position int, offer *rowOffer, e entry) error {
	c := t.prices[position]
	price, currency, err := t.price(row, c, c.index)
	switch {
	case err != nil:
		return err
	case offer.soldOut || price == 0 && t.wordOf(row.Text(c.index)) == soldOutWord:
		if price, currency = 0, ""; t.exact {
			currency = cell.ParseSign(row.Text(t.currencyAt)).Currency()
		}
	case price == 0:
		if text := row.Text(c.index); t.wordOf(text) == unknownWord {
			t.result.unknown(text, t.sheet.Name, row.Address(c.index))
		}
		return nil
	}
	if t.store.count++; t.store.count > MaxReadings {
		return fault.New(fault.TooLarge, "a file may hold at most 10,000,000 prices; split it")
	}
	if currency != "" && !slices.Contains(t.understood.Currencies, currency) {
		t.understood.Currencies = append(t.understood.Currencies, currency)
	}
	e.price, e.currency = price, t.store.currency(currency)
	if e.kind, err = t.kindAt(offer, position, row); err != nil {
		return err
	}
	if t.linkAt >= 0 || t.preTaxAt >= 0 || t.freeUntilAt >= 0 {
		err = t.readDetail(row, c, &e)
	}
	offer.hotel.entries = append(offer.hotel.entries, e)
	return err
}

func (t *table) readDetail(row grid.Row, c *column, e *entry) (err error) {
	var d detail
	if link := row.Text(t.linkAt); link != "" && len(link) <= parity.MaxLink && parity.IsWebLink(link) {
		d.link = strings.Clone(t.text(row, t.linkAt))
	}
	if d.freeUntil, err = t.date(row, t.freeUntilAt); err != nil {
		return err
	}
	if d.preTax, _, err = t.price(row, c, t.preTaxAt); err == nil && e.price != 0 && d.preTax > e.price {
		err = t.problem(row.Address(t.preTaxAt), "the price before tax is above the price")
	}
	if d != (detail{}) {
		t.store.details = append(t.store.details, d)
		e.detail = uint32(len(t.store.details))
	}
	return err
}

// text is a cell as its writer meant it: an export's is exact, and anyone else's has stray spaces.
func (t *table) text(row grid.Row, column int) string {
	switch {
	case !t.exact || column >= len(row.Cells):
		return row.Text(column)
	case t.sheet.Separator != 0:
		return export.Unguard(row.Cells[column].Text)
	}
	return row.Cells[column].Text
}
