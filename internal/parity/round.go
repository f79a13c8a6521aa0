package parity

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/chrono"
)

const roundLength = 10 * time.Minute

// Read is all that one channel offered at one source in one round. With no offers, it was sold out.
type Read struct {
	Channel Channel        `cbor:"1,keyasint"`
	Source  Source         `cbor:"2,keyasint"`
	At      chrono.Instant `cbor:"3,keyasint"`
	Offers  []Offer        `cbor:"4,keyasint,omitempty"`

	// A seller's Google read also remembers the time of the hotel's read of its round, and how many
	// rounds have since listed other sellers without it.
	HotelAt chrono.Instant `cbor:"5,keyasint,omitempty"`
	Missed  int            `cbor:"6,keyasint,omitempty"`
}

// SoldOut reports that the source said that the channel had nothing.
func (r *Read) SoldOut() bool { return len(r.Offers) == 0 }

// Readings turns the read back into the readings of a stay that it was made from.
func (r *Read) Readings(stay Stay) []Reading {
	if r.SoldOut() {
		return []Reading{{Channel: r.Channel, Source: r.Source, Stay: stay, SoldOut: true, Offer: Offer{ReadAt: r.At}}}
	}
	readings := make([]Reading, len(r.Offers))
	for i, offer := range r.Offers {
		readings[i] = Reading{Channel: r.Channel, Source: r.Source, Stay: stay, Offer: offer}
	}
	return readings
}

// Reads holds at most one read of each channel and source, ordered by both.
type Reads []Read

// Of is a channel's read from a source, or nil.
func (reads Reads) Of(channel Channel, source Source) *Read {
	if i, found := reads.position(channel, source); found {
		return &reads[i]
	}
	return nil
}

func (reads Reads) position(channel Channel, source Source) (int, bool) {
	low, high := 0, len(reads)
	for low < high {
		middle := (low + high) / 2
		if read := &reads[middle]; read.Channel < channel || read.Channel == channel && read.Source < source {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(reads) && reads[low].Channel == channel && reads[low].Source == source
}

// keep stores a read unless one at least as new is there, and reports whether it did.
func (reads *Reads) keep(read Read) bool {
	i, found := reads.position(read.Channel, read.Source)
	switch {
	case !found:
		*reads = slices.Insert(*reads, i, read)
	case read.At > (*reads)[i].At:
		(*reads)[i] = read
	default:
		return false
	}
	return true
}

// rounds cuts readings, earliest first, into rounds, and each round into its reads.
func rounds(readings []*Reading) iter.Seq[Reads] {
	return func(yield func(Reads) bool) {
		for len(readings) > 0 {
			end, size := readings[0].ReadAt.Add(roundLength), 1
			for size < len(readings) && readings[size].ReadAt <= end {
				size++
			}
			if !yield(readsOf(readings[:size])) {
				return
			}
			readings = readings[size:]
		}
	}
}

// readsOf reorders round.
func readsOf(round []*Reading) Reads {
	slices.SortFunc(round, func(a, b *Reading) int {
		if order := cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Source, b.Source)); order != 0 {
			return order
		}
		return a.compare(&b.Offer)
	})
	var reads Reads
	offers, first := make([]Offer, 0, len(round)), 0
	for i, reading := range round {
		if i == 0 || reading.Channel != round[i-1].Channel || reading.Source != round[i-1].Source {
			reads, first = append(reads, Read{Channel: reading.Channel, Source: reading.Source}), len(offers)
		}
		read := &reads[len(reads)-1]
		read.At = max(read.At, reading.ReadAt)
		if !reading.SoldOut {
			offers = append(offers, reading.Offer)
			read.Offers = slices.Clip(offers[first:])
		}
	}
	return reads
}
