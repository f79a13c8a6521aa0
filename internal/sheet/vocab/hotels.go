//nolint:misspell // six languages
package vocab

import (
	"slices"
	"strings"
)

var lodgings = newSet(`
	hotel, hotell, hostel, hostal, resort, inn, suites, lodge, motel, palace, palacio, palazzo, grand, grandhotel,
	parkhotel, aparthotel, boutique, residence, residenz, apartments, apartamentos, villa, spa, plaza, pension,
	penzion, pensione, gasthof, gasthaus, hof, landhotel, albergo, locanda, relais, auberge, château, parador,
	posada, casa, guesthouse, manor, hilton, marriott, sheraton, hyatt, radisson, novotel, ibis, mercure, sofitel,
	meliá, nh, barceló, intercontinental, best western, ritz, kempinski, westin`)

// IsLodging reports a name that looks like a hotel's.
func IsLodging(name string) bool { return lodgings.find(Words(name)) }

// IsHotelDomain tells hotel-aurora.example and grandpalace.example from cheaphotels.example.
func IsHotelDomain(address string) bool {
	const shortest = 5 // letters; "inn" and "spa" are inside too many words

	return slices.ContainsFunc(Words(address), func(word string) bool {
		if strings.HasSuffix(word, "hotels") || strings.HasSuffix(word, "hoteles") {
			return false
		}
		for lodging := range lodgings {
			if word == lodging || len(lodging) >= shortest && strings.Contains(word, lodging) {
				return true
			}
		}
		return false
	})
}

// commonplaces are the words of sheet names, file names and titles that tell no hotel from another.
var commonplaces = newSet(`
	sheet, list, hoja, tabelle, blatt, feuil, feuille, foglio, data, export, report, copy, final, new, shop,
	shopping, shopper, check, comparison, integrity, daily, weekly, overview, summary, detail, details, table, page,
	readings, channels, ota, otas, q, w, cw, to, of, for, the, and, www, com, guest, guests, adults, pax, kontrola,
	cen, přehled, srovnání, parita, osoba, osoby, precios, tarifas, informe, comparativa, datos, de, del, la, el,
	personas, preise, raten, preisvergleich, ratenvergleich, parität, bericht, daten, personen, tarifs, relevé,
	rapport, des, le, prezzi, tariffe, confronto, dati, di, il, parity, paridad, parité, week, týden, semana, woche,
	kw, semaine, settimana, month, los, nights, ceník, season, seasons, pricelist, preisliste, listino`)

// TellingWords is the words of a name that could tell one hotel from another. There are none in "March",
// "Double room" or "Rate report", but "Casa Brisa Mar" and "Aurora Family" keep their last word.
func TellingWords(name string) []string {
	words := Words(name)
	isLodging := lodgings.find(words)

	var telling []string
	for i, word := range words {
		// A month's short name is a word of a name too, unless a year follows it.
		isMonth := Month(word) != 0 && (len(word) > 3 || i+1 < len(words) && IsNumber(words[i+1]))
		isCount := IsNumber(word) && (!isLodging || len(word) > 3)
		if !isMonth && !isCount && word != "hotel" && !commonplaces[word] && !nameFiller[word] {
			telling = append(telling, word)
		}
	}

	if !isLodging && !slices.ContainsFunc(telling, couldNameHotel) {
		return nil
	}
	return telling
}

func couldNameHotel(word string) bool { return Month(word) == 0 && !roomWords[word] && word != "room" }
