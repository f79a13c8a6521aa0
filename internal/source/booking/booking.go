// Package booking reads a hotel's page on Booking.com that a user saved in their browser. It never fetches one.
// It also holds what any reader of that page needs: its addresses, and the words of its conditions.
package booking

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Channel is Booking.com.
const Channel parity.Channel = "booking"

var (
	hotelPath = regexp.MustCompile(`^/hotel/([a-z]{2})/([a-z0-9_-]+)(\.[a-z]{2}(-[a-z]{2})?)?\.html$`)

	errNotAHotelURL = errors.New(
		"must be the address of the hotel's page, such as https://www.booking.com/hotel/cz/name.html")
)

// HotelURL turns any link to a hotel's page into that of its English page, without session and tracking.
func HotelURL(link string) (string, error) {
	if !strings.Contains(link, "://") {
		link = "https://" + link
	}
	withoutQuery, _, _ := strings.Cut(strings.ToLower(link), "?")

	address, err := url.Parse(withoutQuery)
	if err != nil || !strings.HasSuffix("."+address.Host, ".booking.com") {
		return "", errNotAHotelURL
	}
	match := hotelPath.FindStringSubmatch(address.Path)
	if match == nil {
		return "", errNotAHotelURL
	}

	country, name := match[1], match[2]
	return "https://www.booking.com/hotel/" + country + "/" + name + ".en-gb.html", nil
}

// StayURL is the address of a hotel's page for a stay.
func StayURL(hotelURL string, stay parity.Stay, currency money.Currency) string {
	return fmt.Sprintf("%s?checkin=%s&checkout=%s&group_adults=%d&group_children=0&no_rooms=1&selected_currency=%s",
		hotelURL, stay.Date, stay.Departure(), stay.Occupancy, currency)
}

// Parameter reads a link's parameter. Booking.com separates them with semicolons too.
func Parameter(link, name string) string {
	_, query, _ := strings.Cut(link, "?")
	query, _, _ = strings.Cut(query, "#")

	parameters, _ := url.ParseQuery(strings.ReplaceAll(query, ";", "&")) // it keeps those that it can read
	return parameters.Get(name)
}

// currencySigns name one currency only if they stand alone beside the digits: E£ is not £.
var currencySigns = map[string]money.Currency{"US$": "USD", "£": "GBP", "Kč": "CZK", "zł": "PLN"}

// CurrencyShown is empty unless a displayed price has a currency's code, or a sign that only one currency uses.
func CurrencyShown(price string) money.Currency {
	switch {
	case strings.Contains(price, "€"):
		return money.EUR
	case strings.Contains(price, "₹"):
		return "INR"
	}

	sign := strings.TrimFunc(price, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Sc) })
	if code := money.Currency(sign); code.Valid() {
		return code
	}
	return currencySigns[sign]
}

// SignFits is false if a displayed price has a sign that a currency is never written with, as $ is for euros.
func SignFits(price string, code money.Currency) bool {
	unit, _ := currency.ParseISO(string(code)) // one that is not known has no sign
	own := fmt.Sprint(currency.NarrowSymbol(unit))

	isForeign := func(r rune) bool { return unicode.Is(unicode.Sc, r) && !strings.ContainsRune(own, r) }
	return !strings.ContainsFunc(norm.NFKC.String(price), isForeign)
}

// RatePlan is the second part of a block's id, which starts with the room's.
func RatePlan(block string) string {
	_, rest, _ := strings.Cut(block, "_")
	plan, _, _ := strings.Cut(rest, "_")
	return plan
}
