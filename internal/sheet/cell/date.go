package cell

import (
	"regexp"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// dateWords is the words of a date, by what they are.
type dateWords struct {
	numbers     []string
	month       string
	monthAt     int // how many of the numbers stand before it
	weekdayName vocab.Weekdays
}

// readDateWords fails on a word that has no place in a date.
func readDateWords(text string) (d dateWords, ok bool) {
	for _, word := range vocab.Words(text) {
		// "st" is the ending of 1st, and elsewhere the Czech Wednesday.
		isFiller := vocab.IsDateFiller(word) && len(d.numbers) > 0 && (word != "st" || len(d.numbers) == 1)

		switch {
		case vocab.IsNumber(word):
			d.numbers = append(d.numbers, word)
		case vocab.Month(word) != 0 && (d.month == "" || vocab.Weekday(d.month) != 0):
			d.weekdayName |= vocab.Weekday(d.month) // in "mar 9 mar", the first is Tuesday
			d.month, d.monthAt = word, len(d.numbers)
		case isFiller:
		case vocab.Weekday(word) != 0:
			d.weekdayName |= vocab.Weekday(word)
		case !vocab.IsDateFiller(word):
			return d, false
		}
	}

	// In "mar 9/3" and "mar 9/3/2027" the numbers hold the month, so the word is Tuesday.
	// Its languages all put the day first, so "Mar 12-14" is in March.
	hasMonth := len(d.numbers) >= 2 && numberOf(d.numbers[1]) <= 12
	dayAndMonth := d.monthAt == 0 && len(d.numbers) == 2 && !strings.Contains(text, ",")
	if vocab.Weekday(d.month) != 0 && hasMonth && (len(d.numbers) == 3 || dayAndMonth) {
		d.weekdayName, d.month = vocab.Weekday(d.month), ""
	}
	return d, true
}

var twoDaysAfterMonth = regexp.MustCompile(`\pL\.? +(\d\d?)\pL{0,2} *([-–—/&+]) *(\d\d?)(?:\D|$)`)

// namesTwoDays reports "12-14 March" or "March 22/23", whose second number is no year.
func (d dateWords) namesTwoDays(text string) bool {
	switch {
	case d.month == "" || len(d.numbers) < 2:
		return false
	case d.monthAt > 0:
		return d.monthAt > 1 && len(d.numbers[0]) <= 2
	}

	match := twoDaysAfterMonth.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	apart := numberOf(match[3]) - numberOf(match[1])
	return apart == 1 || match[2] != "/" // "Mar 12/27" has a year
}

// earliestShortYear keeps 27-03-12, which has its year first, from passing for a night in 2012.
const earliestShortYear = 20

// parseDate reads a date that has no time of day.
func parseDate(text string) (Moment, bool) {
	words, ok := readDateWords(text)
	if !ok || words.namesTwoDays(text) {
		return Moment{}, false
	}
	m := Moment{Weekday: words.weekdayName}
	numbers := words.numbers

	needed := 2 // numbers beside the year
	if words.month != "" {
		needed = 1
	}

	yearFirst := len(numbers) > 1 && len(numbers[0]) == 4
	switch {
	case yearFirst:
		m.Year, numbers = numberOf(numbers[0]), numbers[1:]
	case len(numbers) == needed+1 && len(numbers[needed]) == 4:
		m.Year, numbers = numberOf(numbers[needed]), numbers[:needed]
	case len(numbers) == needed+1 && len(numbers[needed]) == 2 && numberOf(numbers[needed]) >= earliestShortYear:
		m.Year, numbers = 2000+numberOf(numbers[needed]), numbers[:needed]
	}

	switch {
	case len(numbers) != needed:
		return Moment{}, false
	case words.month != "":
		m.first, m.second = numberOf(numbers[0]), int(vocab.Month(words.month))
	case yearFirst:
		m.first, m.second = numberOf(numbers[1]), numberOf(numbers[0])
	case !strings.ContainsAny(text, "./-"):
		return Moment{}, false
	default:
		m.first, m.second = numberOf(numbers[0]), numberOf(numbers[1])
		m.Numeric = true
		m.Dotted = !strings.ContainsAny(text, "/-")
	}
	return m, true
}
