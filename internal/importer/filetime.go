package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// nameTime is the day, and perhaps the time of day, that a file's name gives. The zero value is none.
type nameTime struct {
	day     chrono.Date
	hasTime bool
	hour    int
	minute  int
	unclear bool // the name can be read as several past days, and so gives none
}

const monthNames = "jan feb mar apr may jun jul aug sep oct nov dec"

// dayForm is a way in which a name gives a day. It may go on with a time, as in 2027-03-10_0615.
type dayForm struct {
	pattern *regexp.Regexp
	orders  []string // in which the day, the month and the year may stand
}

const (
	longYear  = `(20\d\d)`
	shortYear = `([2-9]\d)`
	oneOrTwo  = `(\d\d?)`
	twoDigits = `(\d\d)`
)

var (
	monthName = `(` + strings.ReplaceAll(monthNames, " ", "|") + `)[a-z]*`

	dayForms = []dayForm{
		newDayForm(longYear+`[-_. ]`+oneOrTwo+`[-_. ]`+oneOrTwo, "ymd"),
		newDayForm(longYear+twoDigits+twoDigits, "ymd"),
		newDayForm(oneOrTwo+`\. ?`+oneOrTwo+`\. ?`+longYear, "dmy"),
		newDayForm(oneOrTwo+`[-_. ]`+oneOrTwo+`[-_. ]`+longYear, "dmy", "mdy"),
		newDayForm(twoDigits+twoDigits+longYear, "dmy", "mdy"),
		newDayForm(oneOrTwo+`[-_. ]*`+monthName+`[-_., ]*`+longYear, "dmy"),
		newDayForm(monthName+`[-_. ]*`+oneOrTwo+`[-_., ]+`+longYear, "mdy"),
		newDayForm(oneOrTwo+`[-_. ]*`+monthName+`[-_. ]*`+shortYear, "dmy"),
		newDayForm(oneOrTwo+`\.`+oneOrTwo+`\.`+oneOrTwo, "dmy", "mdy", "ymd"),
		newDayForm(oneOrTwo+`[-_]`+oneOrTwo+`[-_]`+oneOrTwo, "dmy", "mdy", "ymd"),
		newDayForm(twoDigits+twoDigits+twoDigits, "dmy", "mdy", "ymd"),
	}
)

func newDayForm(day string, orders ...string) dayForm {
	const clock = `(?:[-_t ]?([01]\d|2[0-3])[-_.:h]?([0-5]\d)(?:[-_.:]?[0-5]\d)?)?`
	return dayForm{pattern: regexp.MustCompile(`(?:^|\D)` + day + clock + `(?:\D|$)`), orders: orders}
}

var (
	yearInName   = regexp.MustCompile(`20[2-9]\d`)
	monthAndYear = regexp.MustCompile(`(^|\D)\d\d20[2-9]\d(\D|$)`) // 122026 is not 20 December
)

// timeInName finds the one day that a name can give and that is not after today.
func timeInName(name string, today chrono.Date) nameTime {
	name = monthAndYear.ReplaceAllString(strings.ToLower(name), " ")

	for _, form := range dayForms {
		found := form.pattern.FindStringSubmatch(name)
		days := form.daysIn(found, today)
		if len(days) == 0 {
			continue
		}

		// With two days in it, the name gives a period: that of the stays.
		afterDay := name[form.pattern.FindStringSubmatchIndex(name)[7]:]
		hasAnotherDay := len(form.daysIn(form.pattern.FindStringSubmatch(afterDay), today)) > 0
		if hasAnotherDay || yearInName.MatchString(strings.Replace(name, found[0], " ", 1)) {
			return nameTime{}
		}

		days = slices.DeleteFunc(days, func(day chrono.Date) bool { return day > today })
		if len(days) != 1 {
			return nameTime{unclear: len(days) > 1}
		}
		return nameTime{day: days[0], hasTime: found[4] != "", hour: numberIn(found[4]), minute: numberIn(found[5])}
	}
	return nameTime{}
}

// daysIn reads a match, which may be nil, in each of the form's orders.
func (f dayForm) daysIn(found []string, today chrono.Date) []chrono.Date {
	// Two digits are taken for a year only near this one, since a name may hold any other number.
	const nearYears = 2

	if found == nil {
		return nil
	}

	var days []chrono.Date
	for _, order := range f.orders {
		part := func(letter string) string { return found[1+strings.Index(order, letter)] }

		day, month, year := numberIn(part("d")), numberIn(part("m")), numberIn(part("y"))
		if at := strings.Index(monthNames, part("m")); at >= 0 {
			month = at/len("jan ") + 1
		}
		if year < 100 {
			year += 2000
			if thisYear := today.Time().Year(); year < thisYear-nearYears || year > thisYear+nearYears {
				continue
			}
		}

		date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
		if date.Day() == day && int(date.Month()) == month && !slices.Contains(days, chrono.DateOf(date)) {
			days = append(days, chrono.DateOf(date))
		}
	}
	return days
}

// numberIn is zero for a part that is missing or is a word.
func numberIn(part string) int {
	n, _ := strconv.Atoi(part)
	return n
}

// readTime is when prices that have no time of their own count as read: at the time in the name, at noon of a
// past day in it, or else when they were imported. So the latest of today's files is the newest.
func (n nameTime) readTime(zone *time.Location, importedAt chrono.Instant) chrono.Instant {
	if n.day == 0 || !n.hasTime && n.day >= importedAt.Date(zone) {
		return importedAt
	}

	hour := 12
	if n.hasTime {
		hour = n.hour
	}
	year, month, day := n.day.Time().Date()
	return min(chrono.InstantOf(time.Date(year, month, day, hour, n.minute, 0, 0, zone)), importedAt)
}
