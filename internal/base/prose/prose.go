// Package prose writes numbers and times as people read them, alike in pages, e-mail and the terminal.
package prose

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Number groups thousands: 12,500.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count takes a noun whose plural ends in s: 1 night, 1,200 nights.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent rounds to one decimal place, so that a column of gaps lines up, but never down to zero.
func Percent(p money.Percent) string {
	tenths := (p + money.Point/20) / (money.Point / 10)
	if tenths == 0 && p > 0 {
		return p.String() + "%"
	}
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

// Span is a range of percentages as a sentence has it: 10%, 7.5–12%.
func Span(least, most money.Percent) string {
	short := func(p money.Percent) string { return strings.Replace(Percent(p), ".0%", "%", 1) }
	if short(least) == short(most) {
		return short(most)
	}
	return strings.TrimSuffix(short(least), "%") + "–" + short(most)
}

// Time names its zone, for a reader who may be in another.
func Time(at chrono.Instant, zone *time.Location) string {
	return at.Time().In(zone).Format("2 January 2006 at 15:04 MST")
}

// Day is a date within a sentence: 2 March 2027.
func Day(date chrono.Date) string { return date.Time().Format("2 January 2006") }

// List joins words with commas, and the last two with a conjunction: room, board and cancellation.
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Capitalised puts a text's first letter in upper case.
func Capitalised(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
