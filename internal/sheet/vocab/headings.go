//nolint:misspell // six languages
package vocab

import (
	"slices"
	"strings"
)

// Role is what a column holds.
type Role string

// The roles. Direct and Seller are columns of prices that their heading names the channel of.
const (
	Ignore       Role = "ignore"
	Date         Role = "date"
	Channel      Role = "channel"
	Price        Role = "price"
	PriceMinor   Role = "priceMinor"
	Direct       Role = "direct"
	Seller       Role = "seller"
	Currency     Role = "currency"
	Hotel        Role = "hotel"
	Guests       Role = "guests"
	Room         Role = "room"
	RoomRef      Role = "roomRef"
	RatePlan     Role = "ratePlan"
	Board        Role = "board"
	Cancellation Role = "cancellation"
	FreeUntil    Role = "freeUntil"
	PriceGuests  Role = "priceGuests"
	Taxes        Role = "taxes"
	PreTax       Role = "preTax"
	Nights       Role = "nights"
	SoldOut      Role = "soldOut"
	Availability Role = "availability"
	Source       Role = "source"
	Placement    Role = "placement"
	Audience     Role = "audience"
	Deal         Role = "deal"
	Link         Role = "link"
	ReadAt       Role = "readAt"
)

// Roles is all of them, in the order that a form offers them.
var Roles = []Role{Ignore, Date, Channel, Price, PriceMinor, Direct, Seller, Currency, Hotel, Guests, Room, RoomRef, RatePlan, Board, Cancellation,
	FreeUntil, PriceGuests, Taxes, PreTax, Nights, SoldOut, Availability, Source, Placement, Audience, Deal, Link, ReadAt}

