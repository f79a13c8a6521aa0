// Package google holds what the providers that read Google Hotels have in common.
package google

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// HotelFields name a hotel on Google.
var HotelFields = source.Fields{{Name: source.ID, Label: "Google's id of the hotel", Help: "Search by name to fill this in."}}

// Price is an amount with and without taxes.
type Price struct{ AllIn, PreTax source.Number }

// Row is one price in Google's list: a seller's, or that of a room or rate within its ad.
type Row struct {
	Seller    string
	Official  bool
	Placement parity.Placement
	Room      string
	Link      string
	Guests    int

	Currency       money.Currency
	Nightly, Total Price

	Breakfast        bool
	FreeCancellation bool
	FreeUntil        chrono.Date
}

// Add puts a row on a sheet. Google never says "room only" or "non-refundable", so no flag means unknown.
func Add(sheet *source.Sheet, row Row) {
	price, nights := row.Nightly, 1
	if price.AllIn == "" {
		price, nights = row.Total, sheet.Nights
	}
	offer := parity.Offer{
		Price: source.Nightly(row.Currency, nights, price.AllIn), PreTaxPrice: source.Nightly(row.Currency, nights, price.PreTax),
		Currency: row.Currency, RoomLabel: row.Room, Guests: row.Guests, Placement: row.Placement, FreeCancellationUntil: row.FreeUntil,
	}
	if offer.PreTaxPrice != 0 {
		offer.Taxes = parity.TaxesIncluded
	}
	if board := source.BoardIn(row.Room); board > parity.RoomOnly {
		offer.Board = board
	} else if row.Breakfast {
		offer.Board = parity.Breakfast
	}
	if row.FreeCancellation {
		offer.Cancellation = parity.FreeCancellation
	}
	if row.Placement == parity.Organic { // whoever opens an ad's link spends the advertiser's money
		offer.Link = target(row.Link)
	}
	sheet.Add(row.channel(), offer)
}

// channel trusts Google's flag alone: neither a name nor a link tells the hotel from a reseller.
func (r *Row) channel() parity.Channel {
	if r.Official {
		return parity.Direct
	}
	seller, _ := parity.ParseChannel(r.Seller) // a row without a name is no valid reading
	if seller == parity.Direct {
		return seller + "-seller"
	}
	return seller
}

// target is where Google's redirect leads. url.ParseQuery would drop a parameter that holds a semicolon.
func target(link string) string {
	_, query, _ := strings.Cut(link, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		if escaped, found := strings.CutPrefix(parameter, "pcurl="); found {
			if seller, err := url.PathUnescape(escaped); err == nil {
				return seller
			}
		}
	}
	return link
}

// Deadline gives a date such as "Aug 7" its year: the latest that is not after check-in. It is zero if unreadable.
func Deadline(text string, checkIn chrono.Date) chrono.Date {
	for year := checkIn.Time().Year(); text != "" && year >= checkIn.Time().Year()-1; year-- {
		if day, err := time.Parse("Jan 2 2006", text+" "+strconv.Itoa(year)); err == nil && chrono.DateOf(day) <= checkIn {
			return max(0, chrono.DateOf(day))
		}
	}
	return 0
}

// Parameters ask SerpApi or SearchApi about a stay.
func Parameters(engine string, query source.Query) url.Values {
	parameters := url.Values{
		"engine": {engine}, "check_in_date": {query.CheckIn()}, "check_out_date": {query.CheckOut()},
		"adults": {strconv.Itoa(query.Stay.Occupancy)}, "currency": {string(cmp.Or(query.Currency, money.EUR))},
	}
	if query.Country != "" {
		parameters.Set("gl", strings.ToLower(query.Country))
	}
	return parameters
}

// Echo is how SerpApi and SearchApi repeat the request in a reply.
type Echo struct {
	Metadata struct {
		CreatedAt string `json:"created_at"` // the first reading's, in a cached reply
	} `json:"search_metadata"`
	Parameters struct {
		CheckIn  string        `json:"check_in_date"`
		CheckOut string        `json:"check_out_date"`
		Adults   source.Number `json:"adults"`
		Currency string        `json:"currency"`
	} `json:"search_parameters"`
}

// Sheet also gives the reply's currency. Both providers answer in dollars unless they name another.
func (e *Echo) Sheet(asked source.Asked) (*source.Sheet, money.Currency, error) {
	currency, err := source.Currency(cmp.Or(e.Parameters.Currency, "USD"))
	if err != nil {
		return nil, "", err
	}
	sheet, err := asked.Sheet(parity.Google, source.Shown{
		CheckIn: source.DateIn(e.Parameters.CheckIn), CheckOut: source.DateIn(e.Parameters.CheckOut),
		Adults: e.Parameters.Adults.Int(), At: source.InstantIn(e.Metadata.CreatedAt),
	})
	return sheet, currency, err
}

// Property is a hotel as SerpApi and SearchApi describe it.
type Property struct {
	Name    string `json:"name"`
	Token   string `json:"property_token"`
	Address string `json:"address"`
	Link    string `json:"link"`
}

// Listings leaves out properties that cannot be asked about.
func Listings(properties []Property) []source.Listing {
	var listings []source.Listing
	for _, p := range properties {
		if site, _, _ := strings.Cut(p.Link, "?"); p.Token != "" {
			listings = append(listings, source.Listing{Hotel: source.Values{source.ID: p.Token}, Name: p.Name, Detail: cmp.Or(p.Address, site)})
		}
	}
	return listings
}

// ListNotHotel is the failure of a reply that lists hotels where one hotel's prices were expected.
func ListNotHotel() error {
	return source.Fail(source.HotelNotFound, "the reply is a list of hotels, not one hotel's prices")
}
