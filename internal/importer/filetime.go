package importer

import (
	"regexp"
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
}

const monthNames = "jan feb mar apr may jun jul aug sep oct nov dec"

// The ways in which a name gives a day. Each may go on with a time, as in 2027-03-10_0615.
var (
	monthName = `(?P<name>` + strings.ReplaceAll(monthNames, " ", "|") + `)[a-z]*`

	dayPatterns = []*regexp.Regexp{
		dayPattern(`(?P<year>20\d\d)[-_. ](?P<month>\d\d?)[-_. ](?P<day>\d\d?)`),
		dayPattern(`(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)`),
		dayPattern(`(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>20\d\d)`),
		dayPattern(`(?P<either>\d\d?)[-_ ](?P<other>\d\d?)[-_ ](?P<year>20\d\d)`),
		dayPattern(`(?P<day>\d\d?)[-_. ]*` + monthName + `[-_., ]*(?P<year>20\d\d)`),
		dayPattern(monthName + `[-_. ]*(?P<day>\d\d?)[-_., ]+(?P<year>20\d\d)`),
	}
)

func dayPattern(day string) *regexp.Regexp {
	const clock = `(?:[-_t ]?(?P<hour>[01]\d|2[0-3])[-_.:h]?(?P<minute>[0-5]\d)(?:[-_.:]?[0-5]\d)?)?`
	return regexp.MustCompile(`(?:^|\D)` + day + clock + `(?:\D|$)`)
}

var yearInName = regexp.MustCompile(`20[2-9]\d`)

// timeInName finds the one clear day in a name. With two years in it, the name gives a period: that of the stays.
func timeInName(name string) nameTime {
	name = strings.ToLower(name)
	for _, pattern := range dayPatterns {
		found := pattern.FindStringSubmatch(name)
		if found == nil {
			continue
		}
		if yearInName.MatchString(strings.Replace(name, found[0], " ", 1)) {
			return nameTime{}
		}

		return timeOfParts(func(part string) string {
			if at := pattern.SubexpIndex(part); at >= 0 {
				return found[at]
			}
			return ""
		})
	}
	return nameTime{}
}

func timeOfParts(part func(string) string) nameTime {
	number := func(name string) int {
		n, _ := strconv.Atoi(part(name)) // zero for a part that the name does not have
		return n
	}

	day, month := number("day"), number("month")
	if name := part("name"); name != "" {
		month = strings.Index(monthNames, name)/len("jan ") + 1
	}
	if either, other := number("either"), number("other"); either != 0 {
		day, month = max(either, other), min(either, other)
		if day <= 12 && day != month {
			return nameTime{}
		}
	}

	date := time.Date(number("year"), time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if date.Day() != day || int(date.Month()) != month {
		return nameTime{}
	}
	return nameTime{
		day:     chrono.DateOf(date),
		hasTime: part("hour") != "",
		hour:    number("hour"),
		minute:  number("minute"),
	}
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
