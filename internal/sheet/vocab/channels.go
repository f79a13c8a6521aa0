//nolint:misspell // six languages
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

// IsFamiliar reports the hotel's own channel or a seller that we know.
func (n Name) IsFamiliar() bool { return n.Kind == OwnChannel || n.Kind == KnownSeller }

// IsChannel reports a familiar channel or a web address.
func (n Name) IsChannel() bool { return n.IsFamiliar() || n.Kind == Domain }

// IsSameChannel reports whether two names stand for one channel.
func (n Name) IsSameChannel(other Name) bool {
	return n.Kind == other.Kind && (n.Kind == OwnChannel || n.Channel == other.Channel)
}

var ownChannels = newSet(`
	direct, direct web, direct website, direct booking, direct channel, brand, brand com, brand site, brand website,
	brand web, website, web, site, own, own website, own site, own web, our, ours, our website, our site, our web,
	our hotel, my hotel, my, my website, my property, us, hotel, hotel website, hotel site, hotel web, hotel direct,
	official, official site, official website, official web, homepage, booking engine, ibe, be, wbe, vlastní,
	vlastní web, vlastní stránky, náš web, naše, náš hotel, naše stránky, web hotelu, hotelový web, webové stránky,
	stránky hotelu, přímo, přímá, přímý, napřímo, přímý prodej, přímá rezervace, oficiální web, oficiální stránky,
	rezervační systém, web oficial, oficial, sitio oficial, sitio web, sitio web oficial, página oficial,
	página web, web propia, propia, propio, nuestra web, nuestro, nuestro hotel, mi hotel, web del hotel, web hotel,
	directo, directa, web directa, venta directa, canal directo, motor, motor de reservas, direkt, direktbuchung,
	direktpreis, eigene, eigener, eigene website, eigene webseite, eigene homepage, eigene seite, webseite,
	unsere website, unsere webseite, unser, unser hotel, hotelwebseite, hotel homepage, offizielle website,
	offizielle webseite, offizielle seite, buchungsmaschine, site officiel, officiel, site web, site internet,
	site direct, site de l'hôtel, site hôtel, notre, notre site, notre hôtel, en direct, vente directe,
	réservation directe, moteur de réservation, sito, sito ufficiale, ufficiale, sito web, sito web ufficiale,
	sito diretto, sito hotel, sito dell'hotel, sito proprio, nostro, nostro sito, il nostro sito, nostro hotel,
	diretto, diretta, vendita diretta, prenotazione diretta, canale diretto`)

var ownWords = newSet(`
	direct, directo, directa, direkt, diretto, diretta, official, oficial, oficiální, officiel, ufficiale,
	offizielle, brand, own, our, my, website, web, homepage, webseite, vlastní, náš, propia, eigene, notre, nostro`)

var sellers = newSet(`
	booking, bcom, bdc, expedia, agoda, hotels, trip, ctrip, priceline, orbitz, travelocity, hotwire, ebookers,
	wotif, cheaptickets, kayak, momondo, trivago, tripadvisor, skyscanner, google, google hotels, hotelscombined,
	hrs, airbnb, vrbo, hostelworld, lastminute, edreams, opodo, govoyages, travellink, destinia, logitravel,
	atrapalo, rumbo, centraldereservas, quehoteles, amoma, prestigia, vio, zenhotels, ostrovok, ratehawk, super,
	snaptravel, hotelbeds, bedsonline, webbeds, sunhotels, hotelopia, hotusa, restel, keytel, jumbo tours,
	travelrepublic, loveholidays, onthebeach, jet2holidays, tui, dertour, check24, holidaycheck, kurzurlaub, weg,
	ab in den urlaub, secret escapes, voyage privé, weekendesk, slevomat, hotely, invia, travelking, szallas,
	despegar, decolar, bestday, pricetravel, makemytrip, goibibo, cleartrip, yatra, traveloka, tiket, rakuten,
	rakuten travel, jalan, hoteltonight, hopper, klook, wego, almosafer, etrip, bluepillow, stayforlong, traveluro,
	travelup, algotels, nuitee, getaroom, hotelspecials, mytrip, gotogate, kiwi, esky, laterooms, venere, splendia,
	tablet, mr and mrs smith, viajes el corte inglés, findhotel, roomdi, travala, webjet, fliggy,
	qunar, meituan, elong, agoda homes, ixigo, easemytrip, bookonline, otelz, etstur, wakacje, nocowanie, dayuse`)

var (
	// sellerHeadings stand over sellers alone. Channel, Site and Source often have competitors under them too.
	sellerHeadings = newSet(`
		ota, otas, seller, reseller, vendor, provider, platform, portal, agency, distributor, prodejce, agencia,
		vendedor, proveedor, plataforma, anbieter, plattform, plateforme, distributeur, vendeur, portale, venditore,
		piattaforma`)
	travelTrade = newSet(`
		travel, travels, trip, trips, tours, stays, holidays, reservations, reisen, viajes, voyages, viaggi, zájezdy`)
)

// SuggestsSeller reports an unfamiliar name that its own words, or the heading over it, mark as a seller's.
func SuggestsSeller(name, heading string) bool {
	return sellerHeadings.find(headingWords(heading)) || travelTrade.find(headingWords(name))
}

var bookingAliases = newSet(`bcom, bdc, booking com, bookingu`)

// nameFiller stands beside a channel's name in a heading: "Booking.com price", "Cena na Expedia".
var nameFiller = newSet(`
	price, prices, rate, rates, bar, per, night, on, in, cena, ceny, na, za, noc, v, precio, tarifa, pvp, por,
	noche, en, preis, auf, bei, pro, nacht, prix, tarif, sur, par, nuit, prezzo, tariffa, su, notte`)

