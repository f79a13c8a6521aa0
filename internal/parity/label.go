package parity

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func isSeparator(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

// These letters carry their accent inside, where Unicode cannot take it off.
var strokedLetters = strings.NewReplacer(
	"ł", "l", "ø", "o", "đ", "d", "ħ", "h", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe", "ς", "σ",
)

// Fold makes text lower case and takes its accents off. Marks that other scripts spell with are kept.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}

	unaccented := strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' { // the combining accents
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))

	return norm.NFC.String(strokedLetters.Replace(unaccented))
}

var fillerWords = []string{"room", "with", "and", "a", "the"}

// A plus between words is punctuation, as in Double + Balcony. Any other keeps Superior+ apart from Superior.
var joiningPlus = regexp.MustCompile(`\s\+\s+(\S)|\+([\pL\pN])`)

// LabelWords is a room label's words without letter case, accents, punctuation and filler words.
func LabelWords(label string) []string {
	label = Fold(label)
	if strings.Contains(label, "+") {
		label = joiningPlus.ReplaceAllString(label, " $1$2")
	}

	words := strings.FieldsFunc(label, func(r rune) bool { return isSeparator(r) && r != '+' })
	if len(words) == 0 {
		return nil
	}

	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillerWords, word) })
	if len(words) == 0 {
		return []string{"room"} // still a label, unlike none at all
	}
	return words
}

// LabelKey is equal for room labels that match, and empty for one that says nothing.
func LabelKey(label string) string {
	var key strings.Builder
	endsInDigit := false

	for _, word := range LabelWords(label) {
		// Sea-view is Seaview, but 1-2 is not 12.
		if endsInDigit && unicode.IsDigit(rune(word[0])) {
			key.WriteByte(' ')
		}
		key.WriteString(word)
		endsInDigit = unicode.IsDigit(rune(word[len(word)-1]))
	}
	return key.String()
}
