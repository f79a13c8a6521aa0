package layout

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// NoMonthError ends the rows of a sheet at a day number whose month is unclear.
type NoMonthError struct {
	Cell  string
	Day   string
	Title string // the one above the day that was not understood, if any
	First bool   // no day before it had a month, so the numbers may be no days at all
}

func (e *NoMonthError) Error() string {
	under := ""
	if e.Title != "" {
		under = fmt.Sprintf(" under the title %.60q", e.Title)
	}
	return fmt.Sprintf("the day %.60q%s has no clear month; "+
		"put one such as March 2027 above each month's days, or write whole dates", e.Day, under)
}

// dateJoiner is one pass over a sheet of bare day numbers.
type dateJoiner struct {
	finder *Finder
	months []monthFrom // as the last row that named any has them
	anchor cell.Month  // the last with a year, which those without one follow

	joinedAny    bool
	earliest     int    // a day before this one belongs to another month, which no title has named
	strangeTitle string // since the last day: it may name a month in words that we do not know

	// With days down.
	dayColumns  []int // Day and Date may each be the weekday or the number
	monthColumn int
	yearColumn  int
	repeatsDays bool // rows are told apart by a channel, a room or the like

	// With days across: a header of days has come since the last title.
	underDays bool
}

// monthFrom is a month and the first column that it stands over.
type monthFrom struct {
	column int
	month  cell.Month
}

func (f *Finder) newDateJoiner(month cell.Month) *dateJoiner {
	return &dateJoiner{finder: f, months: []monthFrom{{month: month}}, anchor: month, monthColumn: -1, yearColumn: -1}
}

func (j *dateJoiner) join(row grid.Row) error {
	for _, at := range j.dayColumns {
		if day, ok := cell.ParseDay(row.Text(at)); ok {
			return j.joinDown(row, at, day)
		}
	}

	namesMonths := j.takeMonths(row, len(row.Cells))
	if texts := filledTexts(row); len(texts) == 1 && !namesMonths {
		j.takeTitle(texts[0])
	}
	j.takeHeader(row)
	return j.joinAcross(row)
}

// takeMonths looks for months in a row's first columns.
func (j *dateJoiner) takeMonths(row grid.Row, columns int) bool {
	var named []monthFrom
	for i := range columns {
		if m, mentioned := cell.FindMonth(row.Text(i)); mentioned {
			named = append(named, monthFrom{column: i, month: j.withYear(m)})
		}
	}
	if named == nil {
		return false
	}

	j.startMonths(named)
	j.underDays = false
	return true
}

func (j *dateJoiner) startMonths(months []monthFrom) {
	j.months = months
	j.earliest = 0
	j.strangeTitle = ""
}

// withYear takes a January after December 2026 for that of 2027.
func (j *dateJoiner) withYear(m cell.Month) cell.Month {
	const halfYear = 6

	if m.Year != 0 {
		j.anchor = m
		return m
	}
	m.Year = j.anchor.Year
	if m.Year != 0 && m.Name < j.anchor.Name-halfYear {
		m.Year++
	}
	return m
}

// takeTitle lets a month's days start again for another room, number of guests or hotel.
func (j *dateJoiner) takeTitle(text string) {
	j.underDays = false

	isHotel := vocab.IsLodging(text) || j.finder.KnownHotel(text) != ""
	switch {
	case isHotel || !vocab.TermsIn(text).IsZero() || j.finder.ChosenRole(text) != "":
		j.earliest = 0
	case j.earliest != 0 && !j.finder.Name(text).IsChannel():
		j.strangeTitle = strings.Clone(text)
	}
}

