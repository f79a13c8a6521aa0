package vocab

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

// Meaning is what a heading says about its column. The cells under it decide between its roles.
type Meaning struct {
	Roles []Role // the likeliest first; empty if a word of the heading is unknown
	Vague bool   // it gives way to a more exact heading of the same role, as Date does to Check-in

	Per      Per // what its amounts are for
	PerGuest bool
	Nights   int      // as in "Total for 2 nights"
	Days     Weekdays // the nights that it is limited to, such as the weekend's
	Charge   Charge
	Included bool // it says that something is included, as "of which VAT" or "Price incl. tax" does
	Excluded bool // it says that something is left out, as "Net price" does
}

// Per is what an amount is for. Zero means that it is not said.
type Per uint8

// An amount is for one night or for the whole stay.
const (
	PerNight Per = iota + 1
	PerStay
)

// Charge is the kind of tax or fee that a text speaks of. Zero means none.
type Charge uint8

// The kinds of charge.
const (
	AnyTax  Charge = iota + 1
	OnlyVAT        // which leaves a city tax open
	OnlyFee        // such as a resort fee or a city tax
)

// roleRule gives a role to headings that have all the topics it needs, and no others than it allows.
type roleRule struct {
	role   Role
	needs  topics
	allows topics
}

const (
	anyCharge = aboutVAT | aboutTax | aboutFee
	anyAmount = aboutPrice | aboutAmount
	anyPeriod = aboutNight | aboutStay | aboutPerNight | aboutPerGuest
	anyOwner  = aboutHotel | aboutRoom | aboutChannel

	// besidePrice may stand beside a word for a price without making it something else.
	besidePrice = anyAmount | anyPeriod | anyOwner | aboutLowest | aboutMinimum | aboutCurrency | aboutGross |
		aboutNet | aboutGuests | aboutNumber | aboutNights | aboutAudience | aboutCancellation | aboutTotal
	// A tax or a meal may do so only with "with" or "without": a breakfast price is not the room's.
	besideWith = besidePrice | anyCharge | aboutBoard

	besideTerms  = aboutTerms | aboutType | aboutCode | aboutIncluded | aboutPrice | aboutPlan | aboutRoom
	besideCharge = anyCharge | anyPeriod | aboutAmount | aboutTotal | aboutIncluded | aboutExcluded
	besideAnswer = anyCharge | aboutPrice | aboutIncluded | aboutExcluded | aboutType | aboutAvailability
)

