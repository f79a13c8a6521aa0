//nolint:misspell // six languages
package vocab

import "regexp"

// topics is a set of the things that a heading's words are about.
type topics uint64

const (
	aboutNothing topics = 1 << iota // such as "of" and "name"
	aboutUnknown                    // a word that is in no list
	aboutDate
	aboutTime
	aboutArrival
	aboutDeparture
	aboutNight
	aboutStay
	aboutNights
	aboutSeason
	aboutFrom
	aboutUntil
	aboutWeekdays
	aboutReading
	aboutHotel
	aboutCompetitor
	aboutChannel
	aboutSource
	aboutRoom
	aboutPlan
	aboutGuests
	aboutChildren
	aboutPrice
	aboutAmount
	aboutTotal
	aboutCents
	aboutCurrency
	aboutVAT
	aboutTax
	aboutFee
	aboutIncluded
	aboutExcluded
	aboutGross
	aboutNet
	aboutBoard
	aboutCancellation
	aboutTerms
	aboutAudience
	aboutAvailability
	aboutSoldOut
	aboutMinimum
	aboutMaximum
	aboutLowest
	aboutFormer
	aboutType
	aboutCode
	aboutLink
	aboutPlacement
	aboutDeal
	aboutNumber
	aboutPerNight
	aboutPerGuest
)

func (t topics) hasAny(other topics) bool { return t&other != 0 }

