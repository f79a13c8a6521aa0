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

// Moment is a date, perhaps with a time of day, as a cell has it.
type Moment struct {
	Year          int  // zero if the cell has none
	first, second int  // the day and the month, unless Numeric
	Numeric       bool // the text does not say which of the two is which
	Dotted        bool // written 11.3., which is the custom only where the day comes first
	Weekday       vocab.Weekdays

	clock time.Duration
	zone  *time.Location // nil if the cell names none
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
	return chrono.Date(t.Unix() / (24 * 60 * 60))
}

// Instant is the cell's time of day on a date, in the cell's own time zone or else in the one given.
func (m Moment) Instant(date chrono.Date, zone *time.Location) chrono.Instant {
	if m.zone != nil {
		zone = m.zone
	}
	t := date.Time().Add(m.clock)
	return chrono.InstantOf(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone))
}

func momentOf(t time.Time, zone *time.Location) Moment {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	clock := time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(t.Nanosecond())
	return Moment{Year: year, first: day, second: int(month), clock: clock, zone: zone}
}

// ParseSerial reads a date that has become a bare number: Excel's count of days, or 20270312.
func ParseSerial(text string) (Moment, bool) {
	if t, err := time.Parse("20060102", text); err == nil && t.Year() >= 2000 && t.Year() < 2100 {
		return momentOf(t, nil), true
	}
	days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(days >= 36526 && days < 73051) { // the years 2000 to 2099
		return Moment{}, false
	}
	return momentOf(grid.SerialTime(days), nil), true
}

var (
	clockShape = regexp.MustCompile(`(?i)(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?:\s*([ap])\.?m\b\.?)?(?:\s*(z|utc|gmt|cest|cet)\b)?(?:\s*([-+]\d\d?):?(\d\d)?$)?`)
	zoneHours  = map[string]int{"cet": 1, "cest": 2}
)

// ParseMoment reads a date in figures or with its month's name, perhaps with a weekday and a time.
func ParseMoment(text string) (Moment, bool) {
	if len(text) >= len(time.DateOnly) && text[4] == '-' {
		layout := time.DateOnly
		if len(text) > len(layout) && text[len(layout)] == 'T' {
			layout = time.RFC3339
		} else if len(text) > len(layout) {
			layout = time.DateTime
		}
		if t, err := time.Parse(layout, text); err == nil && layout == time.RFC3339 {
			return momentOf(t, t.Location()), t.Year() >= 1970
		} else if err == nil {
			return momentOf(t, nil), t.Year() >= 1970
		}
	}
	var m Moment
	if len(text) > 80 || !strings.ContainsFunc(text, isDigit) {
		return m, false
	}
	text, ok := m.cutClock(text)
	ok = ok && m.readDate(text)
	return m, ok && (m.Date(DayFirst, 2000) != 0 || m.Date(MonthFirst, 2000) != 0)
}

func (m *Moment) cutClock(text string) (rest string, ok bool) {
	mark := strings.IndexByte(text, ':')
	if mark < 0 && !strings.Contains(text, "h") {
		return text, true
	}
	start := max(0, mark-2)
	match := clockShape.FindStringSubmatch(text[start:])
	if match == nil {
		return text, true
	}
	number := func(group int) int { n, _ := strconv.Atoi(match[group]); return n }
	hour := number(1)
	if half := strings.ToLower(match[4]); half != "" {
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	m.clock = time.Duration(hour*3600+number(2)*60+number(3)) * time.Second
	if minutes := number(7); match[5] != "" || match[6] != "" {
		if strings.HasPrefix(match[6], "-") {
			minutes = -minutes
		}
		m.zone = time.FixedZone("", (zoneHours[strings.ToLower(match[5])]+number(6))*3600+minutes*60)
	}
	return strings.Replace(text, match[0], " ", 1), hour < 24 && number(2) < 60
}

func (m *Moment) readDate(text string) bool {
	var numbers []int
	var widths []int
	monthWord, monthAt := "", 0
	for _, word := range vocab.Words(text) {
		switch {
		case vocab.IsNumber(word):
			number, _ := strconv.Atoi(word[:min(len(word), 5)])
			numbers, widths = append(numbers, number), append(widths, len(word))
		case vocab.Month(word) != 0 && (monthWord == "" || vocab.Weekday(monthWord) != 0):
			m.Weekday |= vocab.Weekday(monthWord) // in "mar 9 mar", the first is Tuesday
			monthWord, monthAt = word, len(numbers)
		case vocab.IsDateFiller(word) && len(numbers) > 0 && (word != "st" || len(numbers) == 1):
		case vocab.Weekday(word) != 0:
			m.Weekday |= vocab.Weekday(word)
		case !vocab.IsDateFiller(word):
			return false
		}
	}
	if vocab.Weekday(monthWord) != 0 && (len(numbers) == 3 || monthAt == 0 && len(numbers) == 2 && widths[1] <= 2 && !strings.Contains(text, ",")) {
		m.Weekday, monthWord = vocab.Weekday(monthWord), ""
	}
	yearFirst := len(numbers) > 1 && widths[0] == 4
	if yearFirst {
		m.Year, numbers = numbers[0], numbers[1:]
	}
	needed := 2
	if monthWord != "" {
		needed = 1
	}
	if last := len(numbers) - 1; last == needed && !yearFirst && (widths[last] == 2 || widths[last] == 4) {
		if m.Year, numbers = numbers[last], numbers[:last]; widths[last] == 2 {
			m.Year += 2000
		}
	}
	switch {
	case len(numbers) != needed:
		return false
	case monthWord != "":
		m.first, m.second = numbers[0], int(vocab.Month(monthWord))
	case yearFirst:
		m.first, m.second = numbers[1], numbers[0]
	default:
		m.first, m.second, m.Numeric, m.Dotted = numbers[0], numbers[1], true, !strings.ContainsAny(text, "/-")
		return strings.ContainsAny(text, "./-")
	}
	return true
}

var momentShape = regexp.MustCompile(`(?i)(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?(?:[-/]|\. ?)\d\d?(?:(?:[-/]|\. ?)(?:\d{4}|\d\d\b)|\.)?|\d\d?\S{0,2} (?:de )?\pL{3,}\.?(?: (?:de )?\d{4})?|\pL{3,}\.? \d\d?\S{0,2},? \d{4})` +
	`((?:T|,? (?:\pL{1,4} ){0,2})\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|cest|cet)\b)?(?:[-+]\d\d:?\d\d)?)?`)

// FindMoments is the dates within a title or a note.
func FindMoments(text string) []Moment {
	var all []Moment
	for _, match := range momentShape.FindAllStringSubmatch(text[:min(len(text), 1000)], -1) {
		m, ok := ParseMoment(match[0])
		if !ok {
			m, ok = ParseMoment(match[1])
		}
		if ok {
			all = append(all, m)
		}
	}
	return all
}