var headings = meanings(map[Role]string{
	Date: `date, dates, day, night, stay, stay date, date of stay, night of, check in, check in date, arrival, arrival date, rate date,
		datum, den, noc, termín, datum pobytu, příjezd, datum příjezdu, fecha, día, noche, entrada, llegada, fecha de entrada, fecha de llegada,
		fecha de estancia, tag, nacht, anreise, anreisedatum, anreisetag, aufenthalt, aufenthaltsdatum, reisedatum, jour, nuit, nuitée, arrivée,
		date d'arrivée, date de séjour, date du séjour, data, giorno, notte, arrivo, data di arrivo, data arrivo, data di soggiorno, data soggiorno`,
	Channel: `channel, channels, channel name, sales channel, ota, otas, ota name, seller, site, website, web, platform, portal, provider, vendor, partner, agency,
		booking site, booking channel, distributor, kanál, prodejní kanál, prodejce, canal, canales, canal de venta, agencia, vendedor, plataforma, sitio,
		vertriebskanal, buchungskanal, buchungsportal, anbieter, plattform, canal de vente, plateforme, distributeur, vendeur, canale, canali,
		canale di vendita, portale, sito, venditore, piattaforma`,
	Price: `price, prices, rate, rates, amount, nightly rate, nightly price, room rate, room price, lowest rate, lowest price, bar, best available rate, best rate, best price, sell rate,
		selling price, ota price, ota rate, channel price, channel rate, seller price, lowest ota rate, lowest ota price, final price, total price, total, gross price, cena, ceny, částka, sazba, celková cena, cena celkem, precio, precios, tarifa, importe, pvp, precio total, precio final,
		preis, preise, betrag, zimmerpreis, gesamtpreis, endpreis, prix, tarif, montant, prix total, prezzo, prezzi, tariffa, importo, prezzo totale`,
	PriceMinor: `price minor, price cents, price in cents`,
	Currency:   `currency, currency code, curr, cur, ccy, měna, moneda, divisa, währung, waehrung, devise, monnaie, valuta`,
	Hotel: `hotel, hotel name, property, property name, název hotelu, ubytování, objekt, establecimiento, nombre del hotel, alojamiento, haus, betrieb, unterkunft,
		établissement, nom de l'hôtel, struttura, albergo, nome hotel`,
	Guests: `guests, guest, adults, adult, pax, persons, people, pers, occupancy, occ, guest count, guests per room, adults per room, persons per room, pax per room, osob na pokoji, personas por habitación, personen pro zimmer, personnes par chambre, persone per camera,
		 osob, osoby, hosté, hostů, dospělí, dospělých, obsazenost, obsazení, personas,
		adultos, huéspedes, ocupación, personen, gäste, gaeste, erwachsene, belegung, personenzahl, personnes, adultes, voyageurs, occupation, persone, ospiti, adulti, occupazione`,
	Room: `room, rooms, room type, room name, room label, room category, room description, category, pokoj, typ pokoje, název pokoje, kategorie, habitación, tipo de habitación, tipo habitación, categoría,
		zimmer, zimmertyp, zimmerkategorie, zimmerart, chambre, type de chambre, catégorie, camera, tipo di camera, tipo camera, tipologia, tipologia camera, tipologia di camera, stanza`,
	RoomRef: `room ref, room id, room code`,
	RatePlan: `rate plan, rate plan ref, rate plan id, rate plan name, rate code, rate name, rate type, plan, cenový plán, plan tarifario, plan de tarifa, tipo de tarifa, ratenplan,
		ratentyp, plan tarifaire, type de tarif, piano tariffario, tipo di tariffa`,
	Board: `board, board type, board basis, basis, meal, meals, meal plan, meal type, breakfast, breakfast included, strava, stravování, snídaně, penze, régimen, régimen alimenticio, desayuno,
		desayuno incluido, pensión, verpflegung, frühstück, repas, petit déjeuner, formule, trattamento, colazione, pasti, pensione`,
	Cancellation: `cancellation, cancellation policy, cancellation terms, cancel, cancel policy, cxl, cxl policy, policy, conditions, terms, refundable, non refundable, free cancellation, flexible, flex, storno,
		storno podmínky, podmínky, zrušení, storno zdarma, vratná, cancelación, política de cancelación, cancelación gratuita, condiciones, reembolsable, stornierung, stornobedingungen,
		stornierungsbedingungen, stornierbar, bedingungen, annulation, conditions d'annulation, politique d'annulation, annulation gratuite, remboursable, cancellazione,
		politica di cancellazione, cancellazione gratuita, condizioni, rimborsabile`,
	FreeUntil:    `free cancellation until, free until, cancel by, cancellation deadline, storno zdarma do, cancelación gratuita hasta, kostenlos stornierbar bis, annulation gratuite jusqu'au, cancellazione gratuita fino al`,
	PriceGuests:  `price for guests, max guests, max persons, max occupancy, sleeps`,
	Taxes:        `taxes, tax, vat, taxes included, tax included, vat included, incl tax, includes tax, daně, dph, včetně dph, včetně daní, impuestos, impuestos incluidos, iva, iva incluido, steuern, mwst, inkl steuern, inkl mwst, taxes incluses, taxes comprises, tasse, tasse incluse`,
	PreTax:       `price before tax`,
	Nights:       `nights, los, length of stay, nocí, noci, noches, nächte, nuits, notti`,
	SoldOut:      `sold out, vyprodáno, agotado, ausgebucht, complet, esaurito`,
	Availability: `availability, status, dostupnost, stav, disponibilidad, estado, verfügbarkeit, disponibilité, statut, disponibilità, stato`,
	Source:       `source, zdroj, fuente, origen, quelle, fonte`,
	Placement:    `placement`,
	Audience:     `audience`,
	Deal:         `deal`,
	Link:         `link, url, odkaz, enlace, lien`,
	ReadAt: `read at, read on, checked, checked at, checked on, date checked, check date, shopped, shopped at, shopped on, shop date, shop time, date shopped, updated, updated at, last updated, last update,
		timestamp, as of, captured, captured at, scraped at, collected at, extracted, extract date, report date, generated, exported, created, aktualizováno, zjištěno, kontrola, datum kontroly, čas kontroly, staženo, stav k, actualizado,
		actualización, consultado, fecha de consulta, fecha consulta, stand, aktualisiert, abgefragt, abgefragt am, abfragedatum, abgerufen, abgerufen am, geprüft am, erstellt, mis à jour, mise à jour, relevé, relevé le,
		date du relevé, date de relevé, aggiornato, aggiornamento, rilevato, rilevato il, data rilevazione, data di rilevazione`,
})

// headingFiller qualifies a heading without changing what it is.
var headingFiller = set(`per, night, nightly, in, of, no, nr, number, incl, including, with, tax, taxes, vat, za, noc, v, vč, včetně, s, dph, počet, por, noche, en, de, n, número, con, iva, pro, nacht,
	anzahl, anz, num, nb, nbre, inkl, mwst, par, nuit, nombre, ttc, a, notte, di, utc, dd, mm, yyyy, yy`)

// Heading is the role that a heading names, or empty. Its currency, if any, has been taken off.
func Heading(text string) Role {
	words := Words(text)
	if role := headings.is(words); role != "" {
		return role
	}
	if role := headings.is(without(words, headingFiller)); role != "" {
		return role
	}
	return headings.is(Words(bracketed.ReplaceAllString(text, "")))
}

// SaysWhenRead reports a title that tells when the prices were read.
func SaysWhenRead(text string) bool {
	words := Words(text)
	for start := range words {
		for end := start + 1; end <= min(len(words), start+3); end++ {
			if headings.is(words[start:end]) == ReadAt && !slices.Equal(words[start:end], []string{"kontrola"}) {
				return true
			}
		}
	}
	return false
}

