package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

const (
	defaultGuests = 2
	progressRows  = 10_000
	maxBetween    = 10 // rows between two blocks that may be the second one's title
)

// table is the reading of one sheet, which may hold several blocks of prices under headers of their own.
type table struct {
	*reader
	block
	conventions
	sheet      *grid.Sheet
	rows       *grid.Rows
	understood *Table

	title     title
	between   []grid.Row // since the last row of prices
	hotel     *Hotel     // where no column says
	home      *Locale    // of the current row's hotel
	readAt    chrono.Instant
	firstKind int // of the store's, the first that is this table's

	firstWithoutGuests int

	rowHotels  []*Hotel
	rowParties map[*Hotel][]*party
	partyOf    map[rowLabel]*party
}

type rowLabel struct {
	hotel *Hotel
	text  string
}

func (r *reader) readSheet(sheet *grid.Sheet) error {
	t := &table{reader: r, sheet: sheet, rows: sheet.Rows(), firstKind: len(r.store.kinds), rowParties: map[*Hotel][]*party{}, partyOf: map[rowLabel]*party{},
		conventions: conventions{order: r.DateOrder, mark: decimalMarks[r.DecimalMark], dates: map[string]chrono.Date{}, words: map[string]priceWord{}, signs: map[string]cell.Sign{}}}
	l := r.findHeader(sheet.Name, t.rows)
	if err := t.rows.Err(); err != nil {
		return err
	}
	if l != nil && r.hasSellers && !l.showsSellers() && r.nameOf(sheet.Name).Kind != vocab.OwnChannel {
		r.result.note("The sheet %s was left out: it shows no seller's prices.", quote(sheet.Name))
		l = nil
	}
	if l == nil {
		cover := readTitle(t.rows.Peek(maxBetween))
		r.cover = title{hotel: cmp.Or(r.cover.hotel, cover.hotel), year: cmp.Or(r.cover.year, cover.year), signs: withSigns(r.cover.signs, cover.signs...)}
		return nil
	}
	for row, _ := t.rows.Next(); row.Number != l.header.Number; row, _ = t.rows.Next() {
		t.between = append(t.between, row)
	}
	t.title, t.between = readTitle(t.between), nil
	named := vocab.TermsIn(sheet.Name)
	t.title.guests, t.title.room = cmp.Or(named.Guests, t.title.guests), cmp.Or(t.title.room, named.Room)
	t.understood = &Table{Sheet: sheet.Name, Shape: l.shape, HeaderRow: l.header.Number, Guests: t.guests(), Exported: l.exact}
	r.result.Tables = append(r.result.Tables, t.understood)
	before := r.store.count
	err := t.read(l)
	t.understood.Columns, t.understood.Readings = l.describe(), r.store.count-before
	if err != nil {
		r.store.count = before
		for _, kind := range r.store.kinds[t.firstKind:] {
			kind.Channel = ""
		}
	}
	return err
}

func (t *table) guests() int { return cmp.Or(t.Guests, t.title.guests, t.known.Guests, defaultGuests) }

func (t *table) read(l *layout) (err error) {
	if t.hotel, err = t.sheetHotel(); err != nil {
		return err
	}
	if err := t.begin(l); err != nil {
		return err
	}
	for count := 1; ; count++ {
		row, more := t.rows.Next()
		if !more {
			return cmp.Or(t.rows.Err(), t.settleRows())
		}
		if err := t.readRow(row); err != nil {
			return err
		}
		if count%progressRows == 0 {
			if err := t.report(t.done + t.rows.Offset()); err != nil {
				return err
			}
		}
	}
}

// sheetHotel is one hotel for all sheets whose names and titles name none, such as March and April.
func (t *table) sheetHotel() (*Hotel, error) {
	name := t.sheet.Name
	if kind := t.nameOf(name).Kind; len(vocab.TellingWords(name)) == 0 || kind == vocab.OwnChannel || kind == vocab.KnownSeller {
		name = t.title.hotel
	}
	hotel, err := t.store.hotel(strings.Join(vocab.TellingWords(name), ""), name)
	if err == nil && !vocab.IsLodging(t.sheet.Name) {
		hotel.titleName = strings.Clone(cmp.Or(t.title.hotel, t.cover.hotel))
	}
	return hotel, err
}

// settleRows decides whose the prices are, now that all the names in the channel column are known.
func (t *table) settleRows() error {
	anyDirect := t.exact || slices.ContainsFunc(t.prices, func(c *column) bool { return c.party != nil })
	for _, hotel := range t.rowHotels {
		found, err := t.settleParties(t.rowParties[hotel], hotel.Name)
		for _, p := range t.rowParties[hotel] {
			if label := p.describe(); len(t.understood.Channels) < maxUnknownWords && !slices.Contains(t.understood.Channels, label) {
				t.understood.Channels = append(t.understood.Channels, label)
			}
		}
		if anyDirect = anyDirect || found; err != nil {
			return err
		}
	}
	if !anyDirect && len(t.rowHotels) > 0 {
		return t.noDirect(t.rowParties[t.rowHotels[0]])
	}
	for _, kind := range t.store.kinds[t.firstKind:] {
		if err := t.complete(kind); err != nil {
			return err
		}
	}
	return nil
}

// complete gives a kind of offer its channel and source, and holds it to the rules for a reading.
func (t *table) complete(kind *offerKind) error {
	kind.Channel = kind.party.channel
	if kind.Channel == "" {
		return nil
	}
	if kind.Channel == parity.Direct {
		kind.Source = cmp.Or(kind.Source, t.DirectSource)
	}
	kind.Source = cmp.Or(kind.Source, t.SellerSource)
	trial := kind.Reading
	trial.Date, trial.ReadAt, trial.SoldOut = 1, 1, true
	if err := trial.Validate(); err != nil {
		return t.problem(grid.Row{Number: kind.row}.Address(max(0, t.channelAt)), "in this row, %v", err)
	}
	return nil
}

// signsOfHeader is the currencies that a block's headings name, such as the corner cell's "Rates in EUR".
func (l *layout) signsOfHeader() (signs []cell.Sign) {
	for _, c := range l.columns {
		signs = withSigns(signs, c.sign)
	}
	return signs
}
