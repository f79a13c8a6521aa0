package cell

import (
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// dateWords is the words of a date, sorted by what they are.
type dateWords struct {
	numbers     []string
	month       string
	monthLeads  bool // it stands before all the numbers
	weekdayName vocab.Weekdays
}

// sortDateWords fails on a word that has no place in a date.
func sortDateWords(text string) (d dateWords, ok bool) {
	for _, word := range vocab.Words(text) {
		// "st" is the ending of 1st, and elsewhere the Czech Wednesday.
		isFiller := vocab.IsDateFiller(word) && len(d.numbers) > 0 && (word != "st" || len(d.numbers) == 1)

		switch {
		case vocab.IsNumber(word):
			d.numbers = append(d.numbers, word)
		case vocab.Month(word) != 0 && (d.month == "" || vocab.Weekday(d.month) != 0):
			d.weekdayName |= vocab.Weekday(d.month) // in "mar 9 mar", the first is Tuesday
			d.month, d.monthLeads = word, len(d.numbers) == 0
		case isFiller:
		case vocab.Weekday(word) != 0:
			d.weekdayName |= vocab.Weekday(word)
		case !vocab.IsDateFiller(word):
			return d, false
		}
	}

	// In "mar 9/3" and "mar 9/3/2027" the numbers hold the month, so the word is Tuesday.
	dayAndMonth := d.monthLeads && len(d.numbers) == 2 && len(d.numbers[1]) <= 2 && !strings.Contains(text, ",")
	if vocab.Weekday(d.month) != 0 && (len(d.numbers) == 3 || dayAndMonth) {
		d.weekdayName, d.month = vocab.Weekday(d.month), ""
	}
	return d, true
}

// parseDate reads a date that has no time of day.
func parseDate(text string) (Moment, bool) {
	words, ok := sortDateWords(text)
	if !ok {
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
	case len(numbers) == needed+1 && len(numbers[needed]) == 2:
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