// figures are the numbers that stand beside prices and are no channel's offer.
var figures = set(`demand, occupancy, occ, otb, on the books, pickup, pick up, adr, revpar, revenue, budget, forecast, target, floor, sold, left, available, avail, inventory, allotment, rooms, rank, ranking, position, score,
	rating, reviews, index, diff, difference, delta, gap, var, variance, change, vs, versus, pct, percent, parity, disparity, loss, undercut, discount, commission, margin, net, cost, fee, min, max, minimum, maximum, lowest, cheapest, highest,
	avg, average, mean, median, total, totals, subtotal, sum, count, compset, comp set, competitor, competitors, market, last year, ly, stly, yesterday, previous, recommended, suggested, week, wk, month, year, weekday, dow, id, row,
	note, notes, comment, comments, remarks, event, events, bookings, reservations, lead time, window, temperature, weather, check out, departure, children, stars, exchange,
	poptávka, obsazenost, rozdíl, průměr, celkem, součet, nejnižší, provize, volné, prodáno, týden, poznámka, poznámky, konkurence, tržby, odjezd, událost,
	demanda, ocupación, diferencia, dif, media, medio, promedio, mínimo, máximo, más bajo, comisión, libres, disponibles, vendidas, semana, notas, observaciones, competencia, paridad, ingresos, salida, eventos,
	nachfrage, auslastung, belegung, differenz, abweichung, durchschnitt, mittelwert, summe, gesamt, günstigster, niedrigster, provision, freie, verfügbar, kw, woche, bemerkung, bemerkungen, notiz, wettbewerb, mitbewerber, umsatz, vorjahr, abreise,
	demande, occupation, taux, écart, moyenne, moyen, plus bas, semaine, remarque, remarques, commentaire, concurrence, concurrents, parité, départ,
	domanda, occupazione, differenza, scarto, totale, minimo, massimo, più basso, commissione, settimana, concorrenza, parità, partenza`)

// IsFigure reports a heading or a row's label that names something other than an offer, such as demand or a total.
func IsFigure(text string) bool { return hasFigureSign(text) || figures.within(Words(text)) }

func hasFigureSign(text string) bool {
	return strings.ContainsAny(text, "%Δ∆±⌀#") || strings.Contains(text, "+/-") || strings.HasPrefix(text, "Ø ")
}

var vague = set(`date, datum, fecha, data, day, den, día, tag, jour, giorno, total, amount, category, kategorie, categoría, catégorie, status, terms, conditions, policy, occupancy, rooms`)

// IsVague reports a heading that gives way to a more exact one of the same role.
func IsVague(text string) bool { return vague[Key(text)] }

var departures = set(`check out, check out date, departure, departure date, odjezd, datum odjezdu, salida, fecha de salida, abreise, abreisedatum, abreisetag,
	départ, date de départ, partenza, data di partenza, data partenza`)

// IsDeparture reports the heading of the day on which a stay ends.
func IsDeparture(text string) bool { return departures.is(Words(text)) }

var children = set(`children, child, kids, děti, dětí, niños, kinder, enfants, bambini`)

// IsChildren reports the heading of a number of children.
func IsChildren(text string) bool { return children.is(without(Words(text), headingFiller)) }

var competitors = set(`competitor, competitors, competitor name, competitor hotel, compset, konkurent, konkurence, competidor, competencia, mitbewerber, wettbewerber, concurrent, concorrente`)

// IsCompetitor reports the heading of competitors' names.
func IsCompetitor(text string) bool { return competitors.is(Words(text)) }

var (
	figureTitles = set(`difference, differences, diff, variance, gap, delta, rooms sold, room nights, bookings, reservations, pickup, commission, rank, ranking, rozdíl, rozdíly, provize, diferencia, diferencias,
	comisión, differenz, abweichung, buchungen, provision, écart, écarts, differenza, differenze, prenotazioni, commissioni`)
	figureFiller = set(`price, rate, to, vs, from, by, per, in, direct, website, channel, ota, cen, proti, webu, de, con, por, la, web, canal, zu, zur, direkt, kanal, par, avec, di, canale, eur`)
)

// NamesFigures reports a title that says nothing but that the numbers under it are differences, bookings or the like.
func NamesFigures(title string) bool { return figureTitles.is(without(Words(title), figureFiller)) }

var notEnglish = set(`datum, den, termín, příjezd, kanál, cena, pokoj, vlastní, náš, přímo, přímá, hotelu, fecha, día, entrada, llegada, canal, precio, tarifa, habitación, oficial, propia, directo, directa,
	tag, anreise, preis, zimmer, direkt, direktbuchung, eigene, webseite, jour, nuit, arrivée, séjour, prix, tarif, chambre, officiel, notre, giorno, arrivo, canale, prezzo, tariffa, camera, sito, diretto, ufficiale`)

// IsNotEnglish reports a heading in one of the other five languages, which all put the day before the month.
func IsNotEnglish(heading string) bool { return notEnglish.within(Words(heading)) }
