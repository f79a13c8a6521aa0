package sheet

import (
	"cmp"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

const (
	defaultGuests = 2
	progressRows  = 10_000 // between two reports of progress
)

// table is the state of one sheet while it is read. It may hold several blocks of prices, each under its own header.
type table struct {
	*reader
	sheet   *grid.Sheet
	rows    *grid.Rows
	summary *Table

	block   *block
	title   layout.Title // that is in force
	section *section
	between []grid.Row   // since the last row of prices
	caveats []vocab.Name // in the titles and notes so far
	hotel   *Hotel       // where no column names one
	locale  *Locale      // of the current row's hotel

	dates       dateHabits
	amounts     amountHabits
	readTimes   readTimes
	rowNames    rowNames
	nightCounts counts
	guestCounts counts
	statedStays cache[statedStay]

	firstKind        int  // of the file's kinds of offer, the first that is this sheet's
	titlesInside     bool // a hotel's name has stood under the header
	restrictions     []restriction
	restrictedNights int
	restrictionRows  map[vocab.Role]int
	noted            map[string]bool // the notes that have been made, by their format
}

func (r *reader) readTable(sheet *grid.Sheet, l *layout.Layout) error {
	t := &table{
		reader:    r,
		sheet:     sheet,
		rows:      sheet.Rows(),
		summary:   &Table{Sheet: sheet.Name, Shape: l.Shape, HeaderRow: l.Header.Number, Exported: l.Exported},
		section:   &section{sheet: sheet.Name, row: l.Header.Number},
		dates:     dateHabits{order: r.options.DateOrder, known: cache[chrono.Date]{}},
		amounts:   newAmountHabits(r.options),
		firstKind: len(r.readings.kinds),
		noted:     map[string]bool{},

		restrictionRows: map[vocab.Role]int{},
		statedStays:     cache[statedStay]{},
	}
	t.readFirstTitle(l)
	if err := t.rows.Err(); err != nil {
		return err
	}
	t.summary.Guests = t.guests()
	r.result.Tables = append(r.result.Tables, t.summary)

	countBefore := r.readings.count
	first := newBlock(l)
	err := t.readBlocks(first)
	t.summary.Columns = first.describe()
	t.summary.Readings = r.readings.count - countBefore

	if err != nil {
		r.readings.discardSince(t.firstKind, countBefore)
	}
	return err
}

func (t *table) readBlocks(first *block) (err error) {
	if t.hotel, err = t.sheetHotel(); err != nil {
		return err
	}
	if err := t.begin(first); err != nil {
		return err
	}

	for count := 1; ; count++ {
		row, more := t.rows.Next()
		if !more {
			break
		}
		if err := t.readRow(row); err != nil {
			return err
		}
		if count%progressRows == 0 {
			if err := t.reportProgress(t.bytesRead + t.rows.Offset()); err != nil {
				return err
			}
		}
	}
	if err := t.rows.Err(); err != nil {
		return err
	}

	if err := t.checkBlankCounts(); err != nil {
		return err
	}
	if err := t.settleRowNames(); err != nil {
		return err
	}
	t.applyRestrictions()
	t.applyCaveats()
	return t.completeKinds()
}

// completeKinds gives each kind of offer its channel and source, and holds it to the rules for a reading.
func (t *table) completeKinds() error {
	for _, kind := range t.readings.kinds[t.firstKind:] {
		kind.Channel = kind.name.channel
		switch kind.Channel {
		case "":
			continue
		case parity.Direct:
			kind.Source = cmp.Or(kind.Source, t.options.DirectSource, parity.BookingEngine)
		default:
			kind.Source = cmp.Or(kind.Source, t.options.SellerSource, parity.SellerPage)
		}

		trial := kind.Reading
		trial.Date = 1
		trial.Nights = 1
		trial.ReadAt = 1
		trial.SoldOut = true
		if err := trial.Validate(); err != nil {
			return t.errorAt(grid.Row{Number: kind.row}, max(0, t.block.channelColumn), "in this row, %v", err)
		}
	}
	return nil
}

// guests is how many the prices are for where no column says.
func (t *table) guests() int { return cmp.Or(t.statedGuests(), defaultGuests) }

// statedGuests is zero unless the user or the title says.
func (t *table) statedGuests() int {
	return cmp.Or(t.options.Guests, t.title.Terms.Guests, t.defaults.Guests)
}

// text is a cell as its writer meant it: an export's is exact, and anyone else's has stray spaces.
func (t *table) text(row grid.Row, column int) string {
	switch {
	case !t.block.Exported || column >= len(row.Cells):
		return row.Text(column)
	case t.sheet.Separator != 0:
		return export.Unguard(row.Cells[column].Text)
	}
	return row.Cells[column].Text
}

func (t *table) errorAt(row grid.Row, column int, format string, args ...any) *Error {
	return t.errorIn(row.Address(column), format, args...)
}

func (t *table) errorIn(address, format string, args ...any) *Error {
	return &Error{Sheet: t.sheet.Name, Cell: address, Message: fmt.Sprintf(format, args...)}
}

// noteOnce is for what may hold of many rows. Only the first one's details are given.
func (t *table) noteOnce(format string, args ...any) {
	if !t.noted[format] {
		t.noted[format] = true
		t.result.note(format, args...)
	}
}

func (t *table) reportUnknownWord(row grid.Row, column int) {
	t.result.addUnknownWord(row.Text(column), t.sheet.Name, row.Address(column))
}