// takeHeader looks for the headings Day, Month and Year.
func (j *dateJoiner) takeHeader(row grid.Row) {
	var dayColumns []int
	monthColumn, yearColumn, repeatsDays := -1, -1, false

	for i := range row.Cells {
		switch vocab.PartOfDate(row.Text(i)) {
		case vocab.DayPart:
			dayColumns = append(dayColumns, i)
		case vocab.MonthPart:
			monthColumn = i
		case vocab.YearPart:
			yearColumn = i
		default:
			repeatsDays = repeatsDays || vocab.ReadHeading(row.Text(i)).Allows(vocab.Price, vocab.Room, vocab.Guests)
		}
	}

	if dayColumns != nil {
		j.dayColumns = dayColumns
		j.monthColumn = monthColumn
		j.yearColumn = yearColumn
		j.repeatsDays = repeatsDays
	}
}

func (j *dateJoiner) joinDown(row grid.Row, at, day int) error {
	j.takeMonths(row, j.dayColumns[0]) // in a column without a heading
	if text := row.Text(j.monthColumn); text != "" {
		m := cell.ParseMonth(text)
		m.Year = cmp.Or(cell.FindYear(row.Text(j.yearColumn)), m.Year)
		j.startMonths([]monthFrom{{month: j.withYear(m)}})
	}

	if day < j.earliest || len(j.months) > 1 {
		return j.noMonth(row, at)
	}
	if j.earliest == 0 || !j.repeatsDays {
		j.earliest = day
	}

	for _, part := range []int{j.monthColumn, j.yearColumn} {
		if row.Text(part) != "" {
			row.Cells[part] = grid.Cell{}
		}
	}
	return j.write(row, at, day, j.months[0].month)
}

// A row of counts may run on by chance, so under a header of days it takes a week of them to be the next one.
const (
	fewestDays      = 3
	fewestDaysLater = 7
)

func (j *dateJoiner) joinAcross(row grid.Row) error {
	first, days := runOfDays(row)
	if len(days) < fewestDays || j.underDays && len(days) < fewestDaysLater {
		return nil
	}
	if days[0] < j.earliest {
		return j.noMonth(row, first)
	}
	j.dayColumns = nil
	j.underDays = true
	j.earliest = days[len(days)-1]

	for i, day := range days {
		month := j.monthOver(first + i)
		if i > 0 && (day == 1) != (month != j.monthOver(first+i-1)) { // the month changes on the 1st, and only then
			return j.noMonth(row, first+i)
		}
		if err := j.write(row, first+i, day, month); err != nil {
			return err
		}
	}
	return nil
}

// runOfDays is a row's first numbers, if they follow one another like days.
func runOfDays(row grid.Row) (first int, days []int) {
	const shortestMonth = 28

	first = slices.IndexFunc(row.Cells, func(c grid.Cell) bool {
		_, isDay := cell.ParseDay(c.Text)
		return isDay
	})

	for i := first; ; i++ {
		day, ok := cell.ParseDay(row.Text(i))
		if !ok {
			return first, days
		}
		if len(days) > 0 {
			previous := days[len(days)-1]
			if day != previous+1 && (day != 1 || previous < shortestMonth) {
				return first, nil
			}
		}
		days = append(days, day)
	}
}

func (j *dateJoiner) monthOver(column int) cell.Month {
	after := sort.Search(len(j.months), func(i int) bool { return j.months[i].column > column })
	return j.months[max(0, after-1)].month
}

func (j *dateJoiner) write(row grid.Row, column, day int, m cell.Month) error {
	if m.Name == 0 || j.strangeTitle != "" {
		return j.noMonth(row, column)
	}

	text := fmt.Sprintf("%d %s", day, m.Name)
	if m.Year != 0 {
		text = fmt.Sprintf("%d-%02d-%02d", m.Year, m.Name, day)
	}
	row.Cells[column] = grid.Cell{Text: text}
	j.joinedAny = true
	return nil
}

func (j *dateJoiner) noMonth(row grid.Row, column int) error {
	return &NoMonthError{Cell: row.Address(column), Day: row.Text(column), Title: j.strangeTitle, First: !j.joinedAny}
}
