package sheet

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// conventions is how a sheet writes its values, as far as it has had to be found out.
type conventions struct {
	order      cell.Order
	orderCell  string      // that showed it
	firstNight chrono.Date // of those without a year
	sheetYear  int
	dates      map[string]chrono.Date

	mark         byte
	survey       *priceSurvey
	words        map[string]priceWord
	signs        map[string]cell.Sign
	lastCurrency money.Currency
	lastDigits   int
}

// momentIn reads a cell that is known to hold a date.
func momentIn(text string) (cell.Moment, bool) {
	if m, ok := cell.ParseMoment(text); ok {
		return m, true
	}
	return cell.ParseSerial(text)
}

// date is zero for a cell that holds none.
func (t *table) date(row grid.Row, column int) (chrono.Date, error) {
	text := row.Text(column)
	if date, known := t.dates[text]; known || text == "" {
		return date, nil
	}
	m, ok := momentIn(text)
	if !ok {
		return 0, nil
	}
	date, err := t.dateOf(m, row, column)
	return remember(t.dates, text, date), err
}

func (t *table) dateOf(m cell.Moment, row grid.Row, column int) (chrono.Date, error) {
	if m.Numeric && m.Date(cell.DayFirst, leapYear) != m.Date(cell.MonthFirst, leapYear) {
		if t.order == "" {
			t.surveyOrder(m)
		}
		if t.understood.DateOrder = t.order; t.order == "" {
			return 0, t.problem(row.Address(column), "the date %s is ambiguous: it may have the day or the month first, and no other date shows which", quote(row.Text(column))).
				settledBy(OptionDateOrder, string(cell.DayFirst), string(cell.MonthFirst))
		}
	}
	year := t.year()
	if m.Year == 0 && year == 0 {
		return 0, t.problem(row.Address(column), "the date %s has no year, and no title gives one", quote(row.Text(column))).settledBy(OptionYear)
	}
	date := m.Date(t.order, year)
	if m.Year == 0 {
		// A list that runs from December into January has passed into the next year.
		if t.firstNight = cmp.Or(t.firstNight, t.titleDate(), date); date < t.firstNight-halfYear {
			date = m.Date(t.order, year+1)
		}
	}
	if date == 0 {
		return 0, t.problem(row.Address(column), "%s is not a %s date, as %s", quote(row.Text(column)), t.order, cmp.Or(t.orderCell, "the others are"))
	}
	return date, nil
}

const (
	leapYear = 2000
	halfYear = 183
)

func (t *table) year() int {
	if t.sheetYear == 0 {
		t.sheetYear = cmp.Or(t.Year, t.title.year, yearIn(t.sheet.Name), t.cover.year, yearIn(t.fileName))
	}
	return t.sheetYear
}

func (t *table) titleDate() chrono.Date {
	if m := t.title.readAt; m != nil && t.Year == 0 {
		return m.Date(t.order, 0)
	}
	return 0
}
