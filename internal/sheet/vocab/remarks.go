package vocab

import "slices"

var soldOut = set(`sold out, sold, so, fully booked, full, booked out, no availability, no rooms, no rooms available, no rooms left, no vacancy, vyprodáno, vyprodané, vyprodaný, obsazeno, plno, plně obsazeno,
	agotado, agotada, agotadas, completo, lleno, sin disponibilidad, ausgebucht, ausverkauft, belegt, voll, keine verfügbarkeit, complet, épuisé, épuisée, aucune disponibilité, esaurito, esaurita, tutto esaurito, al completo, pieno, nessuna disponibilità`)

var noPrice = set(`na, nd, nv, ka, x, none, null, nan, unknown, no rate, no rates, no price, no data, not available, unavailable, not found, not listed, not shopped, closed, stop sell, stop sale, cta, ctd, los, mlos, minlos, min, minimum, no flex, no bar, no best flex,
	only, 3rd party, third party, on request, restricted, zavřeno, uzavřeno, nedostupné, není, neuvedeno, pouze, jen, cerrado, no disponible, sin precio, sin tarifa, sin datos, mínimo, mínima, solo, geschlossen, gesperrt, nicht verfügbar, kein preis, keine rate,
	mindestaufenthalt, mindestens, mind, nur, auf anfrage, fermé, indisponible, non disponible, pas de tarif, seulement, uniquement, chiuso, non disponibile, nessuna tariffa`)

// IsSoldOut reports a cell that says outright that there is nothing.
func IsSoldOut(text string) bool { return soldOut.is(Words(text)) }

// IsNoPrice reports a dash, or a familiar reason for a missing price, such as a minimum stay.
func IsNoPrice(text string) bool {
	words := Words(text)
	return len(words) == 0 || noPrice.within(slices.DeleteFunc(words, func(word string) bool { return word == "x" && len(words) > 1 }))
}

var guestLimits = set(`1 guest only, 1 person only, pouze 1 osoba, jen 1 osoba, solo 1 persona, solo 1 huésped, nur 1 person, nur 1 gast, 1 personne seulement, solo 1 ospite`)

// IsGuestLimit reports a text with a remark such as "1 guest only".
func IsGuestLimit(text string) bool { return guestLimits.within(Words(text)) }

var blanks = set(`na, nd, unknown, any, all, lowest, cheapest, null`)

// IsBlank reports a label that names nothing, such as a dash or "n/a".
func IsBlank(text string) bool { return Key(text) == "" || blanks[Key(text)] }
