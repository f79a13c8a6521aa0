//nolint:misspell // six languages
package vocab

import "strings"

// CutRestriction finds a minimum stay, a count of free rooms or a stop of sales at either end of a label, as
// in "Double room - Min stay". The meaning has no roles if there is none.
func CutRestriction(label string) (meaning Meaning, rest string) {
	const longest = 4 // fields

	if whole := ReadHeading(label); whole.Allows(MinNights, Availability, SoldOut) {
		return whole, ""
	}

	// The shortest comes first, so that "room" stays with "Double room".
	fields := fieldsOf(shortened(label))
	for size := 1; size <= min(len(fields), longest); size++ {
		for _, cut := range endsOf(fields, size) {
			if meaning := ReadHeading(strings.Join(cut.end, " ")); meaning.Allows(MinNights, Availability, SoldOut) {
				return meaning, strings.Trim(strings.Join(cut.rest, " "), " -–—,:/|")
			}
		}
	}
	return Meaning{}, label
}

var supplements = newSet(`
	extra bed, extra adult, extra person, extra guest, additional, supplement, surcharge, cot, crib, infant, pet,
	pets, parking, deposit, cta, ctd, closed to arrival, closed to departure, release, size, přistýlka, příplatek,
	dítě, cama supletoria, suplemento, zustellbett, aufbettung, aufpreis, zuschlag, lit supplémentaire, supplément,
	letto aggiunto, supplemento`)

// IsSupplement reports a label such as "Extra bed", whose amounts are no part of a room's price.
func IsSupplement(label string) bool { return supplements.find(Words(label)) }

// IsBesideRooms reports a label of a price list whose numbers are no room's prices: an extra bed, a city tax,
// the price of breakfast or a total.
func IsBesideRooms(label string) bool {
	words := Words(label)
	if IsSupplement(label) {
		return true
	}
	if roomWords.find(words) || ReadHeading(label).Allows(Price) {
		return false
	}

	found := topicsIn(words)
	isCharge := found.hasAny(anyCharge|aboutChildren) && !found.hasAny(aboutIncluded|aboutExcluded)
	return isCharge || IsFigure(label) && !lodgings.find(words)
}

// IsJustPrice reports a label such as "Rate" or "Price per night", which names no room and no rate plan.
func IsJustPrice(label string) bool {
	found := topicsIn(Words(label))
	return found.hasAny(aboutPrice) && found&^(aboutPrice|aboutPerNight|aboutRoom|aboutCurrency) == 0
}
