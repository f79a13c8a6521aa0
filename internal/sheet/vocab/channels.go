package vocab

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

// Kind is what a name says about whose prices stand under or beside it.
type Kind uint8

// The kinds of name.
const (
	Unfamiliar  Kind = iota
	OwnChannel       // Direct, Brand.com
	KnownSeller      // Booking.com
	Domain           // an unfamiliar address, such as example.travel
	Lodging          // some hotel's name
	ProbablyOwn      // Aurora direct
	Figure           // Demand, Average
)

// Name is a column's heading or a row's label, read as a channel.
type Name struct {
	Kind    Kind
	Channel parity.Channel // the slug that it has as a seller
	Rest    string         // what follows or precedes the channel, such as a room
}

var ownChannels = set(`direct, direct web, direct website, direct booking, direct channel, brand, brand com, brand site, brand website, brand web, website, web, site, own, own website, own site, own web, our, ours, our website, our site, our web,
	our hotel, my hotel, my, my website, my property, us, hotel, hotel website, hotel site, hotel web, hotel direct, official, official site, official website, official web, homepage, booking engine, ibe, be, wbe,
	vlastní, vlastní web, vlastní stránky, náš web, naše, náš hotel, naše stránky, web hotelu, hotelový web, webové stránky, stránky hotelu, přímo, přímá, přímý, napřímo, přímý prodej, přímá rezervace, oficiální web, oficiální stránky, rezervační systém,
	web oficial, oficial, sitio oficial, sitio web, sitio web oficial, página oficial, página web, web propia, propia, propio, nuestra web, nuestro, nuestro hotel, mi hotel, web del hotel, web hotel, directo, directa, web directa, venta directa, canal directo, motor, motor de reservas,
	direkt, direktbuchung, direktpreis, eigene, eigener, eigene website, eigene webseite, eigene homepage, eigene seite, webseite, unsere website, unsere webseite, unser, unser hotel, hotelwebseite, hotel homepage, offizielle website, offizielle webseite, offizielle seite, buchungsmaschine,
	site officiel, officiel, site web, site internet, site direct, site de l'hôtel, site hôtel, notre, notre site, notre hôtel, en direct, vente directe, réservation directe, moteur de réservation,
	sito, sito ufficiale, ufficiale, sito web, sito web ufficiale, sito diretto, sito hotel, sito dell'hotel, sito proprio, nostro, nostro sito, il nostro sito, nostro hotel, diretto, diretta, vendita diretta, prenotazione diretta, canale diretto`)

var ownWords = set(`direct, directo, directa, direkt, diretto, diretta, official, oficial, oficiální, officiel, ufficiale, offizielle, brand, own, our, my, website, web, homepage, webseite, vlastní, náš, propia, eigene, notre, nostro`)

var sellers = set(`booking, bcom, bdc, expedia, agoda, hotels, trip, ctrip, priceline, orbitz, travelocity, hotwire, ebookers, wotif, cheaptickets, kayak, momondo, trivago, tripadvisor, skyscanner, google, google hotels,
	hotelscombined, hrs, airbnb, vrbo, hostelworld, lastminute, edreams, opodo, govoyages, travellink, destinia, logitravel, atrapalo, rumbo, centraldereservas, quehoteles, amoma, prestigia, vio, zenhotels, ostrovok, ratehawk, super, snaptravel,
	hotelbeds, bedsonline, webbeds, sunhotels, hotelopia, hotusa, restel, keytel, jumbo tours, travelrepublic, loveholidays, onthebeach, jet2holidays, tui, dertour, check24, holidaycheck, kurzurlaub, weg, ab in den urlaub, secret escapes, voyage privé, weekendesk,
	slevomat, hotely, invia, travelking, szallas, despegar, decolar, bestday, pricetravel, makemytrip, goibibo, cleartrip, yatra, traveloka, tiket, rakuten, rakuten travel, jalan, hoteltonight, hopper, klook, wego, almosafer, etrip, bluepillow, stayforlong,
	traveluro, travelup, algotels, nuitee, getaroom, hotelspecials, mytrip, gotogate, kiwi, esky, laterooms, venere, splendia, tablet, mr and mrs smith, viajes el corte inglés`)

var lodgings = set(`hotel, hotell, hostel, hostal, resort, inn, suites, lodge, motel, palace, palacio, palazzo, grand, grandhotel, parkhotel, aparthotel, boutique, residence, residenz, apartments, apartamentos, villa, spa, plaza,
	pension, penzion, pensione, gasthof, gasthaus, hof, landhotel, albergo, locanda, relais, auberge, château, parador, posada, casa, guesthouse, manor,
	hilton, marriott, sheraton, hyatt, radisson, novotel, ibis, mercure, sofitel, meliá, nh, barceló, intercontinental, best western, ritz, kempinski, westin`)

// nameFiller stands beside a channel's name in a heading: "Booking.com price", "Cena na Expedia".
var nameFiller = set(`price, prices, rate, rates, bar, per, night, on, in, cena, ceny, na, za, noc, v, precio, tarifa, pvp, por, noche, en, preis, auf, bei, pro, nacht, prix, tarif, sur, par, nuit, prezzo, tariffa, su, notte`)

var (
	bracketed = regexp.MustCompile(`[(\[][^)\]]*[)\]]`)
	segments  = regexp.MustCompile(`\s+[-–—]\s+|[|/()\[\]\n,;:·•]`)
	domain    = regexp.MustCompile(`^\S*\pL\pL\.\pL{2,}/?$`)
)

