package source

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Asked is what a parser knows besides the reply. A zero stay leaves it to the reply.
type Asked struct {
	Stay parity.Stay
	At   chrono.Instant // when the reply came

	// Loose accepts what is good enough to look at, but not to alert on.
	Loose bool
}

// A saved reply that was cut down may have lost its dates and time. It is then read as of 1 January 2000.
const standInDay chrono.Date = 10957

// Saved is for a reply from a file, which may be for any stay: the nightly price stands for a longer one.
func Saved() Asked { return Asked{At: chrono.InstantOf(standInDay.Time()), Loose: true} }

// Shown is what a reply says that it is about. Any of it may be zero.
type Shown struct {
	CheckIn, CheckOut chrono.Date
	Adults, Children  int
	At                chrono.Instant
}

// Sheet collects the offers of one reply as valid readings.
type Sheet struct {
	Stay   parity.Stay
	Nights int

	// AnyLength marks a saved reply without dates: its totals may be for any number of nights.
	AnyLength bool

	source   parity.Source
	at       chrono.Instant
	readings []parity.Reading
}

// Sheet refuses a reply that is about another stay than the one asked for.
func (a Asked) Sheet(source parity.Source, shown Shown) (*Sheet, error) {
	stay := parity.Stay{Date: cmp.Or(shown.CheckIn, a.Stay.Date), Occupancy: cmp.Or(shown.Adults, a.Stay.Occupancy)}
	s := &Sheet{Stay: stay, Nights: 1, source: source, at: cmp.Or(shown.At, a.At)}
	if shown.CheckIn != 0 && shown.CheckOut != 0 {
		s.Nights = int(shown.CheckOut - shown.CheckIn)
	} else {
		s.AnyLength = a.Loose
	}
	if a.Loose {
		s.Stay = parity.Stay{Date: cmp.Or(stay.Date, standInDay), Occupancy: cmp.Or(stay.Occupancy, 2)}
	} else {
		s.at = min(s.at, a.At) // the provider's clock may run ahead
	}
	switch {
	case s.Stay.Date == 0 || s.Stay.Occupancy == 0:
		return nil, Fail(BadReply, "it does not say which night and how many guests it is for")
	case s.Stay.Occupancy < 1 || s.Stay.Occupancy > parity.MaxGuests:
		return nil, Fail(BadReply, "it is for %d guests, and a stay has 1 to %d", s.Stay.Occupancy, parity.MaxGuests)
	case s.Nights < 1 || s.Nights > 1 && !a.Loose:
		return nil, Fail(BadReply, "it is for %d nights, not one", s.Nights)
	case shown.Children > 0 && !a.Loose:
		return nil, Fail(BadReply, "it is for a party with children")
	case a.Stay.Date != 0 && s.Stay.Date != a.Stay.Date:
		return nil, Fail(BadReply, "it is for %s, not %s", s.Stay.Date, a.Stay.Date)
	case a.Stay.Occupancy != 0 && s.Stay.Occupancy != a.Stay.Occupancy:
		return nil, Fail(BadReply, "it is for %d guests, not %d", s.Stay.Occupancy, a.Stay.Occupancy)
	}
	return s, nil
}

// Currency reads the code that a reply states.
func Currency(code string) (money.Currency, error) {
	currency, err := money.ParseCurrency(code)
	if err != nil {
		return "", Fail(BadReply, "its currency is missing or unknown")
	}
	return currency, nil
}

// Add skips an offer that has no price. Details that a reading cannot hold are dropped, and the price kept.
func (s *Sheet) Add(channel parity.Channel, offer parity.Offer) {
	offer.ReadAt = s.at
	offer.RoomLabel, offer.RoomRef, offer.RatePlanRef = label(offer.RoomLabel), label(offer.RoomRef), label(offer.RatePlanRef)
	if len(offer.Link) > parity.MaxLink || !utf8.ValidString(offer.Link) || !parity.IsWebLink(offer.Link) {
		offer.Link = ""
	}
	if offer.PreTaxPrice >= offer.Price {
		offer.PreTaxPrice = 0
	}
	if offer.Cancellation != parity.FreeCancellation {
		offer.FreeCancellationUntil = 0
	}
	if reading := (parity.Reading{Channel: channel, Stay: s.Stay, Source: s.source, Offer: offer}); reading.Validate() == nil {
		s.readings = append(s.readings, reading)
	}
}

func label(text string) string {
	words := strings.Fields(strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", ""))
	return fmt.Sprintf("%.*s", parity.MaxLabel, strings.Join(words, " "))
}

// Readings fails if there are none: a reply without prices does not prove that the hotel is sold out.
func (s *Sheet) Readings() ([]parity.Reading, error) {
	if len(s.readings) == 0 {
		return nil, Fail(NoPrices, "")
	}
	return s.readings, nil
}

// SoldOut is the reading of a source that says outright that a channel has nothing.
func (s *Sheet) SoldOut(channel parity.Channel) []parity.Reading {
	return []parity.Reading{{Channel: channel, Stay: s.Stay, Source: s.source, SoldOut: true, Offer: parity.Offer{ReadAt: s.at}}}
}
