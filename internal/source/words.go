package source

import (
	"regexp"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Fuller boards come first, since their words contain the lesser ones'.
var boardWords = []struct {
	board parity.Board
	words *regexp.Regexp
}{
	{parity.AllInclusive, regexp.MustCompile(`all[ _-]inclusive`)},
	{parity.FullBoard, regexp.MustCompile(`full[ _-]board|all meals included|breakfast, lunch,? (&|and) dinner included`)},
	{parity.HalfBoard, regexp.MustCompile(`half[ _-]board|breakfast (&|and) dinner included`)},
	{parity.Breakfast, regexp.MustCompile(`^breakfast$|breakfast included|(with|includes|bed &|bed and) breakfast`)},
}

var (
	mealWords  = regexp.MustCompile(`breakfast|lunch|dinner|\bmeals?\b|\bboard\b|inclusive`)
	extraWords = regexp.MustCompile(`\b(no|not|without|optional|available)\b|\p{Sc}|\b[a-z]{2,3}\.? ?\d|\d ?[a-z]{2,3}$`)
)

// BoardIn is the board that English text says is included. It is room only if the text names no meal, or
// only denies one or offers it for a price, and unknown if it names one in words that we do not know.
func BoardIn(text string) parity.Board {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	if !mealWords.MatchString(strings.ReplaceAll(text, "_", " ")) || extraWords.MatchString(text) {
		return parity.RoomOnly
	}
	for _, meaning := range boardWords {
		if meaning.words.MatchString(text) {
			return meaning.board
		}
	}
	return parity.BoardUnknown
}

var longDate = regexp.MustCompile(`\d{1,2} [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d{1,2}, \d{4}`)

// LongDateIn finds a date such as 21 January 2027 in English text, or gives zero.
func LongDateIn(text string) chrono.Date {
	found := longDate.FindString(strings.Join(strings.Fields(text), " "))
	for _, layout := range []string{"2 January 2006", "January 2, 2006"} {
		if t, err := time.Parse(layout, found); err == nil {
			return max(0, chrono.DateOf(t))
		}
	}
	return 0
}
