// Package vocab knows the words of hotels' spreadsheets in English, Czech, Spanish, German, French and
// Italian. Words match whatever their letter case, accents, spacing and punctuation.
package vocab

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/stayparity/stayparity/internal/parity"
)

// longestText is how many bytes of a cell are looked at. A longer one is prose, not a heading or a title.
const longestText = 1000

func shortened(text string) string { return text[:min(len(text), longestText)] }

// Words cuts text into words and numbers, in lower case and without accents. LOS2 is "los" and "2".
func Words(text string) []string {
	if text == "" {
		return nil
	}
	folded := parity.Fold(norm.NFKC.String(shortened(text)))

	var words []string
	for field := range strings.FieldsFuncSeq(folded, isSeparator) {
		start := 0
		for end := 1; end < len(field); end++ {
			if IsNumber(field[end:]) != IsNumber(field[start:]) {
				words = append(words, field[start:end])
				start = end
			}
		}
		words = append(words, field[start:])
	}
	return words
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// IsNumber reports whether one of Words is a number.
func IsNumber(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

// Key is equal for texts that have the same words.
func Key(text string) string { return strings.Join(Words(text), "") }

var segmentBreak = regexp.MustCompile(`\s+[-–—]\s+|[|/()\[\]\n,;:·•]`)

// Segments cuts a title or heading at its dashes, brackets and bars.
func Segments(text string) []string {
	var segments []string
	for _, segment := range segmentBreak.Split(shortened(text), -1) {
		if segment = strings.TrimSpace(segment); segment != "" {
			segments = append(segments, segment)
		}
	}
	return segments
}
