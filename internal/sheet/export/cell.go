package export

import (
	"strconv"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Cell is a typed value. The zero value is an empty cell.
type Cell struct {
	kind cellKind
	text string  // as CSV has it
	days float64 // since 1970, of a date or a time
}

// cellKind decides how a workbook stores and shows a cell.
type cellKind uint8

const (
	textCell cellKind = iota + 1
	headingCell
	numberCell
	centsCell
	dateCell
	timeCell
)

// Text is a cell of text, whatever it looks like.
func Text(text string) Cell {
	return Cell{kind: textCell, text: text}
}

// Int is a whole number.
func Int(n int) Cell {
	return Cell{kind: numberCell, text: strconv.Itoa(n)}
}

// Percent is a number of percent, without the sign.
func Percent(p money.Percent) Cell {
	return Cell{kind: numberCell, text: p.String()}
}

// Money is an amount in whole units, without its currency.
func Money(amount money.Minor, currency money.Currency) Cell {
	if currency.Digits() == 2 {
		return Cell{kind: centsCell, text: currency.Decimal(amount)}
	}
	return Cell{kind: numberCell, text: currency.Decimal(amount)}
}

// Date is a day. Zero is an empty cell.
func Date(date chrono.Date) Cell {
	if date == 0 {
		return Cell{}
	}
	return Cell{kind: dateCell, text: date.String(), days: float64(date)}
}

// Time is an instant in UTC. Zero is an empty cell.
func Time(at chrono.Instant) Cell {
	const millisecondsPerDay = 24 * 60 * 60 * 1000

	if at == 0 {
		return Cell{}
	}
	return Cell{kind: timeCell, text: at.String(), days: float64(at) / millisecondsPerDay}
}

func headingCells(headings []string) []Cell {
	cells := make([]Cell, len(headings))
	for i, heading := range headings {
		cells[i] = Cell{kind: headingCell, text: heading}
	}
	return cells
}
