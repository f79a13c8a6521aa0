package parity

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const (
	// roundLength is how long after its first reading a round goes on.
	roundLength = 10 * time.Minute
	// pairingWindow is how far apart two snapshots may be and still be compared.
	pairingWindow = 30 * time.Minute
)

// Snapshot is all that one channel offered at one source in one round. With no offers, it was sold out.
type Snapshot struct {
	Channel Channel        `cbor:"1,keyasint"`
	Source  Source         `cbor:"2,keyasint"`
	At      chrono.Instant `cbor:"3,keyasint"`           // of its latest reading
	Offers  []Offer        `cbor:"4,keyasint,omitempty"` // organic ones first, then cheapest first
	Origin  *Origin        `cbor:"11,keyasint,omitempty"`

	// MinNights is set on a sold-out snapshot if the channel sells this arrival for a longer stay.
	MinNights int `cbor:"10,keyasint,omitempty"`

	// A seller's snapshot names the hotel's snapshot that it is paired with. Without one, the price list stands in,
	// and WitnessAt names the hotel's Google snapshot that shows whether the list is current.
	HotelSource Source         `cbor:"7,keyasint,omitempty"`
	HotelAt     chrono.Instant `cbor:"5,keyasint,omitempty"`
	WitnessAt   chrono.Instant `cbor:"9,keyasint,omitempty"`

	// ComparedLast is set on the one of a seller's two snapshots whose comparison came second.
	ComparedLast bool `cbor:"12,keyasint,omitempty"`

	// CheckedAt is set on an imported snapshot: the time of the newest one that came in any other way, if any did.
	// It tells a late check from a repeated one.
	CheckedAt chrono.Instant `cbor:"13,keyasint,omitempty"`

	// Missed counts the Google rounds since this one that listed other sellers, but not this one.
	Missed int `cbor:"6,keyasint,omitempty"`

	// Rises is those of the hotel's prices that last moved upwards, in order of the new price.
	Rises []Rise `cbor:"8,keyasint,omitempty"`
}

// SoldOut reports that the source said that the channel had nothing.
func (s *Snapshot) SoldOut() bool { return len(s.Offers) == 0 }

// Readings turns the snapshot back into the readings that it was made from.
func (s *Snapshot) Readings(stay Stay) []Reading {
	if s.SoldOut() {
		nothing := Offer{ReadAt: s.At, MinNights: s.MinNights, Origin: s.Origin}
		return []Reading{{Channel: s.Channel, Source: s.Source, Stay: stay, Offer: nothing, SoldOut: true}}
	}

	readings := make([]Reading, len(s.Offers))
	for i, offer := range s.Offers {
		readings[i] = Reading{Channel: s.Channel, Source: s.Source, Stay: stay, Offer: offer}
	}
	return readings
}

// comparedOffers is the organic offers or, if there are none, the ads.
func (s *Snapshot) comparedOffers() []Offer {
	count := len(s.Offers)
	for count > 0 && s.Offers[count-1].Placement != s.Offers[0].Placement {
		count--
	}
	return s.Offers[:count]
}

// hasOrganicOffer accepts nil.
func (s *Snapshot) hasOrganicOffer() bool {
	return s != nil && !s.SoldOut() && s.Offers[0].Placement == Organic
}

// contains accepts nil.
func (s *Snapshot) contains(offer Offer) bool {
	return s != nil && slices.ContainsFunc(s.Offers, offer.equals)
}

func (s *Snapshot) saysTheSameAs(other *Snapshot) bool {
	return s.At == other.At && s.MinNights == other.MinNights && slices.EqualFunc(s.Offers, other.Offers, Offer.equals)
}

// withOffers is a snapshot of the same channel, source and time, with other offers.
func (s *Snapshot) withOffers(offers ...Offer) *Snapshot {
	return &Snapshot{Channel: s.Channel, Source: s.Source, At: s.At, Offers: offers}
}

// isCloseTo reports that the other snapshot, which may be nil, is near enough in time to be compared.
func (s *Snapshot) isCloseTo(other *Snapshot) bool {
	if other == nil || other.At == 0 {
		return false
	}
	return max(s.At, other.At) <= min(s.At, other.At).Add(pairingWindow)
}

// replaces reports that the snapshot is later news than the last one of its channel and source.
func (s *Snapshot) replaces(last *Snapshot) bool {
	if s.At != last.At {
		return s.At > last.At
	}

	// Many files give only a day, so the afternoon's report has the same time as the morning's.
	return s.Origin.isImportAfter(last.Origin) && !s.saysTheSameAs(last)
}

// lastCheckAt is the time of the newest snapshot of this channel and source that was not imported, or zero.
func (s *Snapshot) lastCheckAt() chrono.Instant {
	if s.Origin.Is(FromImport) {
		return s.CheckedAt
	}
	return s.At
}

// Snapshots holds at most one snapshot of each channel and source, ordered by both.
type Snapshots []Snapshot

// Of is a channel's snapshot from a source, or nil.
func (all Snapshots) Of(channel Channel, source Source) *Snapshot {
	// slices.BinarySearchFunc would copy each snapshot that it looks at, and this is the rules' busiest function.
	low, high := 0, len(all)
	for low < high {
		middle := (low + high) / 2
		switch order := all[middle].compareTo(channel, source); {
		case order == 0:
			return &all[middle]
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return nil
}

func (s *Snapshot) compareTo(channel Channel, source Source) int {
	if s.Channel != channel {
		return strings.Compare(string(s.Channel), string(channel))
	}
	return cmp.Compare(s.Source, source)
}

// withPlacesFor adds a blank snapshot, with no time, for each channel and source that is new in the rounds.
// The list is then sorted once for a whole check, and pointers into it stay valid.
func (all Snapshots) withPlacesFor(rounds []Snapshots) Snapshots {
	var blanks Snapshots
	for _, round := range rounds {
		for i := range round {
			if all.Of(round[i].Channel, round[i].Source) == nil {
				blanks = slices.Grow(blanks, len(round)-i)
				blanks = append(blanks, Snapshot{Channel: round[i].Channel, Source: round[i].Source})
			}
		}
	}
	if len(blanks) == 0 {
		return all
	}

	all = append(blanks, all...)
	slices.SortFunc(all, func(a, b Snapshot) int { return a.compareTo(b.Channel, b.Source) })
	return slices.CompactFunc(all, func(a, b Snapshot) bool { return a.compareTo(b.Channel, b.Source) == 0 })
}
