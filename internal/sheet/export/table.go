// Package export writes tables as CSV and XLSX, row by row. Text stays text in both: no spreadsheet
// program will take it for a formula.
package export

import (
	"io"
	"strconv"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Format is a kind of file, named by its ending.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// ContentType is the format's media type.
func (f Format) ContentType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// Table takes rows. Nothing is complete until Close, which leaves the underlying writer open.
type Table interface {
	Row(cells ...Cell) error
	Close() error
}

// New starts a file for a spreadsheet program. name is that of a workbook's sheet.
func New(out io.Writer, format Format, name string, headings ...string) (Table, error) {
	switch format {
	case CSV:
		// Without the byte-order mark, Excel takes the text for its own code page.
		if _, err := io.WriteString(out, "\ufeff"); err != nil {
			return nil, err
		}
		return NewPlainCSV(out, headings...)
	case XLSX:
		w := newWorkbook(out, name, headings)
		return w, w.startSheet()
	}
	return nil, fault.Field("format", "must be csv or xlsx")
}

// Cell is a typed value. The zero value is an empty cell.
type Cell struct {
	style style
	text  string // as CSV has it
	days  float64
}

// style is a cell's type, and its place among a workbook's styles.
type style uint8

const (
	textStyle style = iota + 1
	headingStyle
	numberStyle
	centsStyle
	dateStyle
	timeStyle
)

const millisecondsPerDay = 24 * 60 * 60 * 1000

// Text is a cell of text, whatever it looks like.
func Text(text string) Cell { return Cell{style: textStyle, text: text} }

// Int is a whole number.
func Int(n int) Cell { return Cell{style: numberStyle, text: strconv.Itoa(n)} }

// Percent is a number of percent, without the sign.
func Percent(p money.Percent) Cell { return Cell{style: numberStyle, text: p.String()} }

// Money is an amount in whole units, without its currency.
func Money(amount money.Minor, currency money.Currency) Cell {
	if currency.Digits() == 2 {
		return Cell{style: centsStyle, text: currency.Decimal(amount)}
	}
	return Cell{style: numberStyle, text: currency.Decimal(amount)}
}

// Date is a day. Zero is an empty cell.
func Date(date chrono.Date) Cell {
	if date == 0 {
		return Cell{}
	}
	return Cell{style: dateStyle, text: date.String(), days: float64(date)}
}

// Time is an instant in UTC. Zero is an empty cell.
func Time(at chrono.Instant) Cell {
	if at == 0 {
		return Cell{}
	}
	return Cell{style: timeStyle, text: at.String(), days: float64(at) / millisecondsPerDay}
}

func headingCells(headings []string) []Cell {
	cells := make([]Cell, len(headings))
	for i, heading := range headings {
		cells[i] = Cell{style: headingStyle, text: heading}
	}
	return cells
}

func (c Cell) isText() bool { return c.style == textStyle || c.style == headingStyle }
