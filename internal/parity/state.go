package parity

import (
	"cmp"
	"iter"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// StayState is all that the rules remember of one stay. The zero value, with its Stay set, is a new one.
type StayState struct {
	Stay Stay                 `cbor:"-"`
	Open map[Channel]*Finding `cbor:"-"` // stored apart

	Snapshots Snapshots `cbor:"1,keyasint,omitempty"`
	Excluded  Snapshots `cbor:"2,keyasint,omitempty"` // shown, but never compared

	// Replaced is the hotel's earlier snapshots that some seller's snapshot still names, oldest first.
	Replaced map[Source][]Snapshot `cbor:"6,keyasint,omitempty"`
	// SummedList is the price list of a longer stay, added up from those of its nights.
	SummedList *Snapshot `cbor:"7,keyasint,omitempty"`

	// LastWitnessAt names the hotel's newest Google snapshot that has been a witness to the price list.
	LastWitnessAt chrono.Instant `cbor:"10,keyasint,omitempty"`

	// Sightings is each seller's first sighting on Google.
	Sightings map[Channel]*Undercut `cbor:"3,keyasint,omitempty"`
	Holds     map[Channel]*Hold     `cbor:"4,keyasint,omitempty"`
	// Dismissals keeps a user's hold after prices have ended it, since those prices may be taken back.
	Dismissals map[Channel]*Hold `cbor:"8,keyasint,omitempty"`

	// FixedAt is when a user last marked the seller's finding as fixed.
	FixedAt map[Channel]chrono.Instant `cbor:"5,keyasint,omitempty"`
	// ClearedAt is the time of the last readings that showed its undercut to be gone.
	ClearedAt map[Channel]chrono.Instant `cbor:"9,keyasint,omitempty"`

	// Baselines is empty unless a change of settings has altered a finding or a hold since the last reading.
	Baselines map[Channel]*Baseline `cbor:"11,keyasint,omitempty"`
}

// AllSnapshots yields every snapshot that the state holds, current or not.
func (s *StayState) AllSnapshots() iter.Seq[*Snapshot] {
	return func(yield func(*Snapshot) bool) {
		for _, snapshots := range []Snapshots{s.Snapshots, s.Excluded, s.Replaced[BookingEngine], s.Replaced[Google]} {
			for i := range snapshots {
				if !yield(&snapshots[i]) {
					return
				}
			}
		}
		if s.SummedList != nil {
			yield(s.SummedList)
		}
	}
}

// sellerSnapshots yields the sellers' current snapshots, in the order in which they are compared: pages first.
func (s *StayState) sellerSnapshots() iter.Seq[*Snapshot] {
	return func(yield func(*Snapshot) bool) {
		for _, source := range [...]Source{SellerPage, Google} {
			for i := range s.Snapshots {
				snapshot := &s.Snapshots[i]
				isSellers := snapshot.Source == source && snapshot.At != 0 && snapshot.Channel != Direct
				if isSellers && !yield(snapshot) {
					return
				}
			}
		}
	}
}

// hotelSnapshot finds the hotel's current or replaced snapshot of a time. It is nil if there is none.
func (s *StayState) hotelSnapshot(source Source, at chrono.Instant) *Snapshot {
	if at == 0 {
		return nil
	}
	if current := s.Snapshots.Of(Direct, source); current == nil || current.At == at {
		return current
	}

	earlier := s.Replaced[source]
	i, found := slices.BinarySearchFunc(earlier, at, func(snapshot Snapshot, at chrono.Instant) int {
		return cmp.Compare(snapshot.At, at)
	})
	if !found {
		return nil
	}
	return &earlier[i]
}

// counterpart is the hotel's snapshot that a seller's is held against, or nil.
func (s *StayState) counterpart(seller *Snapshot) *Snapshot {
	if seller.HotelSource == 0 {
		return s.PriceListAt(seller.At)
	}
	return s.hotelSnapshot(seller.HotelSource, seller.HotelAt)
}

// setInMap makes the map on first use: most stays never need theirs.
func setInMap[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
