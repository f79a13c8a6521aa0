package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Apply takes a check's readings of a stay, earliest first, into its state.
func (r *Rules) Apply(state *StayState, readings []*Reading) Outcome {
	update := r.update(state)
	update.apply(readings)
	return update.outcome
}

func (s *stayUpdate) apply(readings []*Reading) {
	s.expire()

	compared, excluded := separateExcluded(readings)

	// The excluded offers go in first, since a finding notes the hotel's member price beside its own.
	newlyExcluded := s.storeExcluded(roundsOf(excluded))

	rounds := roundsOf(compared)
	s.Snapshots = s.Snapshots.withPlacesFor(rounds)
	for i, round := range rounds {
		s.applyRound(round, rounds[i+1:])
	}
	s.openWhatIsLeft()

	s.pruneReplaced()
	s.Excluded = slices.DeleteFunc(s.Excluded, s.isOutdatedExclusion)
	s.outcome.Snapshots = append(s.outcome.Snapshots, slices.DeleteFunc(newlyExcluded, s.isOutdatedExclusion)...)
}

func separateExcluded(readings []*Reading) (compared, excluded []*Reading) {
	compared = make([]*Reading, 0, len(readings))
	for _, reading := range readings {
		if reading.Exclusion() == "" {
			compared = append(compared, reading)
		} else if !reading.SoldOut {
			excluded = append(excluded, reading)
		}
	}
	return compared, excluded
}

// applyRound stores a round's snapshots, and makes the comparisons that they call for.
// laterRounds is the rest of its check.
func (s *stayUpdate) applyRound(round Snapshots, laterRounds []Snapshots) {
	stored := s.storeNewer(round)
	if len(stored) == 0 {
		return
	}
	s.Baselines = nil

	hotel := s.hotelSide(round, stored)
	if hotel.hasList {
		hotel.comingWitness = comingWitness(hotel.google, laterRounds)
	}

	var listedAt chrono.Instant // of the newest seller's snapshot that this round brought from Google

	for seller := range s.sellerSnapshots() {
		isNew := stored.Of(seller.Channel, seller.Source) != nil
		if isNew && seller.Source == Google {
			listedAt = max(listedAt, seller.At)
		}
		if hotel.pair(seller, isNew) {
			s.compareAndSettle(seller)
		}
	}

	if listedAt != 0 {
		s.countMisses(round, listedAt)
	}
}

// storeNewer makes current those of a round's snapshots that are newer than their channel's last, and returns them.
func (s *stayUpdate) storeNewer(round Snapshots) Snapshots {
	before := len(s.outcome.Snapshots)
	s.outcome.Snapshots = slices.Grow(s.outcome.Snapshots, len(round))

	for i := range round {
		snapshot := &round[i]
		last := s.Snapshots.Of(snapshot.Channel, snapshot.Source)
		if !snapshot.replaces(last) {
			s.keepForHistory(snapshot, last)
			continue
		}

		// Sellers may still be paired with the snapshot that gives way.
		if snapshot.Channel == Direct && last.At != 0 && last.At != snapshot.At {
			setInMap(&s.Replaced, last.Source, append(s.Replaced[last.Source], *last))
		}

		rises, checkedAt := risesSince(last, snapshot), last.lastCheckAt()
		*last = *snapshot
		last.Rises = rises
		if last.Origin.Is(FromImport) {
			last.CheckedAt = checkedAt
		}
		s.outcome.Snapshots = append(s.outcome.Snapshots, *snapshot)
	}
	return s.outcome.Snapshots[before:]
}

// keepForHistory notes a snapshot that replaces nothing, but may count once the current one is taken back: a check's
// that only an import keeps out, or a file's that is older or says the same. Any other was sent twice.
func (s *stayUpdate) keepForHistory(snapshot, current *Snapshot) {
	if !snapshot.Origin.Is(FromImport) && snapshot.At > current.lastCheckAt() {
		current.CheckedAt = snapshot.At
		s.outcome.NotNewer = append(s.outcome.NotNewer, *snapshot)
		return
	}

	if !snapshot.Origin.isImportAfter(current.Origin) {
		return
	}
	if snapshot.At < current.At || current.Origin != nil {
		s.outcome.NotNewer = append(s.outcome.NotNewer, *snapshot)
	}
}

