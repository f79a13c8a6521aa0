package source

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Collector gathers the offers of one reply as valid readings.
type Collector struct {
	Stay   parity.Stay
	ReadAt chrono.Instant

	// LengthUnknown marks a saved reply without dates: its totals may be for any number of nights.
	LengthUnknown bool

	// Link, if set, is given to every reading that has none of its own.
	Link string

	source   parity.Source
	readings []parity.Reading
}

// NewCollector refuses a reply that is about another stay than the one asked for.
func NewCollector(source parity.Source, asked Asked, stated Stated) (*Collector, error) {
	stay := asked.stayOf(stated)
	if err := asked.checkStay(stay); err != nil {
		return nil, err
	}
	if stated.Children > 0 && !asked.Lenient {
		return nil, Fail(BadReply, "it is for a party with children")
	}

	readAt := cmp.Or(stated.At, asked.At)
	if !asked.Lenient {
		readAt = min(readAt, asked.At) // the provider's clock may run ahead
	}

	return &Collector{
		Stay:          stay,
		ReadAt:        readAt,
		LengthUnknown: asked.Lenient && !stated.hasDates(),
		source:        source,
	}, nil
}

// Add takes an offer with its price for the whole stay, and skips one that has no price.
// Details that a reading cannot hold are dropped, and the price is kept.
func (c *Collector) Add(channel parity.Channel, offer parity.Offer) {
	offer.ReadAt = c.ReadAt
	offer.RoomLabel = cleanLabel(offer.RoomLabel)
	offer.RoomRef = cleanLabel(offer.RoomRef)
	offer.RatePlanRef = cleanLabel(offer.RatePlanRef)
	offer.Link = cleanLink(cmp.Or(offer.Link, c.Link))

	// Elsewhere than on Google, the same price twice means that nothing is added to it, not that it holds no tax.
	if offer.PreTaxPrice > offer.Price || offer.PreTaxPrice == offer.Price && c.source != parity.Google {
		offer.PreTaxPrice = 0
	}
	if offer.Cancellation != parity.FreeCancellation {
		offer.FreeCancellationUntil = 0
	}

	reading := parity.Reading{Channel: channel, Stay: c.Stay, Source: c.source, Offer: offer}
	if reading.Validate() == nil {
		c.readings = append(c.readings, reading)
	}
}

// Readings fails if there are none: a reply without prices does not prove that the hotel is sold out.
func (c *Collector) Readings() ([]parity.Reading, error) {
	if len(c.readings) == 0 {
		return nil, Fail(NoPrices, "")
	}
	return c.readings, nil
}

// SoldOut is the reading of an engine that says outright that the hotel has nothing for the stay.
// minNights is the shortest stay that it sells for this arrival, or zero if that is not the reason.
func (c *Collector) SoldOut(minNights int) []parity.Reading {
	reading := parity.Reading{
		Channel: parity.Direct,
		Stay:    c.Stay,
		Source:  c.source,
		SoldOut: true,
		Offer:   parity.Offer{ReadAt: c.ReadAt, Link: cleanLink(c.Link)},
	}
	if minNights > c.Stay.Nights && minNights <= parity.MaxNights {
		reading.MinNights = minNights
	}
	return []parity.Reading{reading}
}

func cleanLabel(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", "")
	return fmt.Sprintf("%.*s", parity.MaxLabel, strings.Join(strings.Fields(text), " "))
}

func cleanLink(link string) string {
	if len(link) > parity.MaxLink || !utf8.ValidString(link) || !parity.IsWebLink(link) {
		return ""
	}
	return link
}
