package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// withWholeDates serves a sheet whose nights are bare day numbers, with the month in a column, a title or the
// name of the sheet or file. It writes the dates out, so that the rest reads it like any other. The
// layout is that of the sheet returned.
func (r *reader) withWholeDates(sheet *grid.Sheet) (*grid.Sheet, *layout) {
	asWritten := r.findHeader(sheet.Name, sheet.Rows())
	if asWritten.hasNights() {
		return sheet, asWritten
	}
	named, mentioned := cell.FindMonth(sheet.Name)
	if !mentioned {
		named, _ = cell.FindMonth(r.fileName)
	}
	joined := sheet.Edited(func() func(grid.Row) error {
		return (&dateJoiner{sheet: sheet.Name, months: []monthFrom{{0, named}}, anchor: named, monthAt: -1, yearAt: -1}).join
	})
	rows := joined.Rows()
	l := r.findHeader(sheet.Name, rows)
	if _, unclear := errors.AsType[*Error](rows.Err()); unclear || l.hasNights() {
		return joined, l
	}
	return sheet, asWritten
}

func (l *layout) hasNights() bool {
	holdsNights := func(c *column) bool {
		return c.dated || c.role == vocab.Date && vocab.PartOfDate(c.heading) != vocab.MonthPart
	}
	return l != nil && slices.ContainsFunc(l.columns, holdsNights)
}

// dateJoiner is one pass over such a sheet.
type dateJoiner struct {
	sheet  string
	months []monthFrom // as the last row that named any has them
	anchor cell.Month  // the last with a year, which those without one follow
	joined bool

	earliest int // a day before this one may be another month's, under a title that was not understood

	// With days down.
	dayAt           []int // Day and Date may each be the weekday or the number
	monthAt, yearAt int
	repeatsDays     bool // rows are told apart by a channel, a room or the like

	daysAbove bool // a header of days has come since the last title or month
}

type monthFrom struct {
	column int
	cell.Month
}

func (j *dateJoiner) join(row grid.Row) error {
	for _, at := range j.dayAt {
		if day, ok := cell.ParseDay(row.Text(at)); ok {
			return j.joinDown(row, at, day)
		}
	}
	j.noteMonths(row, len(row.Cells))
	j.noteTitle(row)
	j.noteHeader(row)
	return j.joinAcross(row)
}

func (j *dateJoiner) noteMonths(row grid.Row, columns int) {
	var named []monthFrom
	for i := range columns {
		if m, mentioned := cell.FindMonth(row.Text(i)); mentioned {
			named = append(named, monthFrom{i, j.withYear(m)})
		}
	}
	if named != nil {
		j.months, j.earliest, j.daysAbove = named, 0, false
	}
}

// withYear takes a January after December 2026 for that of 2027.
func (j *dateJoiner) withYear(m cell.Month) cell.Month {
	if m.Year != 0 {
		j.anchor = m
	} else if m.Year = j.anchor.Year; m.Year != 0 && m.Name < j.anchor.Name-6 {
		m.Year++
	}
	return m
}

// noteTitle lets a month's days start again for another room or party.
func (j *dateJoiner) noteTitle(row grid.Row) {
	filled := slices.DeleteFunc(slices.Clone(row.Cells), func(c grid.Cell) bool { return c.Text == "" })
	if len(filled) != 1 {
		return
	}
	if j.daysAbove = false; vocab.TermsIn(filled[0].Text) != (vocab.Terms{}) {
		j.earliest = 0
	}
}

func (j *dateJoiner) noteHeader(row grid.Row) {
	var dayAt []int
	monthAt, yearAt, repeatsDays := -1, -1, false
	for i := range row.Cells {
		switch vocab.PartOfDate(row.Text(i)) {
		case vocab.DayPart:
			dayAt = append(dayAt, i)
		case vocab.MonthPart:
			monthAt = i
		case vocab.YearPart:
			yearAt = i
		default:
			repeatsDays = repeatsDays || slices.Contains([]vocab.Role{vocab.Price, vocab.Room, vocab.Guests}, vocab.Heading(row.Text(i)))
		}
	}
	if dayAt != nil {
		j.dayAt, j.monthAt, j.yearAt, j.repeatsDays = dayAt, monthAt, yearAt, repeatsDays
	}
}

func (j *dateJoiner) joinDown(row grid.Row, at, day int) error {
	j.noteMonths(row, j.dayAt[0]) // in a column without a heading
	if text := row.Text(j.monthAt); text != "" {
		m := cell.ParseMonth(text)
		m.Year = cmp.Or(yearIn(row.Text(j.yearAt)), m.Year)
		j.months, j.earliest = append(j.months[:0], monthFrom{0, j.withYear(m)}), 0
	}
	if day < j.earliest || len(j.months) > 1 {
		return j.noMonth(row, at)
	}
	if j.earliest == 0 || !j.repeatsDays {
		j.earliest = day
	}
	for _, part := range []int{j.monthAt, j.yearAt} {
		if row.Text(part) != "" {
			row.Cells[part] = grid.Cell{}
		}
	}
	return j.write(row, at, day, j.months[0].Month)
}

// A row of counts may run on by chance, so under a header of days it takes a week of them to be the next one.
const (
	fewestDays      = 3
	fewestDaysLater = 7
)

func (j *dateJoiner) joinAcross(row grid.Row) error {
	first, days := dayRun(row)
	if len(days) < fewestDays || j.daysAbove && len(days) < fewestDaysLater {
		return nil
	}
	if days[0] < j.earliest {
		return j.noMonth(row, first)
	}
	j.dayAt, j.daysAbove, j.earliest = nil, true, days[len(days)-1]
	for i, day := range days {
		m := j.monthOver(first + i)
		if i > 0 && (day == 1) == (m == j.monthOver(first+i-1)) {
			return j.noMonth(row, first+i)
		}
		if err := j.write(row, first+i, day, m); err != nil {
			return err
		}
	}
	return nil
}

// dayRun is a row's first numbers, as far as they follow one another like days.
func dayRun(row grid.Row) (first int, days []int) {
	first = slices.IndexFunc(row.Cells, func(c grid.Cell) bool { _, ok := cell.ParseDay(c.Text); return ok })
	for i := first; ; i++ {
		day, ok := cell.ParseDay(row.Text(i))
		if !ok {
			return first, days
		}
		if n := len(days); n > 0 && day != days[n-1]+1 && (day != 1 || days[n-1] < 28) {
			return first, nil
		}
		days = append(days, day)
	}
}

func (j *dateJoiner) monthOver(column int) cell.Month {
	after, _ := slices.BinarySearchFunc(j.months, column+1, func(m monthFrom, column int) int { return m.column - column })
	return j.months[max(0, after-1)].Month
}

func (j *dateJoiner) write(row grid.Row, column, day int, m cell.Month) error {
	text := strconv.Itoa(day) + " " + m.Name.String()
	switch {
	case m.Name == 0:
		return j.noMonth(row, column)
	case m.Year != 0:
		text = fmt.Sprintf("%d-%02d-%02d", m.Year, m.Name, day)
	}
	row.Cells[column], j.joined = grid.Cell{Text: text}, true
	return nil
}

func (j *dateJoiner) noMonth(row grid.Row, column int) error {
	return &Error{Sheet: j.sheet, Cell: row.Address(column), otherSubject: !j.joined,
		Message: "the day " + quote(row.Text(column)) + " has no clear month; put one such as March 2027 above each month's days, or write whole dates"}
}
