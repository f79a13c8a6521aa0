// Package google holds what the providers that read Google Hotels have in common.
package google

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// HotelFields name a hotel on Google.
var HotelFields = source.Fields{{Name: source.HotelIDField, Label: "Google's id of the hotel", Help: "Search by name to fill this in."}}

// Price is an amount with and without taxes.
type Price struct{ AllIn, PreTax source.Number }

// Entry is a seller in one of Google's lists, a room in its ad, or one of that room's rates.
type Entry struct {
	Seller   string
	Official bool
	Room     string
	Link     string
	Guests   int

	Nightly, Total Price

	Breakfast        bool
	FreeCancellation bool
	FreeUntil        string // Aug 7, or a timestamp

	Rooms, Rates []Entry
}

// Entries converts a provider's own rows.
func Entries[Row any](rows []Row, entry func(Row) Entry) []Entry {
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		entries[i] = entry(row)
	}
	return entries
}

// Add puts a seller's offers on a sheet.
func Add(sheet *source.Sheet, placement parity.Placement, currency money.Currency, seller Entry) {
	channel := seller.channel()
	add := func(entry Entry) {
		offer := entry.offer(sheet, currency)
		if offer.Placement = placement; placement == parity.Organic { // whoever opens an ad's link spends the advertiser's money
			offer.Link = target(entry.Link)
		}
		sheet.Add(channel, offer)
	}
	add(seller) // an ad's price need not be that of any room in it
	for _, room := range seller.Rooms {
		if len(room.Rates) == 0 {
			add(room)
		}
		for _, rate := range room.Rates {
			rate.Room, rate.Guests = room.Room, cmp.Or(rate.Guests, room.Guests)
			add(rate)
		}
	}
}

// offer leaves a term unknown where it has no flag: Google never says "room only" or "non-refundable".
func (e *Entry) offer(sheet *source.Sheet, currency money.Currency) parity.Offer {
	price, nights := e.Nightly, 1
	if price.AllIn == "" && !sheet.AnyLength {
		price, nights = e.Total, sheet.Nights
	}
	offer := parity.Offer{
		Price: source.Nightly(currency, nights, price.AllIn), PreTaxPrice: source.Nightly(currency, nights, price.PreTax),
		Currency: currency, RoomLabel: e.Room, Guests: e.Guests,
	}
	if offer.PreTaxPrice != 0 && offer.PreTaxPrice < offer.Price {
		offer.Taxes = parity.TaxesIncluded
	}
	if board := source.BoardIn(e.Room); board > parity.RoomOnly {
		offer.Board = board
	} else if e.Breakfast {
		offer.Board = parity.Breakfast
	}
	if e.FreeCancellation {
		offer.Cancellation, offer.FreeCancellationUntil = parity.FreeCancellation, deadline(e.FreeUntil, sheet.Stay.Date)
	}
	return offer
}

// channel trusts Google's flag alone: neither a name nor a link tells the hotel from a reseller.
func (e *Entry) channel() parity.Channel {
	if e.Official {
		return parity.Direct
	}
	seller, _ := parity.ParseChannel(e.Seller) // an entry without a name is no valid reading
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

// deadline gives a date such as "Aug 7" its year: the latest that is not after check-in. It is zero if unreadable.
func deadline(text string, checkIn chrono.Date) chrono.Date {
	for year := checkIn.Time().Year(); year >= checkIn.Time().Year()-1; year-- {
		if day, err := time.Parse("Jan 2 2006", text+" "+strconv.Itoa(year)); err == nil && chrono.DateOf(day) <= checkIn {
			return max(0, chrono.DateOf(day))
		}
	}
	return source.DateIn(text)
}
