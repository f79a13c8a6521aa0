package sheet

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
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

// surveyOrder looks through the sheet for a date that can be read in one order only.
func (t *table) surveyOrder(asked cell.Moment) {
	weekdayRows := make([]grid.Row, 0, 2)
	for rows := t.sheet.Rows(); t.order == ""; {
		row, more := rows.Next()
		if !more {
			break
		}
		if row.Number == t.header.Number-1 || row.Number == t.header.Number+1 {
			weekdayRows = append(weekdayRows, row.Clone())
		}
		if row.Number >= t.header.Number {
			t.surveyRow(row)
		}
	}
	for _, c := range t.prices {
		for _, row := range weekdayRows {
			if m, ok := cell.ParseMoment(c.heading); ok && c.dated {
				t.weigh(m, weekdayIn(row.Text(c.index)), 0, t.header, c.index)
			}
		}
	}
	for _, m := range t.title.moments {
		if t.order == "" && m.Year != 0 {
			t.order = t.orderOf(m, 0, 0)
		}
	}
	for _, other := range t.result.Tables {
		t.order = cmp.Or(t.order, other.DateOrder)
	}
	if t.order == "" && asked.Dotted {
		t.order = cell.DayFirst
	}
}

func (t *table) surveyRow(row grid.Row) {
	var weekday vocab.Weekdays
	for _, c := range t.columns {
		if c.holds.mostly(isWeekday) && c.party == nil && !c.dated {
			weekday = weekdayIn(row.Text(c.index))
		}
	}
	night, _ := momentIn(row.Text(t.dateAt))
	for _, c := range t.columns {
		if text := row.Text(c.index); c.index == t.dateAt {
			t.weigh(night, weekday, 0, row, c.index)
		} else if (c.dated || c.holds.mostly(isDate)) && !isNumeric(text) {
			m, _ := cell.ParseMoment(text)
			var latest chrono.Date
			if c.index == t.readAtAt && !night.Numeric { // prices are read before their night
				latest = night.Date(cell.DayFirst, 0)
			}
			t.weigh(m, 0, latest, row, c.index)
		}
	}
}

func weekdayIn(text string) vocab.Weekdays { return vocab.Weekday(vocab.Key(text)) }

func (t *table) weigh(m cell.Moment, weekday vocab.Weekdays, latest chrono.Date, row grid.Row, column int) {
	if t.order == "" {
		if t.order = t.orderOf(m, weekday, latest); t.order != "" {
			t.orderCell = "the one in cell " + row.Address(column) + " is"
		}
	}
}

// orderOf is the only order in which a date exists, falls on its weekday and is no later than latest.
func (t *table) orderOf(m cell.Moment, weekday vocab.Weekdays, latest chrono.Date) cell.Order {
	if weekday = cmp.Or(m.Weekday, weekday); m.Year == 0 && t.year() == 0 {
		weekday = 0
	}
	exists := func(order cell.Order) bool { return m.Date(order, leapYear) != 0 }
	fits := func(order cell.Order) bool {
		date := m.Date(order, cmp.Or(t.year(), leapYear))
		return (weekday == 0 || weekday.Has(date.Time().Weekday())) && (latest == 0 || date <= latest+1)
	}
	for _, test := range []func(cell.Order) bool{exists, fits} {
		if dayFirst := test(cell.DayFirst); m.Numeric && dayFirst != test(cell.MonthFirst) {
			if dayFirst {
				return cell.DayFirst
			}
			return cell.MonthFirst
		}
	}
	return ""
}
