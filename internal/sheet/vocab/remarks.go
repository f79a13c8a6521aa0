//nolint:misspell // six languages
package vocab

import (
	"cmp"
	"slices"
	"strconv"
)

var soldOut = newSet(`
	sold out, sold, so, fully booked, full, booked out, no availability, no rooms, no rooms available,
	no rooms left, no vacancy, vyprodáno, vyprodané, vyprodaný, obsazeno, plno, plně obsazeno, agotado, agotada,
	agotadas, completo, lleno, sin disponibilidad, ausgebucht, ausverkauft, belegt, voll, keine verfügbarkeit,
	complet, épuisé, épuisée, aucune disponibilité, esaurito, esaurita, tutto esaurito, al completo, pieno,
	nessuna disponibilità`)

// IsSoldOut reports a cell that says outright that there is nothing.
func IsSoldOut(text string) bool { return soldOut.lookUp(Words(text)) }

var noPrice = newSet(`
	na, nd, nv, ka, none, null, nan, unknown, no rate, no rates, no price, no data, not available, unavailable,
	not found, not listed, not shopped, closed, stop sell, stop sale, cta, ctd, los, mlos, minlos, min, minimum,
	no flex, no bar, no best flex, only, 3rd party, third party, on request, restricted, zavřeno, uzavřeno,
	nedostupné, není, neuvedeno, pouze, jen, cerrado, no disponible, sin precio, sin tarifa, sin datos, mínimo,
	mínima, solo, geschlossen, gesperrt, nicht verfügbar, kein preis, keine rate, mindestaufenthalt, mindestens,
	mind, nur, auf anfrage, fermé, indisponible, non disponible, pas de tarif, seulement, uniquement, chiuso,
	non disponibile, nessuna tariffa`)

// IsNoPrice reports a dash, or a familiar reason for a missing price, such as a minimum stay.
func IsNoPrice(text string) bool {
	words := Words(text)
	return len(words) == 0 || Key(text) == "x" || noPrice.find(words)
}

// MinNightsIn reads a remark such as LOS2 or "Min. 2 nights". It is zero for any other text.
func MinNightsIn(text string) int {
	count, found := countWithTopics(text)
	if found&^(aboutMinimum|aboutNights|aboutNight|aboutStay) != 0 {
		return 0
	}
	if found.hasAny(aboutMinimum) || slices.Contains(Words(text), "los") {
		return count
	}
	return 0
}

// NightsIn reads a length of stay such as "2 nights", "Nights: 2" or "LOS 2". It is zero for any other text.
func NightsIn(text string) int {
	count, found := countWithTopics(text)
	if words := Words(text); len(words) == 2 && words[1] == "n" {
		return count
	}
	if found&^(aboutNights|aboutNight|aboutStay) != 0 || !found.hasAny(aboutNights|aboutNight) {
		return 0
	}
	return count
}

// StayIn finds "2 nights" and "3 adults" in a remark, whatever else it says. Either number may be zero.
func StayIn(text string) (nights, guests int) {
	return cmp.Or(NightsIn(text), nightsAmong(Words(text))), guestsIn(text)
}

// countWithTopics is the only number in a text, and what its other words are about.
func countWithTopics(text string) (int, topics) {
	words := Words(text)
	others := slices.DeleteFunc(slices.Clone(words), IsNumber)
	if len(words)-len(others) != 1 {
		return 0, aboutUnknown
	}

	count, err := strconv.Atoi(words[slices.IndexFunc(words, IsNumber)])
	if err != nil {
		return 0, aboutUnknown
	}
	return count, topicsIn(others)
}

var availabilities = newDictionary(map[bool]string{
	true: `
		available, open, bookable, in stock, on sale, ok, success, active, found, limited, volné, volno, dostupné,
		dostupný, k dispozici, otevřeno, disponible, abierto, libre, verfügbar, buchbar, frei, offen, ouvert,
		disponibile, aperto`,
	false: `
		unavailable, not available, not bookable, out of stock, closed, stop, stop sell, stop sale, nedostupné,
		nedostupný, zavřeno, uzavřeno, no disponible, cerrado, nicht verfügbar, nicht buchbar, geschlossen,
		gesperrt, indisponible, non disponible, fermé, non disponibile, chiuso`,
})

// AvailabilityOf reads a cell that says in words whether an offer can be booked.
func AvailabilityOf(text string) (available, ok bool) {
	if IsSoldOut(text) {
		return false, true
	}
	if count, found := countWithTopics(text); found&^aboutRoom == aboutAvailability { // Only 2 left
		return count > 0, true
	}
	available, ok = availabilities[Key(text)]
	return available, ok
}

var answers = newDictionary(map[bool]string{
	true: `
		yes, y, true, 1, x, included, incl, ano, sí, incluido, ja, inklusive, oui, inclus, inclusa, pravda,
		verdadero, wahr, vrai, vero, t`,
	false: `
		no, n, false, 0, none, not included, ne, nein, ohne, keine, non, nepravda, falso, falsch, faux, f`,
})

// Answer reads yes or no.
func Answer(text string) (yes, ok bool) {
	switch text {
	case "✓", "✔", "✅", "1.0":
		return true, true
	case "✗", "✘", "❌", "0.0":
		return false, true
	}
	yes, ok = answers[Key(text)]
	return yes, ok
}

var guestLimits = newSet(`
	1 guest only, 1 person only, pouze 1 osoba, jen 1 osoba, solo 1 persona, solo 1 huésped, nur 1 person,
	nur 1 gast, 1 personne seulement, solo 1 ospite`)

// IsGuestLimit reports a text with a remark such as "1 guest only".
func IsGuestLimit(text string) bool { return guestLimits.find(Words(text)) }

var blanks = newSet(`na, nd, unknown, any, all, lowest, cheapest, null, nan`)

// IsBlank reports a label that names nothing, such as a dash or "n/a".
func IsBlank(text string) bool {
	if _, isAnswer := Answer(text); isAnswer {
		return false
	}
	key := Key(text)
	return key == "" || blanks[key]
}
