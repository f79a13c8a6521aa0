//nolint:misspell // six languages
package vocab

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

var boards = newDictionary(map[parity.Board]string{
	parity.RoomOnly: `
		room only, ro, ep, sc, self catering, no meals, no meal, no breakfast, without breakfast,
		breakfast not included, breakfast excluded, excl breakfast, breakfast extra, accommodation only, bez stravy,
		bez snídaně, pouze ubytování, jen ubytování, solo alojamiento, solo habitación, sin desayuno,
		desayuno no incluido, sa, nur übernachtung, nur zimmer, ohne frühstück, ohne verpflegung, exkl frühstück,
		frühstück nicht inbegriffen, ov, ü, chambre seule, logement seul, hébergement seul, sans petit déjeuner,
		petit déjeuner non inclus, petit déjeuner non compris, sans repas, solo pernottamento, solo camera,
		senza colazione, colazione esclusa, colazione non inclusa`,
	parity.Breakfast: `
		breakfast, bb, bfast, bkfst, bfst, snídaně, snídaní, desayuno, ad, frühstück, fruehstueck, üf,
		petit déjeuner, petit déj, pdj, colazione, bed and breakfast, alojamiento y desayuno`,
	parity.HalfBoard: `
		half board, hb, breakfast and dinner, breakfast dinner, dinner bed and breakfast, dbb, polopenze, polopenzí,
		media pensión, mp, desayuno y cena, halbpension, hp, demi pension, dp, mezza pensione`,
	parity.FullBoard: `
		full board, fb, plná penze, plnou penzí, pensión completa, pc, vollpension, vp, pension complète,
		pensione completa`,
	parity.AllInclusive: `
		all inclusive, all incl, ai, todo incluido, ti, alles inklusive, tout compris, tout inclus, tutto incluso`,
})

var cancellations = newDictionary(map[parity.Cancellation]string{
	parity.FreeCancellation: `
		free, free to cancel, cancel for free, free cancellation available,
		flex, flexible, refundable, cancellable, zdarma, bezplatné, bezplatně, flexibilní, vratná, vratné,
		gratis, gratuita, gratuito, reembolsable, cancelable, kostenlos, kostenlose, kostenfrei, kostenfreie,
		flexibel, stornierbar, erstattbar, gratuite, gratuit, remboursable, annulable, sans frais, flessibile,
		rimborsabile, cancellabile`,
	parity.NoFreeCancellation: `
		no free cancellation, not free, non refundable, not refundable, no refund, no refunds, non ref, nr, nrf,
		nref, non flex, no flex, non flexible, not flexible, no cancellation, non cancellable, partially refundable,
		advance purchase, nevratná, nevratné, nevratný, nestornovatelná, nestornovatelné, bez storna,
		bez možnosti storna, nelze zrušit, no reembolsable, no cancelable, sin cancelación,
		sin cancelación gratuita, nicht stornierbar, nicht erstattbar, nicht erstattungsfähig, nicht kostenlos,
		nicht kostenlos stornierbar, keine stornierung, keine kostenlose, kostenpflichtig, non remboursable,
		non annulable, nanr, non rimborsabile, non cancellabile`,
})

var audiences = newDictionary(map[parity.Audience]string{
	parity.Member: `
		member, members, genius, loyalty, členská, věrnostní, socio, socios, miembros, mitglied, mitglieder, membre,
		membres, soci, membri, membership, logged in, signed in, login, miembro`,
	parity.Mobile: `mobile, app, mobil, mobilní, móvil, ios, android, iphone, smartphone`,
})

var publicRates = newSet(`
	public, everyone, anonymous, non member, not member, logged out, not logged in, veřejná, pública, público,
	öffentlich, publique, pubblica`)

// unrestricted means the same in a column of audiences, and may mean more elsewhere.
var unrestricted = newSet(`desktop, web, standard, regular, guest, none`)

// IsPublic reports a text that says only that anyone can book.
func IsPublic(text string) bool { return publicRates.lookUp(termFiller.remove(Words(text))) }

var taxes = newDictionary(map[parity.Taxes]string{
	parity.TaxesIncluded: `
		included, incl, inclusive, gross, včetně, vč, incluido, incluidos, inklusive, inkl, brutto, inclus,
		incluses, compris, comprises, ttc, incluso, incluse, inclusa, including, includes, include, inc, with,
		after, con, s`,
	parity.TaxesExcluded: `
		excluded, excl, exclusive, not included, extra, net, before tax, bez, no incluido, no incluidos, sin,
		exklusive, exkl, zzgl, netto, non inclus, non incluses, non comprises, hors, ht, escluso, escluse, esclusa,
		non incluse, excluding, excludes, exclude, ex, without, before, pre, plus, ohne, senza`,
})

