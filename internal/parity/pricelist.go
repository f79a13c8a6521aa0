package parity

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const (
	// ListLifetime is how long a price list stands, unless it is replaced.
	ListLifetime = 7 * 24 * time.Hour
	// maxLeadOfList is how much newer than a seller's snapshot a price list may be. The seller's price has
	// probably moved with a list that is newer still.
	maxLeadOfList = 24 * time.Hour
)

// PriceListAt is the list that prices the stay at a time: its own, or else the sum of its nights'. It may be nil.
func (s *StayState) PriceListAt(at chrono.Instant) *Snapshot {
	own := s.Snapshots.Of(Direct, PriceList)
	if own == nil || own.At == 0 {
		return s.SummedList
	}
	if s.SummedList != nil && at > own.At.Add(ListLifetime) {
		return s.SummedList
	}
	return own.onSaleFor(s.Stay.Nights)
}

// onSaleFor is a list without the offers that need a longer stay.
func (s *Snapshot) onSaleFor(nights int) *Snapshot {
	needsLongerStay := func(offer Offer) bool { return offer.MinNights > nights }
	if !slices.ContainsFunc(s.Offers, needsLongerStay) {
		return s
	}

	list := *s
	list.Offers = slices.DeleteFunc(slices.Clone(s.Offers), needsLongerStay)
	if list.SoldOut() {
		for _, offer := range s.Offers {
			list.MinNights = shorterMinimum(list.MinNights, offer.MinNights)
		}
	}
	return &list
}

// newestPartAt is the time of a list's newest price. A summed list is as old as its oldest night,
// and its offers are as new as its newest.
func (s *Snapshot) newestPartAt() chrono.Instant {
	if s.SoldOut() {
		return s.At
	}
	return max(s.At, s.Offers[0].ReadAt)
}

// verifyPriceList finds out whether the list in a comparison can be used, and whether it is known to be current.
func (r *Rules) verifyPriceList(state *StayState, c *Comparison) {
	list, seller := c.direct, c.seller
	if seller.At > list.At.Add(ListLifetime) {
		c.Obstacle.Kind = ListExpired
		return
	}
	if list.newestPartAt() > seller.At.Add(maxLeadOfList) {
		c.Obstacle.Kind = OlderThanList
		return
	}

	switch r.compareWithWitness(state.Stay, list, state.hotelSnapshot(Google, seller.WitnessAt)) {
	case Different:
		c.Obstacle.Kind = ListOutdated
	case Unknown:
		isWhollyRecent := seller.isCloseTo(list) && list.newestPartAt() <= seller.At.Add(pairingWindow)
		c.UnverifiedList = !isWhollyRecent
	}

	// A list that a witness has shown to be out of date stays so, until it is replaced or a later witness agrees.
	if c.UnverifiedList && r.contradicts(state.Stay, state.hotelSnapshot(Google, state.LastWitnessAt), list) {
		c.Obstacle.Kind = ListOutdated
	}
}

// comingWitness is the hotel's next organic Google snapshot in the rounds, if it comes soon enough to be a witness
// for the round before them. current is the one that it would replace. The result may be nil.
func comingWitness(current *Snapshot, rounds []Snapshots) *Snapshot {
	const roundsInReach = int(pairingWindow/roundLength) + 1

	for _, round := range rounds[:min(len(rounds), roundsInReach)] {
		if google := round.Of(Direct, Google); google.hasOrganicOffer() && google.replaces(current) {
			return google
		}
	}
	return nil
}

// contradicts reports that Google, which may be nil, has shown another price for the hotel since the list came.
func (r *Rules) contradicts(stay Stay, google, list *Snapshot) bool {
	if google == nil || google.At.Add(pairingWindow) < list.newestPartAt() {
		return false
	}
	return r.compareWithWitness(stay, list, google) == Different
}

// usesListSinceOutdated reports a comparison with a price list that a later witness has contradicted.
func (s *stayUpdate) usesListSinceOutdated(c *Comparison) bool {
	if c.direct.Source != PriceList || s.LastWitnessAt <= c.seller.WitnessAt {
		return false
	}
	return s.contradicts(s.Stay, s.hotelSnapshot(Google, s.LastWitnessAt), c.direct)
}

// compareWithWitness holds a list's cheapest offer against the hotel's organic price on Google. witness may be nil.
func (r *Rules) compareWithWitness(stay Stay, list, witness *Snapshot) Likeness {
	if !witness.hasOrganicOffer() {
		return Unknown
	}
	if list.SoldOut() {
		return Different
	}

	b, listed, witnessed, ok := r.cheapestOffers(stay, list, witness)
	if !ok {
		return Unknown
	}
	return sameIf(r.areLevel(b, listed, witnessed) || areWithinOnePercent(listed, witnessed))
}

// withdrawFromOutdatedList withdraws the unconfirmed findings that rest on the list: the seller's whose witness
// has shown it to be out of date, and any other's that had no witness of its own.
func (s *stayUpdate) withdrawFromOutdatedList(seller Channel) {
	for _, finding := range s.openFindings() {
		evidence := &finding.Latest
		if evidence.Direct.Source != PriceList || evidence.Trust == Confirmed {
			continue
		}
		if finding.Seller == seller || evidence.UnverifiedList {
			s.withdraw(finding, PriceListOutdated)
		}
	}
}

// openWhatIsLeft follows the withdrawals from an outdated list: the seller's other comparison may need no list.
// It waits until all of a check's snapshots are paired.
func (s *stayUpdate) openWhatIsLeft() {
	for _, finding := range s.outcome.Findings {
		if finding.Withdrawal == PriceListOutdated && s.Open[finding.Seller] == nil {
			s.repeatComparisons(finding.Seller)
		}
	}
}

// listStanding gives the time of the stay's price list, or zero, and whether Google has since contradicted it.
func (r *Rules) listStanding(state *StayState) (listAt chrono.Instant, isOutdated bool) {
	var googleAt chrono.Instant
	google := state.Snapshots.Of(Direct, Google)
	if google != nil {
		googleAt = google.At
	}

	list := state.PriceListAt(googleAt)
	if list == nil {
		return 0, false
	}

	// A hotel that has since linked its booking engine needs no new list.
	engine := state.Snapshots.Of(Direct, BookingEngine)
	if engine != nil && engine.At > list.At && engine.Origin.Is(FromLink) {
		return 0, false
	}
	return list.At, r.contradicts(state.Stay, google, list)
}
