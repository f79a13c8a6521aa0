// Package bookingpage reads a hotel's page on Booking.com that a user saved in their browser. It never fetches one.
package bookingpage

import (
	"cmp"
	"io"
	"regexp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

// Provider is a saved page.
var Provider = &source.Provider{
	Name: "booking-page", Title: "Saved Booking.com page", Reads: parity.SellerPage, Seller: booking.Channel, Parse: Parse,
}

// Read reads an uploaded page, which must be for one night. A zero stay leaves the night and the guests to the page.
func Read(page io.Reader, stay parity.Stay, savedAt chrono.Instant) ([]parity.Reading, error) {
	body, err := source.ReadReply(page)
	if err != nil {
		return nil, Provider.CleanError(err, nil)
	}
	readings, err := Parse(body, source.Asked{Stay: stay, At: savedAt})
	return readings, Provider.CleanError(err, nil)
}

var challengeSigns = regexp.MustCompile(`awsWafCookieDomainList|AwsWafIntegration|/__challenge_`)

// Parse takes prices from the page's room data, and cancellation deadlines from its room table.
// It looks nowhere else for a price: the page shows other hotels too.
func Parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	rooms, err := roomsIn(body)
	if err != nil {
		return nil, err
	}
	table := tableIn(body)
	switch {
	case rooms == nil && len(table) == 0 && challengeSigns.Match(body):
		return nil, source.Fail(source.Blocked, "this is its challenge page; save the page once its rooms show")
	case rooms == nil && len(table) == 0:
		return nil, source.Fail(source.BadReply, "it is not a hotel's page with rooms; choose dates, then save it")
	case rooms == nil && !asked.Loose: // the table's prices are rounded, and could show a gap that is none
		return nil, source.Fail(source.BadReply, "its exact prices are missing; save the whole page as HTML")
	}
	sheet, err := asked.Sheet(parity.SellerPage, shownIn(body))
	if err != nil {
		return nil, err
	}
	code := firstOf(currencyVariable, body)
	if rooms == nil {
		return tableReadings(sheet, table, code)
	}
	return roomReadings(sheet, rooms, table, code, visitorOf(body))
}

var (
	currencyVariable = regexp.MustCompile(`b_selected_currency["']?\s*:\s*["']([A-Z]{3})["']`)
	adultsVariable   = regexp.MustCompile(`b_adults_total"\s*:\s*"?(\d+)`)
	childrenVariable = regexp.MustCompile(`b_children_total"\s*:\s*"?(\d+)`)
	geniusVariable   = regexp.MustCompile(`b_reg_user_is_genius["']?\s*:\s*["']?(\w+)`)
	siteVariable     = regexp.MustCompile(`site_type["']?\s*:\s*["'](\w+)`)
	checkInMention   = regexp.MustCompile(`checkin(_date["']?\s*:\s*["']|=)(\d{4}-\d\d-\d\d)`)
	checkOutMention  = regexp.MustCompile(`checkout(_date["']?\s*:\s*["']|=)(\d{4}-\d\d-\d\d)`)
)

func firstOf(variable *regexp.Regexp, body []byte) string {
	if match := variable.FindSubmatch(body); match != nil {
		return string(match[1])
	}
	return ""
}

func shownIn(body []byte) source.Shown {
	return source.Shown{
		CheckIn: dateIn(checkInMention, body), CheckOut: dateIn(checkOutMention, body),
		Adults: source.Number(firstOf(adultsVariable, body)).Int(), Children: source.Number(firstOf(childrenVariable, body)).Int(),
	}
}

// dateIn is the date in the page's own variable, or else the one that most of its links carry: a few offer other dates.
func dateIn(mention *regexp.Regexp, body []byte) chrono.Date {
	links, counts := mention.FindAllSubmatch(body, -1), map[chrono.Date]int{}
	for _, match := range links {
		date := source.DateIn(string(match[2]))
		if string(match[1]) != "=" {
			return date
		}
		counts[date]++
	}
	for date, count := range counts {
		if 2*count > len(links) {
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
func currencyOf(code, price string) (money.Currency, error) {
	return source.Currency(cmp.Or(code, string(booking.CurrencyShown(price))))
}
