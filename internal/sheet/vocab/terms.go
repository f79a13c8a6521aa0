//nolint:misspell // six languages
package vocab

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

var boards = meanings(map[parity.Board]string{
	parity.RoomOnly: `room only, ro, ep, sc, self catering, no meals, no meal, no breakfast, without breakfast, breakfast not included, breakfast excluded, excl breakfast, breakfast extra, accommodation only, bez stravy, bez snídaně, pouze ubytování, jen ubytování,
		solo alojamiento, solo habitación, sin desayuno, desayuno no incluido, sa, nur übernachtung, nur zimmer, ohne frühstück, ohne verpflegung, exkl frühstück, frühstück nicht inbegriffen, ov, chambre seule, logement seul, hébergement seul,
		sans petit déjeuner, petit déjeuner non inclus, petit déjeuner non compris, sans repas, solo pernottamento, solo camera, senza colazione, colazione esclusa, colazione non inclusa`,
	parity.Breakfast:    `breakfast, bb, bkfst, bfst, snídaně, snídaní, desayuno, ad, frühstück, fruehstueck, üf, petit déjeuner, petit déj, pdj, colazione`,
	parity.HalfBoard:    `half board, hb, breakfast and dinner, breakfast dinner, dinner bed and breakfast, dbb, polopenze, polopenzí, media pensión, mp, desayuno y cena, halbpension, hp, demi pension, dp, mezza pensione`,
	parity.FullBoard:    `full board, fb, plná penze, plnou penzí, pensión completa, pc, vollpension, vp, pension complète, pensione completa`,
	parity.AllInclusive: `all inclusive, all incl, ai, todo incluido, ti, alles inklusive, tout compris, tout inclus, tutto incluso`,
})

var cancellations = meanings(map[parity.Cancellation]string{
	parity.FreeCancellation: `free, flex, flexible, refundable, cancellable, zdarma, bezplatné, bezplatně, flexibilní, vratná, vratné, gratis, gratuita, gratuito, reembolsable, cancelable, kostenlos, kostenlose, kostenfrei, kostenfreie,
		flexibel, stornierbar, erstattbar, gratuite, gratuit, remboursable, annulable, sans frais, flessibile, rimborsabile, cancellabile`,
	parity.NoFreeCancellation: `no free cancellation, not free, non refundable, not refundable, no refund, no refunds, non ref, nr, nrf, nref, non flex, no flex, non flexible, not flexible, no cancellation, non cancellable, partially refundable, advance purchase,
		nevratná, nevratné, nevratný, nestornovatelná, nestornovatelné, bez storna, bez možnosti storna, nelze zrušit, no reembolsable, no cancelable, sin cancelación, sin cancelación gratuita, nicht stornierbar, nicht erstattbar, nicht erstattungsfähig,
		nicht kostenlos, nicht kostenlos stornierbar, keine stornierung, keine kostenlose, kostenpflichtig, non remboursable, non annulable, nanr, non rimborsabile, non cancellabile`,
})

var audiences = meanings(map[parity.Audience]string{
	parity.Member: `member, members, genius, loyalty, členská, věrnostní, socio, socios, miembros, mitglied, mitglieder, membre, membres, soci, membri`,
	parity.Mobile: `mobile, app, mobil, mobilní, móvil`,
})

var taxes = meanings(map[parity.Taxes]string{
	parity.TaxesIncluded: `included, incl, inclusive, gross, včetně, vč, incluido, incluidos, inklusive, inkl, brutto, inclus, incluses, compris, comprises, ttc, incluso, incluse, inclusa`,
	parity.TaxesExcluded: `excluded, excl, exclusive, not included, extra, net, before tax, bez, no incluido, no incluidos, sin, exklusive, exkl, zzgl, netto, non inclus, non incluses, non comprises, hors, ht, escluso, escluse, esclusa, non incluse`,
})

var (
	taxWords = set(`tax, taxes, vat, dph, daně, daní, iva, impuestos, mwst, steuern, tva, ht, ttc, tasse`)
	answers  = meanings(map[bool]string{true: `yes, y, true, 1, x, included, incl, ano, sí, incluido, ja, inklusive, oui, inclus, inclusa, pravda, verdadero, wahr, vrai, vero`,
		false: `no, n, false, 0, none, not included, ne, nein, ohne, keine, non, nepravda, falso, falsch, faux`})
	roomWords = set(`single, double, twin, triple, quad, family, suite, studio, apartment, standard, superior, deluxe, executive, classic, comfort, premium, economy, junior, king, queen, dbl, sgl, twn, std,
		jednolůžkový, dvoulůžkový, třílůžkový, rodinný, apartmá, apartmán, individual, doble, familiar, estándar, einzelzimmer, doppelzimmer, zweibettzimmer, dreibettzimmer, familienzimmer, dz, ez, komfort,
		simple, familiale, supérieure, classique, singola, doppia, matrimoniale, tripla`)
	guestWords = set(`guest, guests, adult, adults, pax, person, persons, people, pers, osoba, osoby, osob, osobu, dospělí, dospělé, hosté, hosty, persona, personas, adulto, adultos, huésped, huéspedes,
		personen, gast, gäste, erwachsene, erwachsener, erw, personne, personnes, adulte, adultes, persone, ospite, ospiti, adulti`)
	guestCounts = meanings(map[int]string{1: `one, single, sgl`, 2: `two, double, dbl`, 3: `three, triple`, 4: `four, quad`})
)

