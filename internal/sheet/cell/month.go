package cell

import (
	"slices"
	"strconv"
	"time"

	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Month is one that bare day numbers can belong to. The zero value is none.
type Month struct {
	Name time.Month
	Year int // zero if the text has none
}

// ParseDay reads a day of the month, perhaps with its weekday: 13, 13., Sat 13th.
func ParseDay(text string) (day int, ok bool) {
	day, err := strconv.Atoi(text)
	if err != nil {
		words := slices.DeleteFunc(vocab.Words(text), func(word string) bool { return vocab.Weekday(word) != 0 || vocab.IsDateFiller(word) })
		if len(words) == 1 && len(words[0]) <= 2 {
			day, _ = strconv.Atoi(words[0])
		}
	}
	return day, day >= 1 && day <= 31
}

// ParseMonth reads a cell that is known to hold a month: 3, Mar, 03/2027, Mar-27, or a date within it.
func ParseMonth(text string) (m Month) {
	words := vocab.Words(text)
	if len(words) > 2 {
		if date, ok := ParseMoment(text); ok && !date.Numeric {
			return Month{time.Month(date.second), date.Year}
		}
		return m
	}
	for _, word := range words {
		switch number, _ := strconv.Atoi(word); {
		case vocab.Month(word) != 0:
			m.Name = vocab.Month(word)
		case m.Name == 0 && number >= 1 && number <= 12:
			m.Name = time.Month(number)
		case len(word) == 4 && number/100 == 20, len(word) == 2 && number > 0:
			m.Year = 2000 + number%100
		default:
			return Month{}
		}
	}
	return m
}

// FindMonth is the month that a title is about, leaving whole dates aside. A title may mention months and
// still give none: it names several, or one in passing.
func FindMonth(title string) (m Month, mentioned bool) {
	words := vocab.Words(title)
	if len(words) == 2 && vocab.IsNumber(words[0]) && vocab.IsNumber(words[1]) && len(words[0]+words[1]) > 4 {
		m = ParseMonth(title)
		return m, m.Name != 0
	}
	for _, segment := range vocab.Segments(title) {
		words, bare := slices.DeleteFunc(vocab.Words(segment), vocab.IsDateFiller), len(vocab.TellingWords(segment)) == 0
		for i, word := range words {
			name, before, after := vocab.Month(word), numberAt(words, i-1), numberAt(words, i+1)
			inDate, inName := before >= 1 && before <= 31 || after >= 1 && after <= 31, i > 0 && vocab.IsLodging(words[i-1]) // Hotel Mars
			// Short names are other words too: may is a verb, pro is per, and mar is Tuesday.
			sure := len(word) > 3 || bare && isMonthWord(word) && vocab.Weekday(word) == 0
			switch dated := after/100 == 20; {
			case name == 0 || inDate || inName || !sure && !dated && !slices.ContainsFunc(words[i+1:], isMonthWord):
			case mentioned && name != m.Name:
				return Month{}, true
			case dated:
				m, mentioned = Month{name, after}, true
			case bare && sure:
				m.Name, mentioned = name, true
			default:
				mentioned = true
			}
		}
	}
	return m, mentioned
}

func isMonthWord(word string) bool { return vocab.Month(word) != 0 && word != "pro" }

func numberAt(words []string, i int) (number int) {
	if i >= 0 && i < len(words) {
		number, _ = strconv.Atoi(words[i])
	}
	return number
}