var (
	taxWords = newSet(`
		tax, taxes, vat, dph, daně, daní, iva, impuestos, mwst, steuern, tva, ht, ttc, tasse, gst, ust`)
	roomWords = newSet(`
		single, double, twin, triple, quad, family, suite, studio, apartment, standard, superior, deluxe, executive,
		classic, comfort, premium, economy, junior, king, queen, dbl, sgl, twn, std, jednolůžkový, dvoulůžkový,
		třílůžkový, rodinný, apartmá, apartmán, individual, doble, familiar, estándar, einzelzimmer, doppelzimmer,
		zweibettzimmer, dreibettzimmer, familienzimmer, dz, ez, komfort, simple, familiale, supérieure, classique,
		singola, doppia, matrimoniale, tripla`)
	negations = newSet(`
		no, not, non, without, ne, není, nelze, bez, sin, nicht, kein, keine, ohne, pas, sans, senza`)
	extras = newSet(`
		optional, surcharge, supplement, příplatek, opcional, suplemento, aufpreis, supplemento, extra`)
)

// Terms is what a heading, a title or a rate plan's name says about an offer.
type Terms struct {
	Room         string
	Guests       int
	Board        parity.Board
	Cancellation parity.Cancellation
	Audience     parity.Audience
	Taxes        parity.Taxes
	OnlyVAT      bool // what it says of taxes, it says of VAT alone
}

// IsZero reports that nothing is said.
func (t Terms) IsZero() bool { return t == Terms{} }

// Or fills in from other what these terms leave open.
func (t Terms) Or(other Terms) Terms {
	t.Room = cmp.Or(t.Room, other.Room)
	t.Guests = cmp.Or(t.Guests, other.Guests)
	t.Board = cmp.Or(t.Board, other.Board)
	t.Cancellation = cmp.Or(t.Cancellation, other.Cancellation)
	t.Audience = cmp.Or(t.Audience, other.Audience)
	if t.Taxes == 0 {
		t.Taxes, t.OnlyVAT = other.Taxes, other.OnlyVAT
	}
	return t
}

// TermsIn finds the terms in a text, whatever else it says.
func TermsIn(text string) Terms {
	words := Words(text)
	terms := Terms{
		Room:         roomIn(text),
		Guests:       guestsIn(text),
		Board:        boardIn(text),
		Cancellation: cancellationIn(text),
	}

	if !isDenied(text, audiences, audiences.find(words)) {
		terms.Audience = audiences.find(words)
	}
	for _, segment := range Segments(text) {
		if words := Words(segment); taxWords.find(words) && ChargeIn(segment) != OnlyFee && terms.Taxes == 0 {
			terms.Taxes = taxesIn(segment)
			terms.OnlyVAT = terms.Taxes != 0 && ChargeIn(text) == OnlyVAT
		}
	}
	return terms
}

// TermsInHeading also finds terms that are run together with other words: memberPrice, Mitgliederpreis.
func TermsInHeading(heading string) Terms {
	terms := TermsIn(cutAtHumps(heading))

	words := headingWords(heading)
	if audiences.find(words) == parity.Public && topicsIn(words).hasAny(aboutAudience) {
		terms.Audience = audienceAskedBy(heading)
	}
	return terms
}

// roomIn is the segments of a text that name a room.
func roomIn(text string) string {
	var room []string
	for _, segment := range Segments(text) {
		words := Words(segment)
		startsRoom := roomWords.find(words) && occupancies.lookUp(words) == 0
		if startsRoom || len(room) > 0 && !hasTerm(segment) {
			room = append(room, segment)
		}
	}
	return strings.Join(room, " - ")
}

func hasTerm(segment string) bool {
	words := Words(segment)
	return guestsIn(segment) != 0 || boards.find(words) != 0 || cancellations.find(words) != 0 ||
		audiences.find(words) != 0
}

// isDenied reports a negation just before a phrase, as in "nicht kostenfrei".
func isDenied[T comparable](text string, known dictionary[T], meaning T) bool {
	for _, segment := range Segments(text) {
		words := Words(segment)
		for i, word := range words {
			following := words[i+1 : min(len(words), i+3)]
			if negations[word] && known.find(following) == meaning {
				return true
			}
		}
	}
	return false
}

func boardIn(text string) parity.Board {
	words := Words(text)
	board := boards.find(words)

	// In "non refundable breakfast", the negation belongs to the other term.
	if board == parity.Breakfast && isDenied(text, boards, board) && cancellations.find(words) == 0 {
		return parity.RoomOnly
	}
	return board
}

func cancellationIn(text string) parity.Cancellation {
	cancellation := cancellations.find(freeExtras.remove(Words(text)))
	if cancellation == parity.FreeCancellation && isDenied(text, cancellations, cancellation) {
		return parity.NoFreeCancellation
	}
	return cancellation
}

func taxesIn(text string) parity.Taxes {
	stated := taxes.find(Words(text))
	if stated == parity.TaxesIncluded && isDenied(text, taxes, stated) && cancellationIn(text) == 0 {
		return parity.TaxesExcluded
	}
	return stated
}

