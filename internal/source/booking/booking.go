// Package booking holds what the readers of Booking.com's hotel page have in common.
package booking

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Channel is Booking.com.
const Channel parity.Channel = "booking"

var hotelPath = regexp.MustCompile(`^/hotel/([a-z]{2})/([a-z0-9_-]+)(\.[a-z]{2}(-[a-z]{2})?)?\.html$`)

// HotelURL turns any link to a hotel's page into that of its English page, without session and tracking.
func HotelURL(link string) (string, error) {
	if !strings.Contains(link, "://") {
		link = "https://" + link
	}
	page, _, _ := strings.Cut(strings.ToLower(link), "?")
	if u, err := url.Parse(page); err == nil && strings.HasSuffix("."+u.Host, ".booking.com") {
		if match := hotelPath.FindStringSubmatch(u.Path); match != nil {
			return "https://www.booking.com/hotel/" + match[1] + "/" + match[2] + ".en-gb.html", nil
		}
	}
	return "", errors.New("must be the address of the hotel's page, such as https://www.booking.com/hotel/cz/name.html")
}

// Parameter reads a link's parameter. Booking.com separates them with semicolons too.
func Parameter(link, name string) string {
	_, query, _ := strings.Cut(link, "?")
	query, _, _ = strings.Cut(query, "#")
	parameters, _ := url.ParseQuery(strings.ReplaceAll(query, ";", "&"))
	return parameters.Get(name)
}

// CurrencyShown is empty unless a displayed price has a sign that only one currency uses.
func CurrencyShown(price string) money.Currency {
	switch {
	case strings.Contains(price, "€"):
		return money.EUR
	case strings.Contains(price, "₹"):
		return "INR"
	}
	return ""
}

// RatePlan is the second part of a block's id, which starts with the room's.
func RatePlan(block string) string {
	_, rest, _ := strings.Cut(block, "_")
	plan, _, _ := strings.Cut(rest, "_")
	return plan
}

var year = regexp.MustCompile(`\b20\d\d`)

// Cancellation reads a block's cancellation type, and its deadline from the conditions. A type that we do
// not know is unknown. So is a deadline that we cannot read, which may be weeks before the hotel's.
func Cancellation(kind string, conditions ...string) (parity.Cancellation, chrono.Date) {
	switch text := strings.Join(conditions, " | "); kind {
	case "free_cancellation", "fully_refundable":
		if date := deadline(text); date != 0 || !year.MatchString(text) {
			return parity.FreeCancellation, date
		}
	case "non_refundable":
		return parity.NoFreeCancellation, 0
	}
	return parity.CancellationUnknown, 0
}

// Board reads a rate's conditions. One that lists no meal is room only, provided that we would have
// recognised a meal: the page is in English, and the rate is not a partner offer, which lists nothing.
func Board(conditions []string, listsMeals bool) parity.Board {
	board := parity.RoomOnly
	for _, line := range conditions {
		stated := source.BoardIn(line)
		listsMeals = listsMeals && stated != parity.BoardUnknown
		board = max(board, stated)
	}
	if board == parity.RoomOnly && !listsMeals {
		return parity.BoardUnknown
	}
	return board
}

var (
	dayFirst   = regexp.MustCompile(`\b(\d{1,2})\.? (?:de )?(\pL+) (?:de )?(\d{4})`)
	monthFirst = regexp.MustCompile(`(\pL+) (\d{1,2}), (\d{4})`)

	// In English, German, Spanish, French, Italian and Czech, without accents.
	//nolint:misspell // French
	months = strings.Fields(`
		january february march april may june july august september october november december
		januar februar marz april mai juni juli august september oktober november dezember
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
		janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
		gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
		ledna unora brezna dubna kvetna cervna cervence srpna zari rijna listopadu prosince`)
)

// deadline is the first date in a rate's conditions, where cancellation comes before payment, or zero.
func deadline(conditions string) chrono.Date {
	text := strings.Join(strings.Fields(parity.Fold(conditions)), " ")
	match := dayFirst.FindStringSubmatch(monthFirst.ReplaceAllString(text, "$2 $1 $3"))
	if match == nil || !slices.Contains(months, match[2]) {
		return 0
	}
	return source.DateIn(fmt.Sprintf("%s-%02d-%02s", match[3], slices.Index(months, match[2])%12+1, match[1]))
}
