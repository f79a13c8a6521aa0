package sheet

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// readTimes is when a sheet's prices were read.
type readTimes struct {
	fallback chrono.Instant // where no column says; zero until the first row of prices

	// The last cell that said, which an empty one repeats.
	text string
	zone *time.Location
	at   chrono.Instant
}

// readTime is when a row's prices were read.
func (t *table) readTime(row grid.Row, nights season) (chrono.Instant, error) {
	b, times := t.block, &t.readTimes
	if t.options.ReadAt != 0 {
		t.summary.ReadAt = t.options.ReadAt
		return t.options.ReadAt, nil
	}
	if times.fallback == 0 {
		times.fallback = t.titleTime(cmp.Or(nights.first, b.prices[0].season.first))
		t.summary.ReadAt = cmp.Or(t.summary.ReadAt, times.fallback)
	}

	text := row.Text(b.readAtColumn)
	if clock := row.Text(b.readTimeColumn); text != "" && clock != "" {
		text += " " + clock
	}
	if text == "" || text == times.text && t.locale.Zone == times.zone {
		return cmp.Or(times.at, times.fallback), nil
	}

	m, ok := t.momentIn(text)
	if !ok {
		return 0, t.errorAt(row, b.readAtColumn, "%s is not a date and time, such as 2027-03-10 06:15", quote(text)).
			settledBy(OptionColumns, roleChoice(b.readAtColumn, vocab.Ignore))
	}
	date, err := t.dateOf(m, row, b.readAtColumn)
	if err != nil {
		return 0, err
	}

	zone := t.locale.Zone
	if slices.Contains(vocab.Words(b.Columns[b.readAtColumn].Heading), "utc") {
		zone = time.UTC
	}
	times.text = text
	times.zone = t.locale.Zone
	times.at = m.Instant(date, zone)
	t.summary.ReadAtFromSheet = true
	return times.at, nil
}

// reportLeadDays is how long before its first night a report is taken to have been made, where its date leaves doubt.
const reportLeadDays = 45

// titleTime is when the title says that the prices were read, or else now. It needs the first night, since a
// report's date often has no year and no day above 12.
func (t *table) titleTime(firstNight chrono.Date) chrono.Instant {
	m := t.title.ReadAt
	if m == nil {
		return t.now
	}

	dates := t.possibleDates(*m, firstNight.Time().Year())
	if len(dates) > 1 {
		dates = slices.DeleteFunc(dates, func(d chrono.Date) bool {
			return d > firstNight+1 || d < firstNight-reportLeadDays
		})
	}
	if len(dates) != 1 {
		t.result.note("The date on which the sheet says it was made is unclear, and was not used.")
		return t.now
	}

	at := m.Instant(dates[0], t.locale.Zone)
	if at > t.now {
		t.result.note("The time at which the sheet says it was made, %s, has not come yet, and was not used.",
			prose.Time(at, t.locale.Zone))
		return t.now
	}
	t.summary.ReadAtFromSheet = true
	return at
}

// possibleDates reads a date in each order that the sheet allows, in a year and in the one before.
func (t *table) possibleDates(m cell.Moment, year int) []chrono.Date {
	orders := []cell.Order{cell.DayFirst, cell.MonthFirst}
	if t.dates.order != "" {
		orders = []cell.Order{t.dates.order}
	}

	var dates []chrono.Date
	for _, order := range orders {
		for _, year := range []int{year, year - 1} {
			if date := m.Date(order, year); date != 0 && !slices.Contains(dates, date) {
				dates = append(dates, date)
			}
		}
	}
	return dates
}
