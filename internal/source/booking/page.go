package booking

import (
	"bytes"
	"cmp"
	"io"
	"regexp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// SavedPageProvider is a page that a user saved.
var SavedPageProvider = &source.Provider{
	Name:   "booking-page",
	Title:  "Saved Booking.com page",
	Reads:  parity.SellerPage,
	Seller: Channel,
	Parse:  parse,
}

// SavedPage is an uploaded page: whose it is, as far as it says, and at least one price.
type SavedPage struct {
	HotelName string
	HotelURL  string // in the form that HotelURL gives
	Readings  []parity.Reading
}

// ReadSavedPage reads an uploaded page. The parts of the stay that are zero are left to the page.
func ReadSavedPage(page io.Reader, stay parity.Stay, savedAt chrono.Instant) (SavedPage, error) {
	body, err := source.ReadReply(page)
	if err != nil {
		return SavedPage{}, SavedPageProvider.CleanError(err, nil)
	}

	readings, err := parse(body, source.Asked{Stay: stay, At: savedAt})
	if err != nil {
		return SavedPage{}, SavedPageProvider.CleanError(err, nil)
	}

	saved := identify(body)
	saved.Readings = readings
	return saved, nil
}

// maxTags bounds the memory that parsing takes, which is many times a tag's own size.
const maxTags = 200_000

// parse takes prices from the page's room data, and cancellation deadlines from its room table.
// It looks nowhere else for a price: the page shows other hotels too.
func parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	if bytes.Count(body, []byte("<")) > maxTags {
		return nil, source.Fail(source.BadReply, "it has more than %d tags, far more than a hotel's page", maxTags)
	}

	rooms, err := roomsIn(body)
	if err != nil {
		return nil, err
	}
	table := tableIn(body)

	if rooms == nil && len(table) == 0 {
		return nil, explainNoRooms(body)
	}
	// The table's prices are rounded, and could show a gap that is none.
	if rooms == nil && !asked.Lenient {
		return nil, source.Fail(source.BadReply, "its exact prices are missing; save the whole page as HTML")
	}

	collector, err := source.NewCollector(parity.SellerPage, asked, statedIn(body))
	if err != nil {
		return nil, err
	}

	currencyCode := firstOf(currencyVariable, body)
	if rooms == nil {
		return tableReadings(collector, table, currencyCode)
	}
	return roomReadings(collector, rooms, table, currencyCode, visitorOf(body))
}

var (
	challengeSigns = regexp.MustCompile(`awsWafCookieDomainList|AwsWafIntegration|/__challenge_`)

	// Booking.com's own pages carry the challenge's script too, but unlike the challenge they say what they are.
	actionVariable = regexp.MustCompile(`b_action["']?\s*:`)
)

func explainNoRooms(body []byte) error {
	if challengeSigns.Match(body) && !actionVariable.Match(body) {
		return source.Fail(source.Blocked, "this is its challenge page; save the hotel's page once its rooms show")
	}
	return source.Fail(source.BadReply, "it is not a hotel's page with rooms; open one, choose dates, then save it")
}

var (
	currencyVariable = regexp.MustCompile(`b_selected_currency["']?\s*:\s*["']([A-Z]{3})["']`)
	adultsVariable   = regexp.MustCompile(`b_adults_total"\s*:\s*"?(\d+)`)
	childrenVariable = regexp.MustCompile(`b_children_total"\s*:\s*"?(\d+)`)
	geniusVariable   = regexp.MustCompile(`b_reg_user_is_genius["']?\s*:\s*["']?(\w+)`)
	siteVariable     = regexp.MustCompile(`site_type["']?\s*:\s*["'](\w+)`)

	// These match a variable of the page, or a parameter of a link.
	checkInMention  = regexp.MustCompile(`checkin(_date["']?\s*:\s*["']|=)(\d{4}-\d\d-\d\d)`)
	checkOutMention = regexp.MustCompile(`checkout(_date["']?\s*:\s*["']|=)(\d{4}-\d\d-\d\d)`)
)

func firstOf(variable *regexp.Regexp, body []byte) string {
	match := variable.FindSubmatch(body)
	if match == nil {
		return ""
	}
	return string(match[1])
}

func statedIn(body []byte) source.Stated {
	return source.Stated{
		CheckIn:  dateIn(checkInMention, body),
		CheckOut: dateIn(checkOutMention, body),
		Adults:   source.Number(firstOf(adultsVariable, body)).Int(),
		Children: source.Number(firstOf(childrenVariable, body)).Int(),
	}
}

// dateIn is the date in the page's own variable, or else the one that most of its links carry: a few offer others.
func dateIn(mention *regexp.Regexp, body []byte) chrono.Date {
	mentions := mention.FindAllSubmatch(body, -1)

	linksByDate := map[chrono.Date]int{}
	for _, match := range mentions {
		date := source.DateIn(string(match[2]))
		if inLink := string(match[1]) == "="; !inLink {
			return date
		}
		linksByDate[date]++
	}

	for date, links := range linksByDate {
		if 2*links > len(mentions) {
			return date
		}
	}
	return 0
}

// visitorOf is whom the page was made for.
func visitorOf(body []byte) parity.Audience {
	if genius := firstOf(geniusVariable, body); genius == "true" || genius == "1" {
		return parity.Member
	}
	if firstOf(siteVariable, body) == "mdot" {
		return parity.Mobile
	}
	return parity.Public
}

// currencyOf prefers the page's code to the sign beside a price.
func currencyOf(code, displayedPrice string) (money.Currency, error) {
	return source.Currency(cmp.Or(code, string(CurrencyShown(displayedPrice))))
}