var freeExtras = newSet(`free breakfast, free wifi, free parking, snídaně zdarma, desayuno gratis`)

// termFiller may stand around terms and adds nothing to them.
var termFiller = newSet(`
	and, with, only, all, are, fully, rate, rates, price, prices, included, includes, include, including, incl,
	cancellation, fees, a, s, se, v ceně, cena, ceny, storno, zrušení, včetně, y, con, incluido, incluida, tarifa,
	precios, cancelación, und, mit, inkl, inklusive, preise, stornierung, et, avec, inclus, tarif, annulation, e,
	inclusa, tariffa, cancellazione`)

var deadlineWords = newSet(`
	until, till, up to, before, prior to, arrival, check in, do, před, příjezdem, hasta, antes, llegada, bis, vor,
	anreise, jusqu'au, jusqu'à, avant, arrivée, fino, al, prima, arrivo, by, on, at, the, of, am, pm, uhr, zum, la,
	el, l, dell`)

// IsOnlyTerms reports a text that states board, cancellation, audience or taxes and says nothing else.
func IsOnlyTerms(text string) bool {
	terms := TermsIn(text)
	if terms.IsZero() {
		return IsPublic(text)
	}
	if strings.Contains(text, "%") && !strings.Contains(text, "100") { // 50% refundable
		return false
	}

	words := Words(text)
	words = audiences.remove(cancellations.remove(boards.remove(words)))
	if terms.Taxes != 0 {
		words = taxes.remove(taxWords.remove(words))
	}
	if terms.Cancellation == parity.FreeCancellation {
		words = slices.DeleteFunc(timeUnits.remove(deadlineWords.remove(words)), func(word string) bool {
			return IsNumber(word) || Month(word) != 0 || IsDateFiller(word)
		})
	}
	return len(termFiller.remove(words)) == 0
}

// termAdjectives make a term neither better nor worse.
var termAdjectives = newSet(`
	buffet, continental, english, cooked, hot, daily, complimentary, good, very good, superb, fabulous, exceptional,
	excellent, for 2, for two, in the price, in price, of charge, policy, board, basis, bufet, bufetová,
	kontinentální, reichhaltiges, continentale, compris, incluso, enthalten, inbegriffen, möglich, bed, prima,
	übernachtung, ubytování, alojamiento, logement, pernottamento, anreisetag, no prepayment needed`)

// IsPlainTerms reports a cell of board or cancellation in which no word could take back what it promises, as in
// "Breakfast available" or "Cancellable for a fee".
func IsPlainTerms(text string) bool {
	if _, isAnswer := Answer(text); isAnswer || IsOnlyTerms(text) {
		return true
	}
	return !strings.Contains(text, "%") && IsOnlyTerms(strings.Join(termAdjectives.remove(Words(text)), " "))
}

// IsPlainTaxes reports a cell that says that taxes are included, and not that only some of them are.
func IsPlainTaxes(text string) bool {
	const harmless = anyCharge | aboutIncluded | aboutGross | aboutPrice | aboutNumber

	_, isAnswer := Answer(text)
	return isAnswer || topicsIn(termFiller.remove(Words(text)))&^harmless == 0
}

var hedges = newSet(`semi, partly, partially, partial, částečně, parcialmente, teilweise, partiellement`)

// IsHedged reports a rate plan's name that mentions terms without promising them: "Flexible, breakfast optional".
func IsHedged(name string) bool {
	words := Words(name)
	return hedges.find(words) || extras.find(words) || strings.ContainsAny(name, "€$£")
}

// commonWords are terms in a column of terms, but could be said of parking or a device too.
var commonWords = newSet(`
	free, not free, flex, flexible, zdarma, bezplatné, gratis, gratuita, gratuito, kostenlos, kostenfrei,
	kostenpflichtig, gratuit, gratuite, ad, ai, dp, ep, hp, mp, nr, ov, pc, sa, sc, ti, vp`)

// IsUnmistakableTerms reports a cell that is terms whatever its heading says.
func IsUnmistakableTerms(text string) bool { return !commonWords[Key(text)] && IsOnlyTerms(text) }

var timeUnits = newDictionary(map[int]string{
	1:  `h, hrs, hour, hours, hodin, horas, stunden, heures, ore`,
	24: `d, day, days, den, dny, dní, dnů, día, días, tag, tage, tagen, jour, jours, giorno, giorni`,
})

// NoticeDays reads how long before the arrival a cancellation is free, as in "Free until 48 hours before".
func NoticeDays(text string) (days int, ok bool) {
	words := Words(text)
	for i := 1; i < len(words); i++ {
		count, err := strconv.Atoi(words[i-1])
		if hours := timeUnits[words[i]]; hours != 0 && err == nil && count < 1000 {
			return count * hours / 24, true
		}
	}
	return 0, false
}
