package parity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
	"golang.org/x/text/unicode/norm"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Channel is the hotel itself or a seller, as a lower-case slug.
type Channel string

// Direct is the hotel's own channel.
const Direct Channel = "direct"

var errLongChannel = fmt.Errorf("a channel's name must be at most %d characters", fault.MaxName)

// ParseChannel turns a name into its slug, so that Expedia.de and www.expedia.co.uk are both expedia.
func ParseChannel(name string) (Channel, error) {
	if utf8.RuneCountInString(name) > fault.MaxName {
		return "", errLongChannel
	}
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return Channel(name), nil
	}
	var words []string
	for part := range strings.FieldsSeq(Fold(name)) {
		words = append(words, strings.FieldsFunc(withoutDomain(part), notInWord)...)
	}
	slug := Channel(strings.Join(words, "-"))
	switch {
	case slug == "":
		return "", fmt.Errorf("%q is not direct or a seller's name", name)
	case slug == Direct && strings.Contains(strings.Trim(name, ". "), "."):
		// A seller at direct.com must not pass for the hotel.
		slug = Channel(strings.Join(strings.FieldsFunc(Fold(name), notInWord), "-"))
	}
	if utf8.RuneCountInString(string(slug)) > fault.MaxName { // ß becomes ss, and a slug must parse again
		return "", errLongChannel
	}
	return slug, nil
}

// UnmarshalText is ParseChannel.
func (c *Channel) UnmarshalText(text []byte) (err error) {
	*c, err = ParseChannel(string(text))
	return err
}

func withoutDomain(word string) string {
	if !strings.Contains(word, ".") {
		return word
	}
	word = strings.TrimPrefix(strings.TrimPrefix(word, "https://"), "http://")
	word = strings.TrimFunc(word, notInWord)
	host, _, _ := strings.Cut(word, "_") // Google lists rehlat.co_en
	labels := strings.Split(host, ".")
	ending := 0
	for n := 1; n < len(labels) && n <= 2; n++ {
		tail := strings.Join(labels[len(labels)-n:], ".")
		// Registries reserve words such as hotel.hu too; only com.au and its like are endings here.
		if suffix, icann := publicsuffix.PublicSuffix(tail); icann && suffix == tail && (n == 1 || len(labels[len(labels)-n]) <= 3) {
			ending = n
		}
	}
	if ending == 0 {
		return word
	}
	labels = labels[:len(labels)-ending]
	for len(labels) > 1 && (labels[0] == "www" || len(labels[0]) <= 2) {
		labels = labels[1:]
	}
	return strings.Join(labels, ".")
}

func notInWord(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

// These letters carry their accent inside, where Unicode cannot take it off.
var strokedLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ħ", "h", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe", "ς", "σ")

// Fold makes text lower case and takes its accents off. Marks that other scripts spell with are kept.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(strokedLetters.Replace(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))))
}

var fillerWords = []string{"room", "with", "and", "a", "the"}

// LabelWords is a room label's words without letter case, accents, punctuation and filler words.
func LabelWords(label string) []string {
	if label = Fold(label); strings.Contains(label, "+") {
		label = joiningPlus.ReplaceAllString(label, " $1$2")
	}
	words := strings.FieldsFunc(label, func(r rune) bool { return notInWord(r) && r != '+' })
	if len(words) == 0 {
		return nil
	}
	if words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillerWords, word) }); len(words) == 0 {
		return []string{"room"} // still a label, unlike none at all
	}
	return words
}

// A plus between words is punctuation, as in Double + Balcony. Any other keeps Superior+ apart from Superior.
var joiningPlus = regexp.MustCompile(`\s\+\s+(\S)|\+([\pL\pN])`)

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