// Terms is what a heading, a title or a rate plan's name says about an offer.
type Terms struct {
	Room         string
	Guests       int
	Board        parity.Board
	Cancellation parity.Cancellation
	Audience     parity.Audience
	Taxes        parity.Taxes
}

var labelledCount = regexp.MustCompile(`\pL+\s*:\s*\d+`)

// TermsIn finds the terms in a text. The room is those of its segments that name one.
func TermsIn(text string) Terms {
	words := Words(text)
	terms := Terms{Guests: guestsIn(words), Board: boardIn(text), Cancellation: cancellationIn(text), Audience: audiences.within(words)}
	for _, match := range labelledCount.FindAllString(text, -1) { // in "Nights: 1 Guests: 2", the one is not the guests'
		terms.Guests = cmp.Or(guestsIn(Words(match)), terms.Guests)
	}
	if taxWords.within(words) {
		terms.Taxes = taxes.within(words)
	}
	var room []string
	for _, segment := range Segments(text) {
		words := Words(segment)
		isTerm := guestsIn(words) != 0 || boards.within(words) != 0 || cancellations.within(words) != 0 || audiences.within(words) != 0
		if roomWords.within(words) && occupancies.is(words) == 0 || len(room) > 0 && !isTerm {
			room = append(room, segment)
		}
	}
	terms.Room = strings.Join(room, " - ")
	return terms
}

// guestsIn finds "2 guests" or "Guests: 2".
func guestsIn(words []string) int {
	for _, step := range []int{-1, 1} {
		for i, word := range words {
			if at := i + step; guestWords[word] && at >= 0 && at < len(words) && (step < 0 || i == 0 || words[i-1] != "per") {
				if count, err := strconv.Atoi(words[at]); err == nil && count >= 1 && count <= parity.MaxGuests {
					return count
				}
			}
		}
	}
	return occupancies.within(words)
}

var occupancies = meanings(map[int]string{
	1: `single occupancy, single use, one guest, one adult, one person, uso individual, einzelbelegung, einzelnutzung, occupation simple, uso singola`,
	2: `double occupancy, two guests, two adults, ocupación doble, doppelbelegung, occupation double, occupazione doppia`,
	3: `triple occupancy, three guests, three adults`,
	4: `four guests, four adults`,
})

// GuestCount reads a cell such as "2 adults" or "double". It is zero for any other.
func GuestCount(text string) int {
	words := Words(text)
	return max(guestsIn(words), guestCounts.is(words))
}

// Answer reads yes or no.
func Answer(text string) (yes, ok bool) {
	yes, ok = answers[Key(text)]
	return yes, ok
}

// BoardOf reads a cell of a board column. A yes or no is about breakfast.
func BoardOf(text string) parity.Board {
	switch yes, ok := Answer(text); {
	case ok && yes:
		return parity.Breakfast
	case ok:
		return parity.RoomOnly
	}
	// Breakfast that is not included, or costs extra, is no part of the price.
	board := boardIn(text)
	if board == parity.Breakfast && slices.ContainsFunc(Words(text), func(word string) bool { return negations[word] || extras[word] || IsNumber(word) && len(word) > 1 }) {
		return parity.RoomOnly
	}
	return board
}

var (
	negations = set(`no, not, non, without, ne, není, nelze, bez, sin, nicht, kein, keine, ohne, pas, sans, senza`)
	extras    = set(`optional, surcharge, supplement, příplatek, opcional, suplemento, aufpreis, supplemento`)
)

// denied reports a negation just before a phrase, as in "nicht kostenfrei".
func denied[T comparable](text string, known phrases[T], meaning T) bool {
	return slices.ContainsFunc(Segments(text), func(segment string) bool {
		words := Words(segment)
		for i, word := range words {
			if after := words[i+1 : min(len(words), i+3)]; negations[word] && known.within(after) == meaning {
				return true
			}
		}
		return false
	})
}

func boardIn(text string) parity.Board {
	board := boards.within(Words(text))
	if board == parity.Breakfast && denied(text, boards, board) && cancellations.within(Words(text)) == 0 {
		return parity.RoomOnly
	}
	return board
}

func cancellationIn(text string) parity.Cancellation {
	cancellation := cancellations.within(Words(text))
	if cancellation == parity.FreeCancellation && denied(text, cancellations, cancellation) {
		return parity.NoFreeCancellation
	}
	return cancellation
}

// CancellationOf reads a cell of a cancellation column. A yes or no answers its heading.
func CancellationOf(text, heading string) parity.Cancellation {
	yes, ok := Answer(text)
	switch {
	case !ok:
		return cancellationIn(text)
	case yes != (cancellations.within(Words(heading)) == parity.NoFreeCancellation):
		return parity.FreeCancellation
	}
	return parity.NoFreeCancellation
}

// TaxesOf reads a cell that says whether taxes are included.
func TaxesOf(text string) parity.Taxes {
	switch yes, ok := Answer(text); {
	case ok && yes:
		return parity.TaxesIncluded
	case ok:
		return parity.TaxesExcluded
	}
	return taxes.within(Words(text))
}

var sources = meanings(map[parity.Source]string{parity.BookingEngine: `booking engine`, parity.SellerPage: `seller page`, parity.Google: `google, google hotels`})

// SourceOf reads a cell of a source column. It is zero for any other word.
func SourceOf(text string) parity.Source { return sources[Key(text)] }
