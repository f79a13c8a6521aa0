package source

import (
	"regexp"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

// Fuller boards come first, since their words contain the lesser ones'.
var boardWords = []struct {
	board parity.Board
	words *regexp.Regexp
}{
	{
		board: parity.AllInclusive,
		words: regexp.MustCompile(`all[ _-]inclusive`),
	},
	{
		board: parity.FullBoard,
		words: regexp.MustCompile(`full[ _-]board|all meals included|breakfast, lunch,? (&|and) dinner included`),
	},
	{
		board: parity.HalfBoard,
		words: regexp.MustCompile(`half[ _-]board|breakfast (&|and) dinner included`),
	},
	{
		board: parity.Breakfast,
		words: regexp.MustCompile(`^breakfast$|breakfast included|(with|includes|bed &|bed and) breakfast`),
	},
}

var (
	mealWords   = regexp.MustCompile(`breakfast|lunch|dinner|\bmeals?\b|(\b|_)board\b|inclusive`)
	deniedWords = regexp.MustCompile(`\b(no|without) (breakfast|meal)|not included|optional|available`)
	priceWords  = regexp.MustCompile(`\p{Sc}|\b([A-Z]{3}|Kč|zł|Rs\.?) ?\d|\d ?([A-Z]{3}\b|Kč|zł)`)
)

// BoardIn is the board that English text says is included. It is room only if the text names no meal,
// denies one or offers it for a price, and unknown if it names one in words that we do not know.
func BoardIn(text string) parity.Board {
	text = strings.Join(strings.Fields(text), " ")
	lower := strings.ToLower(text)

	costsExtra := priceWords.MatchString(text) && !strings.Contains(lower, "included")
	if !mealWords.MatchString(lower) || deniedWords.MatchString(lower) || costsExtra {
		return parity.RoomOnly
	}

	for _, meaning := range boardWords {
		if meaning.words.MatchString(lower) {
			return meaning.board
		}
	}
	return parity.BoardUnknown
}
