package sheet

import (
	"cmp"
	"strconv"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// dateHabits is how a sheet writes dates, as far as it has had to be found out.
type dateHabits struct {
	order      cell.Order
	orderCell  string      // that showed the order, if one did
	year       int         // of the first date that has none
	firstNight chrono.Date // of those without a year
	known      cache[chrono.Date]
}

// date is zero for a cell that holds none.
func (t *table) date(row grid.Row, column int) (chrono.Date, error) {
	return t.dateIn(row.Text(column), row, column)
}

// dateIn reads a text, and names the cell in any error.
func (t *table) dateIn(text string, row grid.Row, column int) (chrono.Date, error) {
	if date, known := t.dates.known[text]; known || text == "" {
		return date, nil
	}

	m, ok := t.momentIn(text)
	if !ok {
		return 0, nil
	}
	date, err := t.dateOf(m, row, column)
	if err != nil {
		return 0, err
	}

	t.dates.known.put(text, date)
	return date, nil
}

// momentIn reads a cell that is known to hold a date. A bare count of days starts in the workbook's own year.
func (t *table) momentIn(text string) (cell.Moment, bool) {
	const largestSerial = 100_000

	if t.sheet.From1904 {
		if days, err := strconv.ParseFloat(text, 64); err == nil && days < largestSerial {
			return cell.ParseSerial(strconv.FormatFloat(days+grid.DaysBefore1904, 'f', -1, 64))
		}
	}
	return cell.ParseDate(text)
}

func (t *table) notADate(text string, row grid.Row, column int) *Error {
	if _, isSeveral := cell.ParseSeason(text); isSeveral && t.options.DirectSource != parity.PriceList {
		return t.errorAt(row, column, "%s is not one date; give the arrival alone, "+
			"and the departure or the nights in a column of their own", quote(text))
	}
	return t.errorAt(row, column, "%s is not a date, such as 2027-03-12", quote(text))
}

const halfYear = 183 // days

// dateOf settles a date's order and year.
func (t *table) dateOf(m cell.Moment, row grid.Row, column int) (chrono.Date, error) {
	text := quote(row.Text(column))
	if m.NeedsOrder() {
		if t.dates.order == "" {
			t.findOrder(m)
		}
		if t.dates.order == "" {
			return 0, t.errorAt(row, column, "the date %s is ambiguous: it may have the day or the month first, "+
				"and no other date shows which", text).
				settledBy(OptionDateOrder, string(cell.DayFirst), string(cell.MonthFirst))
		}
		t.summary.DateOrder = t.dates.order
	}
	order := t.dates.order

	year := t.year()
	if m.Year == 0 && year == 0 {
		return 0, t.errorAt(row, column, "the date %s has no year, and no title gives one", text).settledBy(OptionYear)
	}

	date := m.Date(order, year)
	if m.Year == 0 {
		// A list that runs from December into January has passed into the next year.
		t.dates.firstNight = cmp.Or(t.dates.firstNight, t.reportDate(), date)
		if date < t.dates.firstNight-halfYear {
			date = m.Date(order, year+1)
		}
	}

	if date == 0 {
		others := "the others are"
		if t.dates.orderCell != "" {
			others = "the one in cell " + t.dates.orderCell + " is"
		}
		return 0, t.errorAt(row, column, "%s is not a %s date, as %s", text, cmp.Or(order, "possible"), others)
	}
	if weekday := date.Time().Weekday(); m.Weekday != 0 && !m.Weekday.Has(weekday) {
		t.noteOnce("%s (%s) was read as %s, which is a %s. Check the date and its year.",
			text, Place(t.sheet.Name, row.Address(column)), date, weekday)
	}
	return date, nil
}

func (t *table) year() int {
	if t.dates.year == 0 {
		t.dates.year = cmp.Or(
			t.options.Year, t.title.Year, cell.FindYear(t.sheet.Name), t.cover.Year, cell.FindYear(t.fileName))
	}
	return t.dates.year
}

// reportDate is the day on which the title says that the prices were read, if it has a year.
func (t *table) reportDate() chrono.Date {
	if t.title.ReadAt == nil || t.options.Year != 0 {
		return 0
	}
	return t.title.ReadAt.Date(t.dates.order, 0)
}