// Segments cuts a title or heading at its dashes, brackets and bars.
func Segments(text string) []string {
	var parts []string
	for _, part := range segments.Split(text[:min(len(text), longestText)], -1) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// ReadName takes a heading or label whose currency has been taken off.
func ReadName(text string) Name {
	text = strings.TrimSuffix(strings.TrimSpace(text), "/")
	name := plainName(text)
	if hasFigureSign(text) {
		return Name{Kind: Figure, Channel: name.Channel}
	}
	if name.Kind == OwnChannel || name.Kind == KnownSeller || name.Kind == Domain {
		return name
	}
	if inner, found := nameAmong(Segments(text), " - ", func(string) bool { return true }); found {
		return inner
	}
	if inner, found := nameAmong(strings.Fields(text[:min(len(text), 100)]), " ", describesOffer); found {
		return inner
	}
	switch words := Words(text); {
	case IsFigure(text) && !lodgings.within(words):
		name.Kind = Figure
	case ownWords.within(words):
		name.Kind = ProbablyOwn
	case lodgings.within(words):
		name.Kind = Lodging
	}
	return name
}

// nameAmong looks for a familiar channel in the first or the last of the parts, the longest first.
func nameAmong(parts []string, glue string, fits func(rest string) bool) (Name, bool) {
	for size := min(len(parts)-1, 4); size > 0; size-- {
		for _, cut := range [][2][]string{{parts[:size], parts[size:]}, {parts[len(parts)-size:], parts[:len(parts)-size]}} {
			name := plainName(strings.Join(cut[0], " "))
			name.Rest = strings.Join(cut[1], glue)
			// In "Hotel Suite Home", hotel is no word for the direct channel.
			if name.Kind != OwnChannel && name.Kind != KnownSeller || name.Kind == OwnChannel && name.Channel == "hotel" {
				continue
			}
			if IsFigure(name.Rest) && !describesOffer(name.Rest) || isChannel(name.Rest) && name.Kind != plainName(name.Rest).Kind {
				return Name{Kind: Figure, Channel: name.Channel}, true
			}
			if fits(name.Rest) {
				return name, true
			}
		}
	}
	return Name{}, false
}

func isChannel(text string) bool {
	kind := plainName(text).Kind
	return kind == OwnChannel && !ownWords.is(Words(text)) || kind == KnownSeller || Key(text) == "direct"
}

func describesOffer(text string) bool {
	role := Heading(text)
	return role == Room || role == Board || role == Cancellation || role == Price || role == "" && TermsIn(text) != Terms{}
}

func plainName(text string) Name {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == '_' || r <= ' ' || r == '\u00a0' })
	bare := strings.Join(slices.DeleteFunc(fields, func(field string) bool { return nameFiller[Key(field)] }), " ")
	slug, _ := parity.ParseChannel(bare) // empty for a text that cannot be a channel
	key := Key(bare)
	switch isDomain := domain.MatchString(bare); {
	case key == "brandcom" || !isDomain && (ownChannels[key] || ownChannels[Key(text)]):
		return Name{Kind: OwnChannel, Channel: slug}
	case key == "bcom" || key == "bdc" || key == "bookingcom" || key == "bookingu":
		return Name{Kind: KnownSeller, Channel: "booking"}
	case sellers[Key(string(slug))] || isDomain && slug == "hotel":
		return Name{Kind: KnownSeller, Channel: slug}
	case isDomain:
		return Name{Kind: Domain, Channel: slug}
	}
	slug, _ = parity.ParseChannel(text)
	return Name{Channel: slug}
}

// commonplaces are the words of sheet names, file names and titles that tell no hotel from another.
var commonplaces = set(`sheet, list, hoja, tabelle, blatt, feuil, feuille, foglio, data, export, report, copy, final, new, shop, shopping, shopper, check, comparison, integrity, daily, weekly, overview, summary, detail, details, table, page,
	readings, channels, ota, otas, q, w, cw, to, of, for, the, and, www, com, guest, guests, adults, pax, kontrola, cen, přehled, srovnání, parita, osoba, osoby, precios, tarifas, informe, comparativa, datos, de, del, la, el, personas,
	preise, raten, preisvergleich, ratenvergleich, parität, bericht, daten, personen, tarifs, relevé, rapport, des, le, prezzi, tariffe, confronto, dati, di, il, parity, paridad, parité, week, týden, semana, woche, kw, semaine, settimana, month`)

// TellingWords is the words of a name that could tell one hotel from another.
func TellingWords(name string) []string {
	words := Words(name)
	isLodging := lodgings.within(words)
	return slices.DeleteFunc(words, func(word string) bool {
		if IsNumber(word) {
			return !isLodging || len(word) > 3
		}
		return word == "hotel" || commonplaces[word] || nameFiller[word] || Month(word) != 0 || !isLodging && (roomWords[word] || word == "room")
	})
}

// IsLodging reports a name that looks like a hotel's.
func IsLodging(name string) bool { return lodgings.within(Words(name)) }

// IsComparisonSheet reports the name of a sheet that repeats another with the changes since an earlier day.
func IsComparisonSheet(name string) bool {
	words := Words(name)
	return len(words) > 1 && words[0] == "vs"
}
