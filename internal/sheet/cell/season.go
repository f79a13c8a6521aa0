package cell

import (
	"regexp"
	"strings"
)

// Season is a first and a last night.
type Season struct{ First, Last Moment }

var seasonBreak = regexp.MustCompile(`(?i)[-–—]|\s(to|until|až|do|al|a|hasta|bis|au)\s`)

// ParseSeason reads two dates with a dash or "to" between them, perhaps after a name: "High: 1.6.–31.8.2027".
func ParseSeason(text string) (Season, bool) {
	if len(text) > 2*longestDate {
		return Season{}, false
	}

	for _, at := range seasonBreak.FindAllStringIndex(text, -1) {
		last, ok := ParseMoment(strings.Trim(text[at[1]:], " )"))
		if !ok {
			continue
		}
		start := strings.TrimSpace(text[:at[0]])
		if first, ok := dateAfterName(start); ok {
			return Season{First: first, Last: last}, true
		}
		if first, ok := earlierDayOf(last, start); ok {
			return Season{First: first, Last: last}, true
		}
	}
	return Season{}, false
}

func dateAfterName(text string) (Moment, bool) {
	if m, ok := ParseMoment(text); ok {
		return m, true
	}
	return ParseMoment(text[max(0, strings.IndexFunc(text, isDigit)):])
}

// earlierDayOf reads the bare day that starts "1.–30.6.2027" or "1-30 June", in the month of the last night.
func earlierDayOf(last Moment, text string) (Moment, bool) {
	day, ok := ParseDay(text)
	if !ok || last.Numeric && !last.Dotted || day >= last.first {
		return Moment{}, false
	}
	return Moment{Year: last.Year, first: day, second: last.second}, true
}
