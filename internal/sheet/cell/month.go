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
	if day, err := strconv.Atoi(text); err == nil {
		return day, isDay(day)
	}

	words := slices.DeleteFunc(vocab.Words(text), func(word string) bool {
		return vocab.Weekday(word) != 0 || vocab.IsDateFiller(word)
	})
	if len(words) != 1 || len(words[0]) > 2 {
		return 0, false
	}
	day = numberOf(words[0])
	return day, isDay(day)
}

func isDay(number int) bool { return number >= 1 && number <= 31 }

func isYear(number int) bool { return number >= 2000 && number < 2100 }

// ParseMonth reads a cell that is known to hold a month: 3, Mar, 03/2027, Mar-27, or a date within it.
func ParseMonth(text string) Month {
	words := vocab.Words(text)
	if len(words) > 2 {
		if date, ok := ParseMoment(text); ok && !date.Numeric {
			return Month{Name: time.Month(date.second), Year: date.Year}
		}
		return Month{}
	}

	var m Month
	for _, word := range words {
		switch number := numberOf(word); {
		case vocab.Month(word) != 0:
			m.Name = vocab.Month(word)
		case m.Name == 0 && number >= 1 && number <= 12:
			m.Name = time.Month(number)
		case isYear(number), len(word) == 2 && number > 0:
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
		m = ParseMonth(title) // 03/2027
		return m, m.Name != 0
	}

	for _, segment := range vocab.Segments(title) {
		for _, mention := range monthsIn(segment) {
			if mentioned && mention.Name != m.Name {
				return Month{}, true
			}
			mentioned = true

			if mention.Year != 0 {
				m = mention.Month
			} else if mention.isSubject {
				m.Name = mention.Name
			}
		}
	}
	return m, mentioned
}

// monthMention is a month's name in a title.
type monthMention struct {
	Month
	isSubject bool // the segment says little else
}

func monthsIn(segment string) []monthMention {
	words := slices.DeleteFunc(vocab.Words(segment), vocab.IsDateFiller)
	saysLittleElse := len(vocab.TellingWords(segment)) == 0

	var mentions []monthMention
	for i, word := range words {
		before, after := wordAt(words, i-1), wordAt(words, i+1)
		inDate := isDay(numberOf(before)) || isDay(numberOf(after))
		if vocab.Month(word) == 0 || inDate || vocab.IsLodging(before) { // Hotel Mars
			continue
		}

		// Short names are other words too: may is a verb, pro is per, and mar is Tuesday.
		isSure := len(word) > 3 || saysLittleElse && isMonthWord(word) && vocab.Weekday(word) == 0
		mention := monthMention{Month: Month{Name: vocab.Month(word)}, isSubject: saysLittleElse && isSure}
		if isYear(numberOf(after)) {
			mention.Year = numberOf(after)
		}
		if isSure || mention.Year != 0 || slices.ContainsFunc(words[i+1:], isMonthWord) {
			mentions = append(mentions, mention)
		}
	}
	return mentions
}

func isMonthWord(word string) bool { return vocab.Month(word) != 0 && word != "pro" }

func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}