// hotelSide is the hotel's current snapshots after a round, and which of them the round brought.
type hotelSide struct {
	engine, google *Snapshot // either may be nil
	hasList        bool
	comingWitness  *Snapshot // that a later round of the same check brings; may be nil

	engineIsNew, googleIsNew, listIsNew bool
	googleIsOfRound                     bool // the round has it, even if it is a repeat and so not new
}

func (s *stayUpdate) hotelSide(round, stored Snapshots) hotelSide {
	hotel := hotelSide{
		engine:      s.Snapshots.Of(Direct, BookingEngine),
		google:      s.Snapshots.Of(Direct, Google),
		hasList:     s.Snapshots.Of(Direct, PriceList) != nil || s.SummedList != nil,
		engineIsNew: stored.Of(Direct, BookingEngine) != nil,
		googleIsNew: stored.Of(Direct, Google) != nil,
		listIsNew:   stored.Of(Direct, PriceList) != nil,
	}
	if brought := round.Of(Direct, Google); brought != nil {
		hotel.googleIsOfRound = brought.At == hotel.google.At
	}
	return hotel
}

// pair notes on a seller's snapshot which of the hotel's snapshots it is compared with.
// It reports whether the two need comparing now.
func (h *hotelSide) pair(seller *Snapshot, isNew bool) bool {
	if isNew && seller.Source == Google && h.googleIsOfRound {
		seller.HotelSource, seller.HotelAt = Google, h.google.At
		return true
	}

	mayPairWithEngine := isNew || (seller.Source == SellerPage && h.engineIsNew)
	if mayPairWithEngine && seller.isCloseTo(h.engine) {
		seller.HotelSource, seller.HotelAt = BookingEngine, h.engine.At
		return true
	}

	if seller.HotelSource != 0 {
		return false
	}

	// The price list stands in. Its witness is noted even if there is no list yet: one may follow.
	hasNewWitness := (isNew || h.googleIsNew) && seller.isCloseTo(h.google) && h.google.hasOrganicOffer()
	if hasNewWitness {
		seller.WitnessAt = h.google.At
	}
	if seller.WitnessAt == 0 && seller.isCloseTo(h.comingWitness) {
		return false // the comparison is made when the witness arrives
	}
	return h.hasList && (isNew || hasNewWitness || h.listIsNew)
}

// pruneReplaced keeps of the hotel's earlier snapshots only those that a seller's snapshot still names.
func (s *stayUpdate) pruneReplaced() {
	if len(s.Replaced) == 0 {
		return
	}

	type reference struct {
		source Source
		at     chrono.Instant
	}
	needed := map[reference]bool{{source: Google, at: s.LastWitnessAt}: true}
	for seller := range s.sellerSnapshots() {
		if !seller.hasLapsed() {
			needed[reference{source: seller.HotelSource, at: seller.HotelAt}] = true
			needed[reference{source: Google, at: seller.WitnessAt}] = true
		}
	}

	for source, snapshots := range s.Replaced {
		s.Replaced[source] = slices.DeleteFunc(snapshots, func(snapshot Snapshot) bool {
			return !needed[reference{source: source, at: snapshot.At}]
		})
		if len(s.Replaced[source]) == 0 {
			delete(s.Replaced, source)
		}
	}
}

// storeExcluded puts in place the snapshots of offers that are never compared, and returns those that are new.
func (s *stayUpdate) storeExcluded(rounds []Snapshots) []Snapshot {
	s.Excluded = s.Excluded.withPlacesFor(rounds)

	var stored []Snapshot
	for _, round := range rounds {
		for _, snapshot := range round {
			if last := s.Excluded.Of(snapshot.Channel, snapshot.Source); snapshot.replaces(last) {
				*last = snapshot
				stored = append(stored, snapshot)
			}
		}
	}
	return stored
}

// isOutdatedExclusion reports excluded offers of an earlier round than their channel's current snapshot.
func (s *stayUpdate) isOutdatedExclusion(excluded Snapshot) bool {
	current := s.Snapshots.Of(excluded.Channel, excluded.Source)
	return current != nil && current.At > excluded.At.Add(roundLength)
}
