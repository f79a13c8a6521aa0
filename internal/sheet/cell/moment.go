package cell

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Order is whether the day or the month comes first in a date such as 03/04/2027.
type Order string

// The orders.
const (
	DayFirst   Order = "day-first"
	MonthFirst Order = "month-first"
)

// LeapYear stands in for an unknown year, since every day of the calendar exists in it.
const LeapYear = 2000

// Moment is a date, perhaps with a time of day, as a cell has it.
type Moment struct {
	Year    int  // zero if the cell has none
	Numeric bool // the text does not say which number is the day and which the month
	Dotted  bool // written 11.3., which is the custom only where the day comes first
	Weekday vocab.Weekdays

	first, second int // the day and the month, unless Numeric
	clock         clock
}

// Date is the day meant in an order, taking year if the cell has none. It is zero if there is no such day.
func (m Moment) Date(order Order, year int) chrono.Date {
	day, month := m.first, m.second
	if m.Numeric && order == MonthFirst {
		day, month = month, day
	}
	if m.Year != 0 {
		year = m.Year
	}

	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if t.Day() != day || month < 1 || month > 12 || year < 1970 || year > 9999 {
		return 0
	}
	return chrono.DateOf(t)
}

// NeedsOrder reports a date that the two orders read differently.
func (m Moment) NeedsOrder() bool {
	return m.Numeric && m.Date(DayFirst, LeapYear) != m.Date(MonthFirst, LeapYear)
}

// HasTime reports a time of day other than midnight.
func (m Moment) HasTime() bool { return m.clock.sinceMidnight != 0 }

// Instant is the cell's time of day on a date, in the cell's own time zone or else in the one given.
func (m Moment) Instant(date chrono.Date, zone *time.Location) chrono.Instant {
	if m.clock.zone != nil {
		zone = m.clock.zone
	}

	t := date.Time().Add(m.clock.sinceMidnight)
	local := time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone)
	return chrono.InstantOf(local)
}

// momentOf takes the wall-clock time of t. The zone is nil if the cell named none.
func momentOf(t time.Time, zone *time.Location) Moment {
	year, month, day := t.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, t.Location())
	return Moment{
		Year:   year,
		first:  day,
		second: int(month),
		clock:  clock{sinceMidnight: t.Sub(midnight), zone: zone},
	}
}

// Excel's numbers for the first days of 2000 and 2100.
const (
	serialOf2000 = 36526
	serialOf2100 = 73051
)

// ParseSerial reads a date of this century that has become a bare number: Excel's count of days, 20270312,
// or Unix time in seconds or milliseconds.
func ParseSerial(text string) (Moment, bool) {
	inThisCentury := func(t time.Time) bool { return t.Year() >= 2000 && t.Year() < 2100 }
	if t, err := time.Parse("20060102", text); err == nil && inThisCentury(t) {
		return momentOf(t, nil), true
	}

	if count, err := strconv.ParseInt(text, 10, 64); err == nil {
		for _, t := range []time.Time{time.Unix(count, 0), time.UnixMilli(count)} {
			if inThisCentury(t) {
				return momentOf(t.UTC(), time.UTC), true
			}
		}
	}

	days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err == nil && days >= serialOf2000 && days < serialOf2100 {
		return momentOf(grid.SerialTime(days), nil), true
	}
	return Moment{}, false
}

// ParseMoment reads a date in figures or with its month's name, perhaps with a weekday and a time.
func ParseMoment(text string) (Moment, bool) {
	if m, ok := parseISO(text); ok {
		return m, m.Year >= 1970
	}
	if len(text) > longestDate || !strings.ContainsFunc(text, isDigit) {
		return Moment{}, false
	}

	clock, rest, ok := cutClock(text)
	if !ok {
		return Moment{}, false
	}
	m, ok := parseDate(rest)
	m.clock = clock
	return m, ok && (m.Date(DayFirst, LeapYear) != 0 || m.Date(MonthFirst, LeapYear) != 0)
}

// ParseDate reads a cell that is known to hold a date, so that a bare number is one too.
func ParseDate(text string) (Moment, bool) {
	if m, ok := ParseMoment(text); ok {
		return m, true
	}
	return ParseSerial(text)
}

func parseISO(text string) (Moment, bool) {
	const dateLength = len(time.DateOnly)
	if len(text) < dateLength || text[4] != '-' {
		return Moment{}, false
	}

	if len(text) > dateLength && text[dateLength] == 'T' {
		t, err := time.Parse(time.RFC3339, text)
		_, offset := t.Zone()
		zone := time.FixedZone("", offset)
		return momentOf(t.In(zone), zone), err == nil
	}

	layout := time.DateOnly
	if len(text) > dateLength {
		layout = time.DateTime
	}
	t, err := time.Parse(layout, text)
	return momentOf(t, nil), err == nil
}

const (
	yearFirstShape  = `\d{4}[-/.]\d\d?[-/.]\d\d?`
	numericShape    = `\d\d?(?:[-/]|\. ?)\d\d?(?:(?:[-/]|\. ?)(?:\d{4}|\d\d\b)|\.)?`
	dayMonthShape   = `\d\d?\S{0,2} (?:de )?\pL{3,}\.?(?: (?:de )?\d{4})?`
	monthDayShape   = `\pL{3,}\.? \d\d?\S{0,2},? \d{4}`
	timeOfDayShape  = `(?:T|,? (?:\pL{1,4} ){0,2})\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m)?`
	zoneSuffixShape = `(?: ?(?:z|utc|gmt|cest|cet)\b)?(?:[-+]\d\d:?\d\d)?`
)

var momentShape = regexp.MustCompile(
	`(?i)(` + yearFirstShape + `|` + numericShape + `|` + dayMonthShape + `|` + monthDayShape + `)` +
		`(?:` + timeOfDayShape + zoneSuffixShape + `)?`)

// FindMoments is the dates within a title or a note.
func FindMoments(text string) []Moment {
	var all []Moment
	for _, match := range momentShape.FindAllStringSubmatch(text[:min(len(text), longestTitle)], -1) {
		withTime, dateOnly := match[0], match[1]
		if m, ok := ParseMoment(withTime); ok {
			all = append(all, m)
		} else if m, ok := ParseMoment(dateOnly); ok {
			all = append(all, m)
		}
	}
	return all
}

var yearShape = regexp.MustCompile(`(?:^|\D)(20\d\d)(?:\D|$)`)

// FindYear is the first year of this century in a text, or zero.
func FindYear(text string) int {
	match := yearShape.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	return numberOf(match[1])
}

// numberOf is zero for a text that is no number.
func numberOf(digits string) int {
	number, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return number
}
