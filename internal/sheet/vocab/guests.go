//nolint:misspell // six languages
package vocab

import (
	"regexp"
	"strconv"

	"github.com/stayparity/stayparity/internal/parity"
)

var guestWords = newSet(`
	guest, guests, adult, adults, pax, person, persons, people, pers, osoba, osoby, osob, osobu, dospělí, dospělé,
	hosté, hosty, persona, personas, adulto, adultos, huésped, huéspedes, personen, gast, gäste, erwachsene,
	erwachsener, erw, personne, personnes, adulte, adultes, persone, ospite, ospiti, adulti, os`)

var occupancies = newDictionary(map[int]string{
	1: `
		single occupancy, single use, one guest, one adult, one person, uso individual, einzelbelegung,
		einzelnutzung, occupation simple, uso singola`,
	2: `
		double occupancy, two guests, two adults, ocupación doble, doppelbelegung, occupation double,
		occupazione doppia`,
	3: `triple occupancy, three guests, three adults`,
	4: `four guests, four adults`,
})

var guestCounts = newDictionary(map[int]string{
	1: `one, single, sgl`,
	2: `two, double, dbl`,
	3: `three, triple`,
	4: `four, quad`,
})

// GuestCount reads a cell such as "2 adults" or "double". It is zero for any other.
func GuestCount(text string) int { return max(guestsIn(text), guestCounts[Key(text)]) }

var labelledCount = regexp.MustCompile(`\pL+\s*:\s*\d+`)

// guestsIn finds "2 guests", "Guests: 2" or "double occupancy".
func guestsIn(text string) int {
	// These come first, since in "Nights: 1 Guests: 2" the one is not the guests'.
	for _, labelled := range labelledCount.FindAllString(shortened(text), -1) {
		if count := guestsAmong(Words(labelled)); count != 0 {
			return count
		}
	}
	return guestsAmong(Words(text))
}

func guestsAmong(words []string) int {
	for i, word := range words {
		if count := guestCountAt(words, i-1); count != 0 && guestWords[word] {
			return count
		}
	}
	for i, word := range words {
		perGuest := i > 0 && words[i-1] == "per"
		if count := guestCountAt(words, i+1); count != 0 && guestWords[word] && !perGuest {
			return count
		}
	}
	return occupancies.find(words)
}

func guestCountAt(words []string, i int) int {
	if i < 0 || i >= len(words) {
		return 0
	}
	count, err := strconv.Atoi(words[i])
	if err != nil || count > parity.MaxGuests {
		return 0
	}
	return count
}

// MentionsChildren reports a number of guests such as "2 adults, 1 child" or "2+1".
func MentionsChildren(text string) bool {
	words := Words(text)
	for i := 1; i < len(words); i++ {
		isCount := IsNumber(words[i-1]) && words[i-1] != "0"
		if isCount && topicWords[words[i]] == aboutChildren {
			return true
		}
	}
	return withChildren.MatchString(text)
}

var withChildren = regexp.MustCompile(`^\d\s*\+\s*[1-9]$`)
