package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// maxTitleRows is how many rows between two blocks may be the second one's title.
const maxTitleRows = 10

// block is a header and the rows under it.
type block struct {
	*layout.Layout
	prices    []*priceColumn
	labels    []*layout.Column // those that describe offers
	unknown   []*layout.Column
	harmless  []harmlessColumn
	dated     []*layout.Column // that hold dates or are headed by one
	weekdays  []*layout.Column
	moreDates []*layout.Column // of tables beside this one
	signs     []cell.Sign      // the currencies that its title names, or else its headings
	leftOut   bool             // its numbers are not the hotel's prices

	maybeLengths []*layout.Column  // of the unknown ones
	countables   map[int]countable // by column

	// The columns that have a role for the whole row. Each is -1 if there is none.
	dateColumn, lastDateColumn, departureColumn, nightsColumn, daysColumn int
	guestsColumn, childrenColumn                                          int
	channelColumn, currencyColumn, freeUntilColumn                        int
	readAtColumn, readTimeColumn                                          int

	// What the rows so far have said.
	offers     map[string]*rowOffer // by their labels
	labelTexts []string
	labelsKey  []byte
	lastSeason season
	lastRoom   string
}

// section is the rows from one title or header to the next.
type section struct {
	sheet string
	row   int

	strangeTitle string // that was not understood
}

func newBlock(l *layout.Layout) *block {
	b := &block{
		Layout:          l,
		labels:          l.With(labelRoles...),
		unknown:         l.With(vocab.Unknown),
		dateColumn:      l.At(vocab.Date),
		lastDateColumn:  l.At(vocab.LastDate),
		departureColumn: l.At(vocab.Departure),
		nightsColumn:    l.At(vocab.Nights),
		daysColumn:      l.At(vocab.Days),
		guestsColumn:    l.At(vocab.Guests),
		childrenColumn:  l.At(vocab.Children),
		channelColumn:   l.At(vocab.Channel),
		currencyColumn:  l.At(vocab.Currency),
		readAtColumn:    l.At(vocab.ReadAt),
		readTimeColumn:  l.At(vocab.ReadTime),
		freeUntilColumn: l.At(vocab.FreeUntil),
		offers:          map[string]*rowOffer{},
		countables:      map[int]countable{},
	}
	b.labelTexts = make([]string, len(b.labels))

	for _, c := range l.Columns {
		if c.When != "" || c.Role == vocab.Date || c.HoldsDates() {
			b.dated = append(b.dated, c)
		}
		if c.HoldsWeekdays() && c.Role != vocab.Seller {
			b.weekdays = append(b.weekdays, c)
		}
		if b.startsAnotherTable(c) {
			b.moreDates = append(b.moreDates, c)
		}
	}
	for _, p := range l.Prices {
		b.prices = append(b.prices, newPriceColumn(l, p))
	}
	return b
}

// startsAnotherTable reports a second column of nights, with prices on either side of it.
func (b *block) startsAnotherTable(c *layout.Column) bool {
	if b.dateColumn < 0 || c.Index == b.dateColumn || c.Chosen || len(b.Prices) == 0 {
		return false
	}
	isAmongPrices := b.Prices[0].Index < c.Index && c.Index < b.Prices[len(b.Prices)-1].Index
	return isAmongPrices && c.HoldsDates() && vocab.Key(c.Heading) == vocab.Key(b.Columns[b.dateColumn].Heading)
}

// checkTablesBeside keeps the prices of a table further right from passing for those of the first one's nights.
func (t *table) checkTablesBeside(row grid.Row) error {
	for _, c := range t.block.moreDates {
		if text := row.Text(c.Index); text != "" && text != row.Text(t.block.dateColumn) {
			return t.errorAt(row, c.Index, "tables with different dates stand side by side; "+
				"put them under one another, or on sheets of their own")
		}
	}
	return nil
}