var topicWords = newDictionary(map[topics]string{
	aboutNothing: `
		only, requires, required, needs, can, allowed, possible, jen, pouze, solo, nur, möglich, seulement, name,
		label, description, desc, title, text, flag, is, has, are, was, the, of, in, on, at, for, and, per, a, as,
		no, nr, number, num, count, qty, offer, record, raw, local, iso, utc, gmt, dd, mm, yy, yyyy, y n, yes no,
		valid, booking, sales, sell, selling, display, displayed, shown, current, quoted, offered, public, last,
		název, popis, počet, za, v, na, k, prodejní, platnost, platí, nombre, número, n, de, del, por, en,
		y, la, el, venta, válido, bezeichnung, beschreibung, anzahl, anz, pro, am, und, der, des, für, je, gültig,
		buchung, vertrieb, nom, nb, nbre, du, d, l, le, par, et, vente, nome, di, della, dell, e, il, vendita`,
	aboutDate: `date, dates, day, dt, datum, den, termín, fecha, día, tag, jour, data, giorno`,
	aboutTime: `time, datetime, epoch, unix, ms, hour, čas, hora, zeit, uhrzeit, zeitpunkt, heure, ora, orario`,
	aboutArrival: `
		check in, arrival, arrive, příjezd, příjezdu, entrada, llegada, anreise, arrivée, arrivo`,
	aboutDeparture: `
		check out, departure, depart, odjezd, odjezdu, salida, abreise, départ, partenza`,
	aboutNight: `night, noc, noche, nacht, nuit, nuitée, notte`,
	aboutStay:  `stay, travel, pobyt, pobytu, estancia, aufenthalt, reise, séjour, soggiorno`,
	aboutNights: `
		nights, los, length, duration, stay days, days of stay, duration days, duration in days,
		noites, nachten, nætter, netter, nätter, noce, nopți, éjszakák,
		nocí, noci, délka, noches, duración, nächte, naechte, übernachtungen, dauer,
		nuits, nuitées, durée, notti, durata`,
	aboutSeason: `
		season, period, sezóna, období, temporada, periodo, saison, zeitraum, période, stagione`,
	aboutFrom: `
		from, start, first, begin, od, začátek, desde, inicio, von, vom, ab, beginn, début, da, dal, inizio`,
	aboutUntil: `
		to, until, till, through, end, last night, last date, last day, by, deadline, do, konec, hasta, fin, límite,
		bis, ende, frist, au, jusqu'au, al, fino, fine, entro, scadenza`,
	aboutWeekdays: `days, days of week, day of week, dow, dny, días, tage, jours, giorni`,
	aboutReading: `
		read, check, checked, shop, shopped, shopping, update, updated, timestamp, ts, as of, capture, captured,
		scrape, scraped, scraping, crawl, crawled, fetch, fetched, collected, collection, extract, extracted,
		extraction, retrieved, observed, observation, seen, snapshot, search, searched, query, queried, request,
		requested, recorded, logged, polled, pulled, ingested,
		 run, scan, scanned, report, generated, export, exported, created,
		aktualizováno, aktualizace, zjištěno, zjištění, kontrola, kontroly, staženo, stažení, načteno, sběru,
		stav k, actualizado, actualización, consultado, consulta, captura, extracción, búsqueda, lectura, stand,
		aktualisiert, abgefragt, abfrage, abgerufen, abruf, erfasst, erfassung, geprüft, erstellt, zeitstempel,
		mis à jour, mise à jour, relevé, collecte, horodatage, aggiornato, aggiornamento, rilevato, rilevazione,
		estrazione`,
	aboutHotel: `
		hotel, property, prop, accommodation, establishment, venue, inn code, listing, hotelu, ubytování, objekt,
		objektu, zařízení, provozovna, establecimiento, alojamiento, propiedad, haus, betrieb, unterkunft,
		établissement, hébergement, struttura, albergo`,
	aboutCompetitor: `
		competitor, competitors, compset, comp set, konkurent, konkurence, competidor, competencia, mitbewerber,
		wettbewerber, concurrent, concorrente`,
	aboutChannel: `
		channel, channels, ota, otas, seller, site, website, web, platform, portal, provider, vendor, partner,
		agency, distributor, kanál, kanálu, prodejce, canal, canales, agencia, vendedor, proveedor, plataforma,
		sitio, anbieter, plattform, plateforme, distributeur, vendeur, canale, canali, portale, sito, venditore,
		piattaforma`,
	aboutSource: `source, zdroj, fuente, origen, quelle, fonte`,
	aboutRoom: `
		room, rooms, unit, pokoj, pokoje, pokoji, pokojů, habitación, habitaciones, zimmer, chambre, chambres,
		camera, camere, stanza`,
	aboutPlan: `
		plan, rate plan, rate code, rate name, rate type, rate id, rate description, cenový plán, plan tarifario,
		plan de tarifa, tipo de tarifa, ratenplan, ratentyp, ratenname, ratencode, plan tarifaire, type de tarif,
		piano tariffario, tipo di tariffa`,
	aboutGuests: `
		guests, guest, adults, adult, pax, persons, person, people, pers, occupancy, occ, party size, osob, osoba,
		osoby, hosté, hostů, dospělí, dospělých, obsazenost, obsazení, personas, adultos, huéspedes, ocupación,
		personen, personenzahl, gäste, gaeste, erwachsene, belegung, personnes, adultes, voyageurs, occupation,
		persone, ospiti, adulti, occupazione`,
	aboutChildren: `children, child, kids, děti, dětí, niños, kinder, enfants, bambini`,
	aboutPrice: `
		non member price, non member rate,
		price, prices, rate, rates, bar, best available rate, cena, ceny, cenu, sazba, precio, precios, tarifa,
		tarifas, pvp, preis, preise, raten, prix, tarif, tarifs, prezzo, prezzi, tariffa, tariffe`,
	aboutAmount: `amount, amt, value, částka, výše, importe, betrag, montant, importo`,
	aboutTotal:  `total, grand total, total cost, total charge, celkem, celková, gesamt, totale`,
	aboutCents:  `minor, cents`,
	aboutCurrency: `
		currency, curr, cur, ccy, měna, měny, moneda, divisa, währung, waehrung, devise, monnaie, valuta`,
	aboutVAT: `vat, gst, dph, iva, mwst, ust, tva`,
	aboutTax: `tax, taxes, daň, daně, daní, impuesto, impuestos, steuer, steuern, tasse, imposte`,
	aboutFee: `
		fee, fees, charges, surcharges, additional charges, extra charges, additional fees, extra fees, other fees,
		mandatory fees, resort fee, resort fees, service fee, service charge, cleaning fee, city tax, tourist tax,
		local tax, poplatek, poplatky, poplatků, místní poplatek, poplatek z pobytu, tasas, cargos, tasa turística,
		gebühr, gebühren, kurtaxe, ortstaxe, frais, taxe de séjour, tassa di soggiorno`,
	aboutIncluded: `
		included, includes, include, including, incl, inc, inclusive, with, after, včetně, vč, s, se, v ceně, con,
		incluido, incluidos, incluida, incluye, mit, inkl, inklusive, enthalten, inbegriffen, avec, inclus,
		incluses, compris, comprises, incluso, incluse, inclusa`,
	aboutExcluded: `
		excluded, excludes, excluding, excl, ex, exclusive, not included, without, before, pre, bez, sin, antes,
		ohne, exkl, zzgl, vor, hors, sans, senza, escluso, escluse, esclusa`,
	aboutGross: `
		gross, final, all in, due, to pay, k úhradě, a pagar, zu zahlen, à payer, da pagare, payable, konečná,
		bruto, brutto, endpreis, ttc, finale, lordo, amount after tax, discounted price, discounted rate,
		price after discount`,
	aboutNet: `net, base, subtotal, amount before tax, základ, neto, netto, ht, imponibile`,
	aboutBoard: `
		board, basis, meal, meals, meal plan, bfast, bkfst, breakfast, half board, full board, all inclusive,
		room only, strava, stravy, stravování, snídaně, snídaní, penze, polopenze, régimen, régimen alimenticio,
		desayuno, pensión, verpflegung, frühstück, fruehstueck, halbpension, repas, petit déjeuner, formule,
		trattamento, colazione, pasti, pensione`,
	aboutCancellation: `
		cancellation, cancelation, cancel, cancellable, cxl, refund, refundable, refundability, not refundable, nrf,
		non refundable, free, flexible, flex, storno, zrušení, zdarma, vratná, nevratná, cancelación, gratuita,
		reembolsable, no reembolsable, stornierung, stornierbar, nicht stornierbar, kostenlos, kostenlose,
		erstattbar, annulation, annulable, gratuite, remboursable, non remboursable, cancellazione, rimborsabile,
		non rimborsabile`,
	aboutTerms: `
		terms, conditions, policy, policies, inclusion, inclusions, podmínky, condiciones, política,
		bedingungen, konditionen,
		politique, condizioni`,
	aboutAudience: `
		audience, device, member, members, membership, members only, member only, genius, loyalty, logged in,
		signed in, login, genius discount, genius deal,
		mobile, mobile only, app, app only, členská, věrnostní, mobilní, socio, socios, miembro,
		miembros, móvil, dispositivo, mitglied, mitglieder, mobil, gerät, membre, membres, appareil, soci, membri`,
	aboutAvailability: `
		availability, available, avail, status, bookable, stock, in stock, open, left, remaining, inventory,
		allotment, dostupnost, dostupné, dostupný, k dispozici, volné, volno, stav, disponibilidad, disponible,
		disponibles, estado, cupo, verfügbarkeit, verfügbar, buchbar, frei, freie, kontingent, disponibilité,
		statut, disponibilità, disponibile, disponibili, stato`,
	aboutSoldOut: `
		sold out, unavailable, not available, no availability, fully booked, closed, cta, stop sell, stop sale,
		stop sales, vyprodáno, zavřeno, agotado, cerrado, paro de ventas, ausgebucht, geschlossen, gesperrt,
		complet, fermé, esaurito, chiuso`,
	aboutMinimum: `min, minimum, minimální, mínimo, mínima, mindest, mind, minimale`,
	aboutMaximum: `max, maximum, maximální, máximo, máxima, maximale, massimo`,
	aboutLowest: `
		lowest, cheapest, best, avg, average, nejnižší, mejor, más bajo, günstigster, niedrigster, meilleur,
		plus bas, più basso`,
	aboutFormer: `
		original, old, former, previous, rack, strike, strikethrough, strikeout, crossed out, before discount,
		původní, před slevou, anterior, tachado, ursprünglicher, original preis, streich, vorher, barré, initial,
		barrato, originale`,
	aboutType: `type, category, class, typ, kategorie, tipo, categoría, art, catégorie, tipologia`,
	aboutCode: `
		id, code, ref, key, token, uuid, row, index, idx, unnamed, kód, číslo, código, nummer, identifiant, numéro de,
		codice`,
	aboutLink:      `link, url, deep link, odkaz, enlace, lien`,
	aboutPlacement: `placement`,
	aboutDeal:      `deal`,
	aboutPerNight: `
		per night, a night, nightly, daily, per day, za noc, na noc, por noche, pro nacht, je nacht, par nuit,
		par nuitée, a notte, per notte`,
	aboutPerGuest: `
		per person, per guest, per adult, per pax, pp, za osobu, na osobu, por persona, pro person, par personne,
		a persona, per persona`,
})

