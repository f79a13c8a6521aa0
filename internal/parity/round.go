package parity

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const roundLength = 10 * time.Minute

// Snapshot is all that one channel offered at one source in one round. With no offers, it was sold out.
type Snapshot struct {
	Channel Channel        `cbor:"1,keyasint"`
	Source  Source         `cbor:"2,keyasint"`
	At      chrono.Instant `cbor:"3,keyasint"`
	Offers  []Offer        `cbor:"4,keyasint,omitempty"`

	// A seller's read also remembers which of the hotel's reads it was last compared with and, on
	// Google, how many rounds have since listed other sellers without it.
	HotelAt     chrono.Instant `cbor:"5,keyasint,omitempty"`
	Missed      int            `cbor:"6,keyasint,omitempty"`
	HotelSource Source         `cbor:"7,keyasint,omitempty"`

	// The hotel's read remembers which of its prices last moved upwards, in order of the new price.
	Rises []Rise `cbor:"8,keyasint,omitempty"`
}

// SoldOut reports that the source said that the channel had nothing.
func (r *Snapshot) SoldOut() bool { return len(r.Offers) == 0 }

// Readings turns the read back into the readings of a stay that it was made from.
func (r *Snapshot) Readings(stay Stay) []Reading {
	if r.SoldOut() {
		return []Reading{{Channel: r.Channel, Source: r.Source, Stay: stay, SoldOut: true, Offer: Offer{ReadAt: r.At}}}
	}
	readings := make([]Reading, len(r.Offers))
	for i, offer := range r.Offers {
		readings[i] = Reading{Channel: r.Channel, Source: r.Source, Stay: stay, Offer: offer}
	}
	return readings
}

// Snapshots holds at most one read of each channel and source, ordered by both.
type Snapshots []Snapshot

// Of is a channel's read from a source, or nil.
func (reads Snapshots) Of(channel Channel, source Source) *Snapshot {
	if i, found := reads.position(channel, source); found {
		return &reads[i]
	}
	return nil
}

func (reads Snapshots) position(channel Channel, source Source) (int, bool) {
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

// makeRoom adds a blank read, with no time, for each channel and source that is new in these rounds.
// Reads then stay in place while a check is taken, however many sellers it brings.
func (reads *Snapshots) makeRoom(rounds []Snapshots) {
	var blanks Snapshots
	for _, round := range rounds {
		blanks = slices.Grow(blanks, len(round))
		for i := range round {
			if read := &round[i]; reads.Of(read.Channel, read.Source) == nil {
				blanks = append(blanks, Snapshot{Channel: read.Channel, Source: read.Source})
			}
		}
	}
	if len(blanks) == 0 {
		return
	}
	order := func(a, b Snapshot) int {
		return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Source, b.Source))
	}
	blanks = append(blanks, *reads...)
	slices.SortFunc(blanks, order)
	*reads = slices.CompactFunc(blanks, func(a, b Snapshot) bool { return order(a, b) == 0 })
}

// roundsOf cuts readings, earliest first, into rounds, and each round into its reads.
func roundsOf(readings []*Reading) []Snapshots {
	var rounds []Snapshots
	for len(readings) > 0 {
		end, size := readings[0].ReadAt.Add(roundLength), 1
		for size < len(readings) && readings[size].ReadAt <= end {
			size++
		}
		rounds, readings = append(rounds, readsOf(readings[:size])), readings[size:]
	}
	return rounds
}

// compareInRound brings the readings of each read together.
func (r *Reading) compareInRound(other *Reading) int {
	switch {
	case r.Channel != other.Channel:
		return strings.Compare(string(r.Channel), string(other.Channel))
	case r.Source != other.Source:
		return cmp.Compare(r.Source, other.Source)
	}
	return r.compare(&other.Offer)
}

// readsOf reorders round.
func readsOf(round []*Reading) Snapshots {
	slices.SortFunc(round, (*Reading).compareInRound)
	count := 0
	startsRead := func(i int) bool {
		return i == 0 || round[i].Channel != round[i-1].Channel || round[i].Source != round[i-1].Source
	}
	for i := range round {
		if startsRead(i) {
			count++
		}
	}
	reads := make(Snapshots, 0, count)
	offers, first := make([]Offer, 0, len(round)), 0
	for i, reading := range round {
		if startsRead(i) {
			reads, first = append(reads, Snapshot{Channel: reading.Channel, Source: reading.Source}), len(offers)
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
