package parity

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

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
	if isPlainWord(name) {
		return Channel(name), nil
	}

	var words []string
	for part := range strings.FieldsSeq(Fold(name)) {
		words = append(words, strings.FieldsFunc(withoutDomain(part), isSeparator)...)
	}
	if len(words) == 0 {
		return "", fmt.Errorf("%q is not direct or a seller's name", name)
	}

	slug := strings.Join(words, "-")
	if Channel(slug) == Direct && strings.Contains(strings.Trim(name, ". "), ".") {
		// A seller at direct.com must not pass for the hotel.
		slug = strings.Join(strings.FieldsFunc(Fold(name), isSeparator), "-")
	}

	// Folding turns ß into ss, and a slug must parse again.
	if utf8.RuneCountInString(slug) > fault.MaxName {
		return "", errLongChannel
	}
	return Channel(slug), nil
}

// UnmarshalText is ParseChannel.
func (c *Channel) UnmarshalText(text []byte) (err error) {
	*c, err = ParseChannel(string(text))
	return err
}

func isPlainWord(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' })
}

// withoutDomain takes the ending and any www or country prefix off a word that is a web address.
func withoutDomain(word string) string {
	if !strings.Contains(word, ".") {
		return word
	}

	word = strings.TrimPrefix(word, "https://")
	word = strings.TrimPrefix(word, "http://")
	word = strings.TrimFunc(word, isSeparator)

	host, _, _ := strings.Cut(word, "_") // Google lists rehlat.co_en
	labels := strings.Split(host, ".")
	ending := labelsInEnding(labels)
	if ending == 0 {
		return word
	}

	labels = labels[:len(labels)-ending]
	for len(labels) > 1 && (labels[0] == "www" || len(labels[0]) <= 2) {
		labels = labels[1:]
	}
	return strings.Join(labels, ".")
}

// labelsInEnding is 1 for expedia.de, 2 for expedia.co.uk, and 0 for what is no domain.
func labelsInEnding(labels []string) int {
	isEnding := func(count int) bool {
		tail := strings.Join(labels[len(labels)-count:], ".")
		suffix, isOfficial := publicsuffix.PublicSuffix(tail)
		return isOfficial && suffix == tail
	}

	// Registries reserve words such as hotel.hu too; only com.au and its like are endings here.
	const longestSecondLevel = 3
	switch {
	case len(labels) > 2 && len(labels[len(labels)-2]) <= longestSecondLevel && isEnding(2):
		return 2
	case len(labels) > 1 && isEnding(1):
		return 1
	}
	return 0
}