// Words that stand for two topics at once.
var shorthands = map[string]topics{
	"adr":    aboutPrice | aboutPerNight | aboutLowest,
	"mlos":   aboutMinimum | aboutNights,
	"sleeps": aboutMaximum | aboutGuests,
	"pppn":   aboutPerGuest | aboutPerNight,
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// headingWords is Words, with isMemberRate cut at its capitals.
func headingWords(text string) []string { return Words(cutAtHumps(text)) }

func cutAtHumps(text string) string { return camelHump.ReplaceAllString(shortened(text), "$1 $2") }

// topicsIn accounts for every word, so that a heading is never understood by half.
func topicsIn(words []string) topics {
	var found topics
	for len(words) > 0 {
		topic, length := topicWords.prefix(words)
		if length == 0 {
			topic, length = topicsOfWord(words[0]), 1
		}
		found |= topic
		words = words[length:]
	}
	return found &^ aboutNothing
}

// shortestPart keeps chance from finding short words inside long ones.
const shortestPart = 3

// topicsOfWord reads a word that is in no list, which may be made of two that are: Zimmerpreis, hotelid.
func topicsOfWord(word string) topics {
	if IsNumber(word) {
		return aboutNumber
	}
	if both, found := shorthands[word]; found {
		return both
	}

	for cut := shortestPart; cut < len(word); cut++ {
		first, second := topicWords[word[:cut]], word[cut:]
		if first == 0 || len(second) < shortestPart && second != "id" && second != "nr" {
			continue
		}
		if topic := topicWords[second]; topic != 0 {
			return first | topic
		}
		if topic := topicWords[second[1:]]; topic != 0 && second[0] == 's' { // Aufenthalt-s-dauer
			return first | topic
		}
	}
	return aboutUnknown
}
