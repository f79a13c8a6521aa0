package sheet

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// surveyOrder looks through the sheet for a date that can be read in one order only, and failing that for hints.
func (t *table) surveyOrder(asked cell.Moment) {
	weekdayRows := make([]grid.Row, 0, 2)
	hints := orderHints{nights: map[cell.Order]map[chrono.Date]bool{cell.DayFirst: {}, cell.MonthFirst: {}}}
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
			t.gatherHints(&hints, row)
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
	if order, reason := hints.likelyOrder(); t.order == "" && order != "" {
		t.order = order
		t.result.note("The dates were read %s, since %s. If that is wrong, set the date order.", order, reason)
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

// orderHints is what makes an order likely where no date proves it.
type orderHints struct {
	nights     map[cell.Order]map[chrono.Date]bool
	notEnglish bool
}

// shortestRun is how many nights in a row are no accident: two may be the same day of two months.
const shortestRun = 3

func (t *table) gatherHints(h *orderHints, row grid.Row) {
	for _, c := range t.columns {
		text, inHeader := row.Text(c.index), row.Number == t.header.Number
		if c.index == t.dateAt || c.dated && inHeader {
			if m, _ := cell.ParseMoment(text); m.Numeric {
				for order, nights := range h.nights {
					nights[m.Date(order, cmp.Or(t.year(), leapYear))] = true
				}
			}
		}
		// Only familiar words count, since a hotel or a room may be named in any language.
		if inHeader && vocab.Heading(text) != "" || (inHeader || c.index == t.channelAt) && t.nameOf(text).Kind == vocab.OwnChannel {
			h.notEnglish = h.notEnglish || vocab.IsNotEnglish(text)
		}
	}
}

// run is the nights, if in an order they follow one another day by day.
func (h *orderHints) run(order cell.Order) []chrono.Date {
	nights := slices.Sorted(maps.Keys(h.nights[order]))
	if len(nights) < shortestRun || int(nights[len(nights)-1]-nights[0]) >= len(nights) {
		return nil
	}
	return nights
}

// likelyOrder is empty where there is no hint, or the hints disagree.
func (h *orderHints) likelyOrder() (order cell.Order, reason string) {
	// Days of January are, the other way round, the first of each month, which people list too.
	telling := func(run []chrono.Date) bool { return run != nil && run[0].Time().Month() != time.January }
	switch monthFirst := h.run(cell.MonthFirst); {
	case h.notEnglish && monthFirst == nil:
		return cell.DayFirst, "the sheet's language writes them so"
	case telling(h.run(cell.DayFirst)):
		return cell.DayFirst, "they then follow day by day"
	case telling(monthFirst) && !h.notEnglish:
		return cell.MonthFirst, "they then follow day by day"
	}
	return "", ""
}
