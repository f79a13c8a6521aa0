package parity

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// roundsOf cuts readings, earliest first, into rounds, and each round into its snapshots.
func roundsOf(readings []*Reading) []Snapshots {
	var rounds []Snapshots
	for len(readings) > 0 {
		end := readings[0].ReadAt.Add(roundLength)
		size := 1
		for size < len(readings) && readings[size].ReadAt <= end {
			size++
		}

		rounds = append(rounds, snapshotsOf(readings[:size]))
		readings = readings[size:]
	}
	return rounds
}

// compareInRound brings the readings of each snapshot together.
func (r *Reading) compareInRound(other *Reading) int {
	switch {
	case r.Channel != other.Channel:
		return strings.Compare(string(r.Channel), string(other.Channel))
	case r.Source != other.Source:
		return cmp.Compare(r.Source, other.Source)
	}
	return r.compare(&other.Offer)
}

// snapshotsOf reorders the round.
func snapshotsOf(round []*Reading) Snapshots {
	slices.SortFunc(round, (*Reading).compareInRound)

	count := 1
	for i := 1; i < len(round); i++ {
		if !round[i].sharesSnapshotWith(round[i-1]) {
			count++
		}
	}

	snapshots := make(Snapshots, 0, count)
	for len(round) > 0 {
		size := 1
		for size < len(round) && round[size].sharesSnapshotWith(round[0]) {
			size++
		}

		snapshots = append(snapshots, snapshotOf(round[:size]))
		round = round[size:]
	}
	return snapshots
}

func (r *Reading) sharesSnapshotWith(other *Reading) bool {
	return r.Channel == other.Channel && r.Source == other.Source
}

// snapshotOf takes the readings of one channel and source. An offer outweighs the word that there is none.
func snapshotOf(readings []*Reading) Snapshot {
	snapshot := Snapshot{Channel: readings[0].Channel, Source: readings[0].Source}
	offers := make([]Offer, 0, len(readings))

	for _, reading := range readings {
		isLatest := reading.ReadAt > snapshot.At ||
			reading.ReadAt == snapshot.At && reading.Origin.Identity() > snapshot.Origin.Identity()
		if isLatest {
			snapshot.At, snapshot.Origin = reading.ReadAt, reading.Origin
		}

		if reading.SoldOut {
			snapshot.MinNights = shorterMinimum(snapshot.MinNights, reading.MinNights)
		} else {
			offers = append(offers, reading.Offer)
		}
	}

	if len(offers) > 0 {
		snapshot.Offers, snapshot.MinNights = offers, 0
	}
	return snapshot
}

// shorterMinimum is the lesser of two minimum stays, where zero means that none was stated.
func shorterMinimum(a, b int) int {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// ByDay cuts a stay's readings, earliest first, where a new day begins in a time zone. It never cuts through a
// round, so applying the parts in turn is the same as applying the whole. There is always at least one part.
func ByDay(readings []*Reading, zone *time.Location) [][]*Reading {
	var parts [][]*Reading
	start := 0

	for i := 1; i < len(readings); i++ {
		earlier, later := readings[i-1].ReadAt, readings[i].ReadAt
		if later > earlier.Add(roundLength) && later.Date(zone) != earlier.Date(zone) {
			parts = append(parts, readings[start:i])
			start = i
		}
	}
	return append(parts, readings[start:])
}
