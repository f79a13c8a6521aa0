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

// Price is an amount with and without taxes. Either may be absent.
type Price struct {
	AllIn  source.Number
	PreTax source.Number
}

// Entry is a seller in one of Google's lists, a room in its ad, or one of that room's rates.
type Entry struct {
	Seller   string
	Official bool
	Room     string
	Link     string
	Guests   int

	Nightly Price
	Total   Price

	Breakfast        bool
	FreeCancellation bool
	FreeUntil        string // Aug 7, or a timestamp

	Rooms []Entry
	Rates []Entry
}

// Entries converts a provider's own rows.
func Entries[Row any](rows []Row, convert func(Row) Entry) []Entry {
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		entries[i] = convert(row)
	}
	return entries
}

// AddTo collects a seller's offers.
func (e Entry) AddTo(collector *source.Collector, placement parity.Placement, currency money.Currency) {
	channel := e.channel()
	for _, entry := range e.withRoomsAndRates() {
		offer := entry.offer(collector, currency)
		offer.Placement = placement

		// Whoever opens an ad's link spends the advertiser's money.
		if placement == parity.Organic {
			offer.Link = redirectTarget(entry.Link)
		}
		collector.Add(channel, offer)
	}
}

// withRoomsAndRates includes the seller's own entry, since an ad's price need not be that of any room in it.
func (e Entry) withRoomsAndRates() []Entry {
	entries := []Entry{e}
	for _, room := range e.Rooms {
		if len(room.Rates) == 0 {
			entries = append(entries, room)
		}
		for _, rate := range room.Rates {
			rate.Room = room.Room
			rate.Guests = cmp.Or(rate.Guests, room.Guests)
			entries = append(entries, rate)
		}
	}
	return entries
}

// offer leaves a term unknown where it has no flag: Google never says "room only" or "non-refundable".
func (e Entry) offer(collector *source.Collector, currency money.Currency) parity.Offer {
	offer := parity.Offer{Currency: currency, RoomLabel: e.Room, Guests: e.Guests}

	allIn := stayPrice(collector, currency, e.Total.AllIn, e.Nightly.AllIn)
	preTax := stayPrice(collector, currency, e.Total.PreTax, e.Nightly.PreTax)
	offer.Price = cmp.Or(allIn, preTax)
	offer.PreTaxPrice = preTax

	if allIn == 0 {
		offer.Taxes = parity.TaxesExcluded
	} else if preTax != 0 && preTax < allIn {
		offer.Taxes = parity.TaxesIncluded
	}

	if board := source.BoardIn(e.Room); board > parity.RoomOnly {
		offer.Board = board
	} else if e.Breakfast {
		offer.Board = parity.Breakfast
	}

	if e.FreeCancellation {
		offer.Cancellation = parity.FreeCancellation
		offer.FreeCancellationUntil = deadline(e.FreeUntil, collector.Stay.Date)
	}
	return offer
}

// stayPrice prefers the total, which Google rounds once rather than for each night.
func stayPrice(collector *source.Collector, currency money.Currency, total, nightly source.Number) money.Minor {
	if price := source.Price(currency, total); price != 0 && !collector.LengthUnknown {
		return price
	}
	return source.Price(currency, nightly) * money.Minor(collector.Stay.Nights)
}

// channel trusts Google's flag alone: neither a name nor a link tells the hotel from a reseller.
func (e Entry) channel() parity.Channel {
	if e.Official {
		return parity.Direct
	}

	// An entry without a name gets no channel, and the collector skips it.
	seller, _ := parity.ParseChannel(e.Seller)
	if seller == parity.Direct {
		return seller + "-seller"
	}
	return seller
}

// redirectTarget is where Google's link leads. url.ParseQuery would drop a parameter that holds a semicolon.
func redirectTarget(link string) string {
	_, query, _ := strings.Cut(link, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		escaped, found := strings.CutPrefix(parameter, "pcurl=")
		if !found {
			continue
		}
		if target, err := url.PathUnescape(escaped); err == nil {
			return target
		}
	}
	return link
}

// deadline gives a date such as "Aug 7" its year: the latest that is not after check-in. It is zero if unreadable.
func deadline(text string, checkIn chrono.Date) chrono.Date {
	checkInYear := checkIn.Time().Year()
	for _, year := range []int{checkInYear, checkInYear - 1} {
		day, err := time.Parse("Jan 2 2006", text+" "+strconv.Itoa(year))
		if err == nil && chrono.DateOf(day) <= checkIn {
			return max(0, chrono.DateOf(day))
		}
	}
	return source.DateIn(text)
}