// begin makes a block the current one.
func (t *table) begin(b *block) error {
	t.block = b
	if b.Missing != "" {
		return t.missingColumn().aboutOtherSubject()
	}

	// Tables side by side repeat their headings too, which is not the question to ask.
	for _, row := range t.rows.Peek(1) {
		if err := t.checkTablesBeside(row); err != nil {
			return err
		}
	}

	b.harmless = t.harmlessColumns()
	b.signs = t.title.Signs
	if len(b.signs) == 0 {
		b.signs = b.Signs()
	}
	if err := t.settleColumnNames(); err != nil {
		return err
	}
	b.maybeLengths = b.unreadLengths()

	for _, p := range b.prices {
		if err := t.checkCharges(p); err != nil {
			return err
		}
		if p.Meaning.Days == vocab.Weekend {
			t.noteOnce("The weekend was taken to be the nights that start on Friday and Saturday.")
		}
		if p.When == "" {
			continue
		}

		var err error
		if p.season, err = t.seasonIn(p.When, b.Header, p.Index); err != nil {
			return err
		}
		if p.season.first == 0 {
			return t.notADate(p.When, b.Header, p.Index)
		}
	}
	return nil
}

// setAside takes a row that holds no offer: a note, a total, a title or the next block's header.
func (t *table) setAside(row grid.Row) (isHeader bool, err error) {
	row = row.Clone()
	var above grid.Row
	if len(t.between) > 0 {
		above = t.between[len(t.between)-1]
	}

	if t.block.repeatsHeader(row) {
		t.leaveOutFigures(above)
		return true, t.takeTitle(row, true)
	}
	if l := t.finder.NextHeader(t.sheet.Name, above, row, t.rows); l != nil {
		return true, t.beginNext(l, above)
	}

	t.between = append(t.between[max(0, len(t.between)-maxTitleRows):], row)
	return false, nil
}

func (b *block) repeatsHeader(row grid.Row) bool {
	sameText := func(a, b grid.Cell) bool { return a.Text == b.Text }
	return slices.EqualFunc(row.Cells, b.Header.Cells, sameText) && !b.HasTwoRows() && !b.leftOut
}

// beginNext starts a later block, which may be about something else, such as the competitors.
func (t *table) beginNext(l *layout.Layout, above grid.Row) error {
	t.block = newBlock(l)
	if t.leaveOutFigures(above); t.block.leftOut {
		t.between = nil
		return nil
	}
	if err := t.takeTitle(l.Header, true); err != nil {
		return err
	}

	err := t.begin(t.block)
	other := otherSubjectIn(err)
	if other == nil {
		return err
	}

	t.block.leftOut = true
	t.result.note("The table at %s was left out: %s.", Place(t.sheet.Name, l.Header.Address(0)), other.Message)
	return nil
}

// leaveOutFigures passes over a block that has the channels' names over differences or bookings.
func (t *table) leaveOutFigures(title grid.Row) {
	last := len(title.Cells) - 1
	if isLoneCell(title) && vocab.NamesFigures(title.Text(last)) {
		t.block.leftOut = true
		t.result.note("The table under %s (%s) was left out: it holds no prices.",
			quote(title.Text(last)), Place(t.sheet.Name, title.Address(last)))
	}
}

func isLoneCell(row grid.Row) bool {
	first := slices.IndexFunc(row.Cells, func(c grid.Cell) bool { return strings.TrimSpace(c.Text) != "" })
	return first >= 0 && first == len(row.Cells)-1
}

// describe is what each column was taken for.
func (b *block) describe() []Column {
	var columns []Column
	for _, c := range b.Columns {
		if c.Heading == "" && c.IsEmpty() {
			continue
		}

		label := Label{Text: strings.Clone(c.Heading), Role: c.Role}
		at := slices.IndexFunc(b.prices, func(p *priceColumn) bool { return p.Column == c })
		if at >= 0 && b.prices[at].name != nil && !b.PriceList {
			label = b.prices[at].name.describe()
		}
		columns = append(columns, Column{Letter: grid.Letters(c.Index), Label: label})
	}
	return columns
}