// roleRules are in order of likelihood.
var roleRules = []roleRule{
	{role: Date, needs: aboutArrival, allows: aboutDate | aboutStay | aboutFrom},
	{role: Date, needs: aboutStay, allows: aboutDate | aboutFrom | aboutNight},
	{role: Date, needs: aboutNight, allows: aboutDate | aboutFrom},
	{role: Date, needs: aboutDate, allows: aboutPrice | aboutFrom | aboutSeason},
	{role: Date, needs: aboutFrom, allows: aboutSeason},
	{role: Date, needs: aboutSeason},
	{role: Departure, needs: aboutDeparture, allows: aboutDate | aboutStay},
	{role: LastDate, needs: aboutUntil, allows: aboutDate | aboutStay | aboutSeason},
	{role: Days, needs: aboutWeekdays},
	{role: ReadAt, needs: aboutReading, allows: aboutDate | aboutTime | aboutPrice},
	{role: ReadAt, needs: aboutTime, allows: aboutDate},
	{role: ReadTime, needs: aboutTime, allows: aboutReading},
	{role: MinNights, needs: aboutMinimum | aboutNights, allows: aboutStay | aboutArrival},
	{role: MinNights, needs: aboutMinimum | aboutStay, allows: aboutArrival | aboutUntil},
	{role: MinNights, needs: aboutMinimum | aboutNight},
	{role: Nights, needs: aboutNights, allows: aboutStay | aboutTotal | aboutReading},
	{role: Nights, needs: aboutNight},
	{role: Nights, needs: aboutStay},
	{role: Guests, needs: aboutGuests, allows: aboutRoom | aboutReading | aboutTotal},
	{role: PriceGuests, needs: aboutGuests | aboutMaximum, allows: aboutRoom},
	{role: PriceGuests, needs: aboutGuests | aboutPrice},
	{role: Children, needs: aboutChildren, allows: aboutRoom | aboutReading},

	{role: Link, needs: aboutLink, allows: anyOwner | aboutSource | aboutPrice | aboutReading},
	{role: Hotel, needs: aboutHotel, allows: aboutCode | aboutCompetitor},
	{role: Hotel, needs: aboutCompetitor, allows: aboutCode},
	{role: Source, needs: aboutSource, allows: aboutDate | aboutType | aboutPrice},
	{role: Channel, needs: aboutChannel, allows: aboutSource | aboutCode | aboutType},
	{role: Channel, needs: aboutSource, allows: aboutDate | aboutPrice},
	{role: Ignore, needs: aboutChannel | aboutCode},
	{role: Ignore, needs: aboutChannel | aboutType},
	{role: Ignore, needs: aboutFormer | aboutPrice, allows: besideWith | aboutIncluded | aboutExcluded},
	{role: Currency, needs: aboutCurrency, allows: aboutCode | aboutPrice},

	{role: PriceMinor, needs: aboutCents, allows: anyAmount | aboutTotal},
	{role: Total, needs: aboutTotal, allows: besidePrice},
	{role: Total, needs: aboutTotal | aboutIncluded, allows: besideWith},
	{role: Total, needs: aboutTotal | aboutExcluded, allows: besideWith},
	{role: Total, needs: aboutGross, allows: besidePrice},
	{role: Price, needs: aboutPrice, allows: besidePrice},
	{role: Price, needs: aboutPrice | aboutIncluded, allows: besideWith},
	{role: Price, needs: aboutPrice | aboutExcluded, allows: besideWith},
	{role: Price, needs: aboutAmount, allows: anyPeriod | aboutRoom | aboutNet},
	{role: Price, needs: aboutPerNight, allows: aboutRoom | aboutLowest | aboutPerGuest},
	{role: Price, needs: aboutNet, allows: anyPeriod | aboutRoom},
	{role: Taxes, needs: aboutTax, allows: besideAnswer},
	{role: Taxes, needs: aboutVAT, allows: besideAnswer},
	{role: TaxAmount, needs: aboutTax, allows: besideCharge},
	{role: TaxAmount, needs: aboutVAT, allows: besideCharge},
	{role: TaxAmount, needs: aboutFee, allows: besideCharge},

	{role: RoomRef, needs: aboutRoom | aboutCode, allows: aboutType},
	{role: Room, needs: aboutRoom, allows: aboutType},
	{role: Room, needs: aboutType},
	{role: RatePlan, needs: aboutPlan, allows: aboutCode | aboutType | aboutPrice},
	{role: RatePlan, needs: aboutPrice},
	{role: Board, needs: aboutBoard, allows: besideTerms | aboutCancellation},
	{role: FreeUntil, needs: aboutCancellation | aboutUntil, allows: aboutDate | aboutTime},
	{role: FreeUntil, needs: aboutCancellation | aboutDate},
	{role: Cancellation, needs: aboutCancellation, allows: besideTerms | aboutAvailability},
	{role: Audience, needs: aboutAudience, allows: besideTerms | aboutDeal},
	{role: MixedTerms, needs: aboutTerms, allows: aboutPrice | aboutPlan | aboutRoom},
	{role: SoldOut, needs: aboutSoldOut, allows: aboutRoom | aboutPrice | aboutAvailability},
	{role: Availability, needs: aboutAvailability, allows: aboutRoom | aboutPrice},
	{role: Placement, needs: aboutPlacement},
	{role: Deal, needs: aboutDeal},
}

var bracketed = regexp.MustCompile(`[(\[][^)\]]*[)\]]`)

// ReadHeading takes a heading whose currency has been taken off.
func ReadHeading(text string) Meaning {
	if hasFigureSign(strings.Trim(text, "#")) { // "# of guests" and "Hotel #" are no figures
		return Meaning{}
	}

	days, words := cutWeekdays(headingWords(text))
	found := topicsIn(words)
	meaning := Meaning{
		Roles:    rolesFor(found),
		Vague:    isVague(found),
		Per:      periodOf(found),
		Nights:   nightsAmong(words),
		PerGuest: found.hasAny(aboutPerGuest),
		Days:     days,
		Charge:   chargeOf(found),
		Included: found.hasAny(aboutIncluded | aboutGross),
		Excluded: found.hasAny(aboutExcluded | aboutNet),
	}

	if meaning.Roles == nil {
		// Brackets often hold a hint for whoever fills the sheet in.
		meaning.Roles = rolesFor(topicsIn(headingWords(bracketed.ReplaceAllString(text, ""))))
		meaning.Vague = true
	}
	if meaning.Nights != 0 && meaning.Per == 0 && forWords.find(words) {
		meaning.Per = PerStay
	}
	return meaning
}

var forWords = newSet(`for, za, por, für, pour, per`)

// nightsAmong finds "2 nights" or "LOS 2".
func nightsAmong(words []string) int {
	for i := 1; i < len(words); i++ {
		isCounted := IsNumber(words[i-1]) || words[i-1] == "los"
		if nights := NightsIn(words[i-1] + " " + words[i]); isCounted && nights != 0 && nights <= parity.MaxNights {
			return nights
		}
	}
	return 0
}

// Heading is the likeliest role of a heading, or empty.
func Heading(text string) Role {
	roles := ReadHeading(text).Roles
	if len(roles) == 0 {
		return ""
	}
	return roles[0]
}

// Allows reports whether the heading could stand over a column of one of these roles.
func (m Meaning) Allows(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool { return slices.Contains(m.Roles, role) })
}

func rolesFor(found topics) []Role {
	var roles []Role
	for _, rule := range roleRules {
		fits := found&rule.needs == rule.needs && found&^(rule.needs|rule.allows) == 0
		if fits && !slices.Contains(roles, rule.role) {
			roles = append(roles, rule.role)
		}
	}
	return roles
}

