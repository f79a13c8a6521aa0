package vocab

import (
	"slices"
	"strings"
)

// longestPhrase is the most words that a phrase is looked for in.
const longestPhrase = 5

// dictionary gives phrases a meaning. Its keys are made by Key.
type dictionary[T comparable] map[string]T

// newDictionary takes each meaning's phrases, with commas between them.
func newDictionary[T comparable](lists map[T]string) dictionary[T] {
	all := dictionary[T]{}
	for meaning, list := range lists {
		for phrase := range strings.SplitSeq(list, ",") {
			key := Key(phrase)
			if earlier, taken := all[key]; taken && earlier != meaning {
				panic("vocab: two meanings for " + phrase)
			}
			all[key] = meaning
		}
	}
	return all
}

// newSet is a dictionary that only says whether it has a phrase.
func newSet(list string) dictionary[bool] { return newDictionary(map[bool]string{true: list}) }

// lookUp takes all the words as one phrase.
func (d dictionary[T]) lookUp(words []string) T { return d[strings.Join(words, "")] }

// find is the meaning of the longest phrase among the words, so that "non refundable" is never "refundable".
func (d dictionary[T]) find(words []string) T {
	for length := min(len(words), longestPhrase); length > 0; length-- {
		for start := range len(words) - length + 1 {
			if meaning, found := d[strings.Join(words[start:start+length], "")]; found {
				return meaning
			}
		}
	}

	var none T
	return none
}

// prefix is the longest phrase that the words start with. Its length is zero if there is none.
func (d dictionary[T]) prefix(words []string) (meaning T, length int) {
	for length = min(len(words), longestPhrase); length > 0; length-- {
		if meaning, found := d[strings.Join(words[:length], "")]; found {
			return meaning, length
		}
	}
	return meaning, 0
}

// remove is the words that belong to none of the dictionary's phrases.
func (d dictionary[T]) remove(words []string) []string {
	var rest []string
	for len(words) > 0 {
		_, length := d.prefix(words)
		if length == 0 {
			rest = append(rest, words[0])
			length = 1
		}
		words = words[length:]
	}
	return slices.Clip(rest)
}
