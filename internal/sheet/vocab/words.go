// Package vocab knows the words of hotels' spreadsheets in English, Czech, Spanish, German, French and
// Italian. Words match whatever their letter case, accents, spacing and punctuation.
package vocab

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/stayparity/stayparity/internal/parity"
)

// longestText is where a cell stops being a word or a title and becomes prose.
const longestText = 1000

// Words cuts text into folded words and numbers. LOS2 is two of them.
func Words(text string) []string {
	text = parity.Fold(norm.NFKC.String(text[:min(len(text), longestText)]))
	var words []string
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start := 0
		for i := 1; i <= len(field); i++ {
			if i == len(field) || IsNumber(field[i:]) != IsNumber(field[start:]) {
				words, start = append(words, field[start:i]), i
			}
		}
	}
	return words
}

// IsNumber reports whether one of Words is a number.
func IsNumber(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

// Key is equal for texts that match.
func Key(text string) string { return strings.Join(Words(text), "") }

// phrases gives each of its phrases, by Key, a meaning.
type phrases[T comparable] map[string]T

// meanings takes each meaning's phrases with commas between them.
func meanings[T comparable](lists map[T]string) phrases[T] {
	all := phrases[T]{}
	for meaning, list := range lists {
		for phrase := range strings.SplitSeq(list, ",") {
			if earlier, taken := all[Key(phrase)]; taken && earlier != meaning {
				panic("vocab: two meanings for " + phrase)
			}
			all[Key(phrase)] = meaning
		}
	}
	return all
}

func set(list string) phrases[bool] { return meanings(map[bool]string{true: list}) }

// is looks up the words as one phrase.
func (p phrases[T]) is(words []string) T { return p[strings.Join(words, "")] }

// within finds the longest phrase among the words, so that "non refundable" is never "refundable".
func (p phrases[T]) within(words []string) (meaning T) {
	for length := min(len(words), 5); length > 0; length-- {
		for start := range len(words) - length + 1 {
			if meaning, found := p[strings.Join(words[start:start+length], "")]; found {
				return meaning
			}
		}
	}
	return meaning
}

func without(words []string, drop phrases[bool]) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return drop[word] })
}

var czechStems = []string{"cena", "ceny", "pokoj", "vlastn", "vyprod", "hotelu", "kan\xe1l", "k\xe8", "z\xb3", "p\xf8\xed", "n\xe1\x9a", "b\xf8ez"}

// CodePage is the one that Windows saves a sheet's language in: Czech has another than the other five.
// The bytes do not say which, and x/net's charset takes both for Windows-1252, where Kč reads Kè and zł reads z³.
func CodePage(content string) string {
	start := []byte(content[:min(len(content), 1<<16)])
	for i, letter := range start {
		if letter >= 'A' && letter <= 'Z' || letter >= 0xc0 {
			start[i] |= 0x20
		}
	}
	text, stems := string(start), 0
	for _, stem := range czechStems {
		if strings.Contains(text, stem) {
			stems++
		}
	}
	// Alone, cena may be the Spanish or Italian dinner.
	if stems > 1 || stems == 1 && !strings.Contains(text, "cena") {
		return "windows-1250"
	}
	return "windows-1252"
}