func isVague(found topics) bool {
	alone := []topics{aboutDate, aboutSeason, aboutAmount, aboutType, aboutTime}
	return slices.Contains(alone, found) || found.hasAny(aboutCode|aboutLowest|aboutMinimum|aboutCompetitor)
}

func periodOf(found topics) Per {
	switch {
	case found.hasAny(aboutPerNight | aboutNight):
		return PerNight
	case found.hasAny(aboutStay | aboutTotal | aboutCents):
		return PerStay
	}
	return 0
}

func chargeOf(found topics) Charge {
	switch {
	case found.hasAny(aboutTax), found&anyCharge == aboutVAT|aboutFee:
		return AnyTax
	case found.hasAny(aboutVAT):
		return OnlyVAT
	case found.hasAny(aboutFee):
		return OnlyFee
	}
	return 0
}

// ChargeIn is the kind of tax or fee that a title or a cell speaks of.
func ChargeIn(text string) Charge { return chargeOf(topicsIn(Words(text))) }

// SaysPerGuest reports a title such as "Prices per person".
func SaysPerGuest(text string) bool {
	found := topicsIn(Words(text))
	return found.hasAny(aboutPerGuest) && found.hasAny(aboutPrice) && !found.hasAny(aboutFee|aboutTax|aboutRoom)
}

// PeriodIn is what a title says that prices are for: "Rates per night", "Total price of the stay".
func PeriodIn(text string) Per {
	for _, segment := range Segments(text) {
		found := topicsIn(Words(segment))
		switch {
		case found.hasAny(aboutPerNight):
			return PerNight
		case found.hasAny(aboutPrice) && found.hasAny(aboutTotal|aboutStay) && !found.hasAny(aboutDate|aboutMinimum):
			return PerStay
		}
	}
	return 0
}

var (
	rowNumbers  = newSet(`id, uuid, row, line, index, idx, unnamed, no, nr, číslo řádku`)
	rowSubjects = newSet(`offer, record, result, observation, number, 0`)
)

// IsRowNumber reports a heading such as "id" or "#", which says that rows are numbered and nothing else.
func IsRowNumber(heading string) bool {
	words := headingWords(heading)
	return len(words) == 0 || rowNumbers.find(words) && len(rowSubjects.remove(rowNumbers.remove(words))) == 0
}

var (
	verdicts      = newSet(`direct, official, official site, brand, own, ota, lowest, cheapest, best, undercut`)
	verdictFiller = newSet(`is, flag, price, rate, channel`)
)

// IsVerdict reports a question such as is_official or "Is lowest", which a row's channel and price answer already.
func IsVerdict(heading string) bool {
	return verdicts.lookUp(verdictFiller.remove(headingWords(heading)))
}

var justNames = newSet(`name, title, název, nombre, nom, nome`)

// IsJustName reports a heading that does not say what it names.
func IsJustName(heading string) bool { return justNames[Key(heading)] }

// MentionsHotel reports a heading such as hotel_url.
func MentionsHotel(heading string) bool { return topicsIn(headingWords(heading)).hasAny(aboutHotel) }

// MayCountNights reports a heading such as "Days" or "Trip length", which may be over the lengths of stays.
func MayCountNights(heading string) bool {
	const length = aboutWeekdays | aboutNight | aboutNights | aboutStay | aboutSeason

	found := topicsIn(headingWords(heading))
	if found.hasAny(aboutUnknown) && IsFigure(heading) { // "Days ahead"
		return false
	}
	return found.hasAny(length) && found&^(length|aboutTotal|aboutHotel|aboutRoom|aboutUnknown) == 0
}

var allInclusive = newSet(`all inclusive`)

// SaysAllInclusive reports a heading such as all_inclusive_price, which may speak of charges or of meals.
func SaysAllInclusive(heading string) bool { return allInclusive.find(headingWords(heading)) }

// IsDeadline reports a heading whose times are not those of reading, whatever else it says.
func IsDeadline(heading string) bool {
	const other = aboutUntil | aboutFrom | aboutCancellation | aboutArrival | aboutDeparture
	return topicsIn(headingWords(heading)).hasAny(other)
}

// MentionsReading reports a heading with a word such as "scraped", whatever else it says.
func MentionsReading(heading string) bool {
	return topicsIn(headingWords(heading)).hasAny(aboutReading)
}

// MentionsCompetitors reports a heading such as "Compset median".
func MentionsCompetitors(heading string) bool {
	return topicsIn(headingWords(heading)).hasAny(aboutCompetitor)
}

// namesOfReports also name a report, as in "Rate check 13/03/2027", where the date may well be a night.
var namesOfReports = newSet(`
	check, shop, shopping, report, export, search, run, scan, request, query, kontrola, consulta`)

// SaysWhenRead reports a title that tells when the prices were read.
func SaysWhenRead(text string) bool {
	words := Words(text)
	if topicsIn(namesOfReports.remove(words)).hasAny(aboutReading) {
		return true
	}
	found := topicsIn(words)
	return found.hasAny(aboutReading) && found.hasAny(aboutDate|aboutTime) && !found.hasAny(aboutArrival|aboutStay)
}