var domainShape = regexp.MustCompile(`^\S*\pL\pL\.(\pL{2,})/?$`)

var (
	longEndings  = newSet(`travel, info, online, holiday, deals, tours, example`)
	fieldEndings = newSet(`
		id, nr, no, ref, key, url, tax, vat, fee, amt, min, max, avg, pct, raw, qty, ccy, los`)
)

// isDomainName tells a web address from the name of a field, such as hotel.id or search.adults.
func isDomainName(text string) bool {
	match := domainShape.FindStringSubmatch(text)
	if match == nil {
		return false
	}

	ending := Key(match[1])
	isField := fieldEndings[ending] && !topicsIn(Words(strings.TrimSuffix(text, match[1]))).hasAny(aboutUnknown)
	return longEndings[ending] || len(ending) <= len("com") && !isField
}

// ReadName takes a heading or label whose currency has been taken off.
func ReadName(text string) Name {
	name := wholeName(strings.TrimSuffix(strings.TrimSpace(text), "/"))
	if hasFigureSign(text) {
		return Name{Kind: Figure, Channel: name.Channel}
	}
	if name.IsChannel() {
		return name
	}
	if apart := wholeName(cutAtHumps(text)); apart.IsFamiliar() { // bookingPrice
		return apart
	}

	if inner, found := nameAtAnEnd(Segments(text), " - "); found {
		return orFigure(inner)
	}
	if inner, found := ChannelIn(text); found {
		if inner = orFigure(inner); inner.Kind == Figure || describesOffer(inner.Rest) {
			return inner
		}
	}

	switch words := Words(text); {
	case IsFigure(text) && !lodgings.find(words):
		name.Kind = Figure
	case ownWords.find(words):
		name.Kind = ProbablyOwn
		if inner, found := ChannelIn(text); found && strings.HasSuffix(text, inner.Rest) {
			name.Rest = inner.Rest // "Direct spa package" is not just any price of the hotel's
		}
	case lodgings.find(words):
		name.Kind = Lodging
	}
	return name
}

// ChannelIn finds a channel at the start or the end of a heading, whatever the rest of it says.
func ChannelIn(text string) (Name, bool) {
	const longest = 100 // bytes
	return nameAtAnEnd(fieldsOf(text[:min(len(text), longest)]), " ")
}

func fieldsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '_' || r <= ' ' || r == '\u00a0' })
}

// cut is some parts at one end of a text, and the others.
type cut struct{ end, rest []string }

func endsOf(parts []string, size int) [2]cut {
	return [2]cut{
		{end: parts[:size], rest: parts[size:]},
		{end: parts[len(parts)-size:], rest: parts[:len(parts)-size]},
	}
}

// nameAtAnEnd looks for a channel in the first or the last of the parts, the longest first.
func nameAtAnEnd(parts []string, glue string) (Name, bool) {
	const longest = 4 // parts

	for size := min(len(parts)-1, longest); size > 0; size-- {
		for _, cut := range endsOf(parts, size) {
			name := wholeName(strings.Join(cut.end, " "))
			name.Rest = strings.Join(cut.rest, glue)

			// In "Hotel Suite Home", hotel is no word for the direct channel.
			justHotel := name.Kind == OwnChannel && name.Channel == "hotel"
			if name.IsFamiliar() && !justHotel {
				return name, true
			}
		}
	}
	return Name{}, false
}

// orFigure sees that "Booking rank" and "Booking - Direct" hold no channel's prices.
func orFigure(name Name) Name {
	other := wholeName(name.Rest)
	isOwn := other.Kind == OwnChannel && (!ownWords[Key(name.Rest)] || Key(name.Rest) == "direct")
	twoChannels := (isOwn || other.Kind == KnownSeller) && other.Kind != name.Kind

	if twoChannels || IsFigure(name.Rest) && !describesOffer(name.Rest) {
		return Name{Kind: Figure, Channel: name.Channel}
	}
	return name
}

// describesOffer reports what may stand beside a channel's name over its prices, or over its rooms or terms.
func describesOffer(text string) bool {
	meaning := ReadHeading(text)
	if meaning.Roles == nil {
		return !TermsIn(text).IsZero()
	}
	if meaning.Excluded && meaning.Charge == 0 && TermsIn(text).IsZero() {
		return false // "Booking.com net" is what is left after commission
	}
	return meaning.Allows(Room, Board, Cancellation, Audience, Price, Total) && !IsStatistic(text)
}

// wholeName reads a text that is nothing but a name, apart from words such as "price".
func wholeName(text string) Name {
	fields := slices.DeleteFunc(fieldsOf(text), func(field string) bool { return nameFiller[Key(field)] })
	bare := strings.Join(fields, " ")
	key := Key(bare)
	isDomain := isDomainName(bare)
	slug, _ := parity.ParseChannel(bare) // empty for a text that cannot be a channel

	switch {
	case !isDomain && domainShape.MatchString(bare) && ReadHeading(bare).Roles != nil:
		return Name{}
	case key == "brandcom", !isDomain && (ownChannels[key] || ownChannels[Key(text)]):
		return Name{Kind: OwnChannel, Channel: slug}
	case bookingAliases[key]:
		return Name{Kind: KnownSeller, Channel: "booking"}
	case sellers[Key(string(slug))], isDomain && slug == "hotel":
		return Name{Kind: KnownSeller, Channel: slug}
	case isDomain:
		return Name{Kind: Domain, Channel: slug}
	}

	slug, _ = parity.ParseChannel(text)
	return Name{Channel: slug}
}
