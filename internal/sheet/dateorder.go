package sheet

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// findOrder looks for a date that can be read in one order only. Failing that, dates with dots are day first,
// and nights are read in the order in which they follow day by day. It leaves the order empty if nothing tells.
func (t *table) findOrder(asked cell.Moment) {
	b := t.block
	var nights []cell.Moment
	var besideHeader []grid.Row

	rows := t.sheet.Rows()
	for row, more := rows.Next(); more && t.dates.order == ""; row, more = rows.Next() {
		if row.Number == b.Header.Number-1 || row.Number == b.Header.Number+1 {
			besideHeader = append(besideHeader, row.Clone())
		}
		if row.Number >= b.Header.Number {
			t.tryDatesOfRow(row)
			nights = t.appendNights(nights, row)
		}
	}

	for _, p := range b.prices {
		if m, ok := cell.ParseMoment(p.When); ok {
			for _, row := range besideHeader {
				t.tryDate(m, weekdayIn(row.Text(p.Index)), 0, b.Header.Address(p.Index))
			}
		}
	}
	for _, m := range t.title.Moments {
		if m.Year != 0 {
			t.tryDate(m, 0, 0, "")
		}
	}
	for _, other := range t.result.Tables {
		t.dates.order = cmp.Or(t.dates.order, other.DateOrder)
	}

	switch {
	case t.dates.order != "":
	case asked.Dotted:
		t.dates.order = cell.DayFirst
	default:
		t.dates.order = t.orderOfRun(nights)
	}
}

func (t *table) tryDatesOfRow(row grid.Row) {
	b := t.block

	var weekday vocab.Weekdays
	for _, c := range b.weekdays {
		weekday = weekdayIn(row.Text(c.Index))
	}
	night, _ := t.momentIn(row.Text(b.dateColumn))
	t.tryDate(night, weekday, 0, row.Address(max(0, b.dateColumn)))

	for _, c := range b.dated {
		text := row.Text(c.Index)
		if row.Number == b.Header.Number {
			text = c.When
		}
		if cell.IsAmount(text) {
			continue
		}

		var latest chrono.Date
		if c.Index == b.readAtColumn && !night.Numeric { // prices are read before their night
			latest = night.Date(cell.DayFirst, 0)
		}
		if m, ok := cell.ParseMoment(text); ok {
			t.tryDate(m, 0, latest, row.Address(c.Index))
		} else if s, ok := cell.ParseSeason(text); ok {
			t.tryDate(s.First, 0, 0, row.Address(c.Index))
			t.tryDate(s.Last, 0, 0, row.Address(c.Index))
		}
	}
}

func weekdayIn(text string) vocab.Weekdays { return vocab.Weekday(vocab.Key(text)) }

// tryDate sets the order if there is only one in which a date exists, or only one in which it falls on its
// weekday and is no later than latest. Either of those may be zero.
func (t *table) tryDate(m cell.Moment, weekday vocab.Weekdays, latest chrono.Date, address string) {
	if t.dates.order != "" || !m.Numeric {
		return
	}

	weekday = cmp.Or(m.Weekday, weekday)
	if m.Year == 0 && t.year() == 0 {
		weekday = 0
	}
	exists := func(order cell.Order) bool { return m.Date(order, cell.LeapYear) != 0 }
	fits := func(order cell.Order) bool {
		date := m.Date(order, cmp.Or(t.year(), cell.LeapYear))
		return (weekday == 0 || weekday.Has(date.Time().Weekday())) && (latest == 0 || date <= latest+1)
	}

	t.dates.order = cmp.Or(onlyOrder(exists), onlyOrder(fits))
	if t.dates.order != "" {
		t.dates.orderCell = address
	}
}

// onlyOrder is empty if both orders pass the test, or neither.
func onlyOrder(passes func(cell.Order) bool) cell.Order {
	switch dayFirst, monthFirst := passes(cell.DayFirst), passes(cell.MonthFirst); {
	case dayFirst && !monthFirst:
		return cell.DayFirst
	case monthFirst && !dayFirst:
		return cell.MonthFirst
	}
	return ""
}

// appendNights gathers a row's nights in figures, each once. Few dates can be read in both orders.
func (t *table) appendNights(nights []cell.Moment, row grid.Row) []cell.Moment {
	const enough = 200

	texts := []string{row.Text(t.block.dateColumn)}
	if row.Number == t.block.Header.Number {
		for _, p := range t.block.prices {
			texts = append(texts, p.When)
		}
	}

	for _, text := range texts {
		if m, _ := cell.ParseMoment(text); m.Numeric && len(nights) < enough && !slices.Contains(nights, m) {
			nights = append(nights, m)
		}
	}
	return nights
}

// shortestRun is how many nights in a row are no accident: two may be the same day of two months.
const shortestRun = 3

// orderOfRun is the order in which the nights follow one another day by day, or empty.
func (t *table) orderOfRun(nights []cell.Moment) cell.Order {
	order := onlyOrder(func(order cell.Order) bool {
		var dates []chrono.Date
		for _, m := range nights {
			dates = append(dates, m.Date(order, cmp.Or(t.year(), cell.LeapYear)))
		}
		slices.Sort(dates)
		dates = slices.Compact(dates)

		// Days of January are, the other way round, the first of each month, which people list too.
		return len(dates) >= shortestRun && int(dates[len(dates)-1]-dates[0]) < len(dates) &&
			dates[0].Time().Month() != time.January
	})

	if order != "" {
		t.result.note("The dates were read %s, since they then follow day by day. "+
			"If that is wrong, set the date order.", order)
	}
	return order
}
