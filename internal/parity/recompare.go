package parity

import (
	"maps"
	"reflect"
	"slices"
)

// Recompare follows a change of settings. It withdraws the findings whose own evidence no longer holds, and makes
// each seller's last comparisons again. It adds no sighting, and reports only the findings that did change.
func (r *Rules) Recompare(state *StayState, why Withdrawal) Outcome {
	update := r.update(state)
	update.expire()

	before := map[*Finding]Finding{}
	for _, finding := range state.openFindings() {
		before[finding] = *finding
	}

	for _, seller := range state.sellers() {
		if baseline := state.Baselines[seller]; baseline != nil {
			update.recompareFromBaseline(seller, baseline, why)
		} else {
			setInMap(&state.Baselines, seller, state.baselineOf(seller))
			update.recompareSeller(seller, why)
		}
		state.dropBaselineIfUnchanged(seller)
	}

	for finding, was := range before {
		// A finding that has had only one piece of evidence still has only one.
		if was.Opening.showsSameOffersAs(&was.Latest) && was.Latest.showsSameOffersAs(&finding.Latest) {
			finding.Opening = finding.Latest
		}
	}
	update.outcome.Findings = slices.DeleteFunc(update.outcome.Findings, func(finding *Finding) bool {
		return reflect.DeepEqual(*finding, before[finding])
	})
	return update.outcome
}

// sellers is in order, and has each seller with a snapshot or an open finding once.
func (s *StayState) sellers() []Channel {
	sellers := slices.Collect(maps.Keys(s.Open))
	for snapshot := range s.sellerSnapshots() {
		sellers = append(sellers, snapshot.Channel)
	}

	slices.Sort(sellers)
	return slices.Compact(sellers)
}

func (s *stayUpdate) recompareSeller(seller Channel, why Withdrawal) {
	if finding := s.Open[seller]; finding != nil {
		s.reviewEvidence(finding, why)
	}
	s.repeatComparisons(seller)
}

// reviewEvidence works a finding's latest evidence out again, and withdraws the finding if that no longer holds.
func (s *stayUpdate) reviewEvidence(finding *Finding, why Withdrawal) {
	reviewed, holds := s.reprice(finding)
	if !holds || s.isRefutedByItsComparison(finding) {
		s.withdraw(finding, why)
		return
	}
	s.setLatest(finding, &reviewed)
}

// reprice holds the two offers of a finding's evidence against each other alone, under the present settings.
func (s *stayUpdate) reprice(finding *Finding) (reviewed Undercut, holds bool) {
	old := &finding.Latest
	direct := &Snapshot{Channel: Direct, Source: old.Direct.Source, At: old.Direct.ReadAt}
	seller := &Snapshot{Channel: finding.Seller, Source: old.Seller.Source, At: old.At}
	direct.Offers, seller.Offers = []Offer{old.Direct.Offer}, []Offer{old.Seller.Offer}

	b, ours, theirs, ok := s.cheapestOffers(s.Stay, direct, seller)
	if !ok {
		return Undercut{}, false
	}
	match := newMatch(ours, theirs, s.TermsOf(&ours.Quote, &theirs.Quote))
	s.judgeGap(b, &match)

	// An offer of an unknown room can be held against one on other terms, so only a new difference counts.
	newlyDiffers := match.Terms.Differ() && !s.TermsOf(&old.Direct, &old.Seller).Differ()
	isOtherRoom := match.Terms.Room == Different
	lostItsTrust := old.Trust == Confirmed && !match.Terms.LikeForLike()
	if !match.Undercuts || newlyDiffers || isOtherRoom || lostItsTrust {
		return Undercut{}, false
	}

	reviewed = *old
	reviewed.Direct, reviewed.Seller = ours.Quote, theirs.Quote
	if reviewed.Direct.Total.Currency != old.Direct.Total.Currency {
		reviewed.Clues = Clues{}
	}
	return reviewed, true
}

// isRefutedByItsComparison reports that the snapshots behind a finding are still here, and no longer give its
// undercut at its trust. The seller's offer may now be held against a cheaper one of the hotel's, for example.
func (s *stayUpdate) isRefutedByItsComparison(finding *Finding) bool {
	evidence := &finding.Latest

	seller := s.Snapshots.Of(finding.Seller, evidence.Seller.Source)
	if !seller.contains(evidence.Seller.Offer) || !s.counterpart(seller).contains(evidence.Direct.Offer) {
		return false
	}

	c := s.compare(s.StayState, seller)
	hasLaterWitness := seller.WitnessAt != evidence.WitnessAt
	if c.Obstacle.Kind == ListOutdated && hasLaterWitness && evidence.Trust == Confirmed {
		return false // a later witness withdraws only what is unconfirmed
	}
	return !slices.ContainsFunc(c.undercuts(nil), func(undercut Undercut) bool {
		keepsItsTrust := undercut.Trust == Confirmed || evidence.Trust != Confirmed
		return keepsItsTrust && undercut.Seller.equals(evidence.Seller.Offer)
	})
}

// repeatComparisons makes a seller's last comparisons again, in the order in which they were first made.
func (s *stayUpdate) repeatComparisons(seller Channel) {
	comparisons := s.lastComparisons(seller)

	for i := range comparisons {
		c, last := &comparisons[i], &comparisons[len(comparisons)-1]
		if !c.Made() || s.usesListSinceOutdated(c) || (c != last && s.isSuperseded(c, last)) {
			continue
		}

		// Only a comparison that is later than some evidence can show that a price has moved.
		if hold := s.Holds[seller]; hold != nil && c.At > hold.Own.At {
			s.endHoldIfFixed(c)
		}
		if finding := s.Open[seller]; finding != nil && c.At > finding.Latest.At {
			s.closeIfOver(c)
		}
		s.openOrUpdate(c, c.undercuts(s.Sightings[seller]))
	}
}

// lastComparisons is a seller's comparisons on its page and on Google, the earlier one first.
func (s *stayUpdate) lastComparisons(seller Channel) []Comparison {
	var comparisons []Comparison
	for _, source := range []Source{SellerPage, Google} {
		if snapshot := s.Snapshots.Of(seller, source); snapshot != nil {
			comparisons = append(comparisons, s.compare(s.StayState, snapshot))
		}
	}
	if len(comparisons) < 2 {
		return comparisons
	}

	page, google := &comparisons[0], &comparisons[1]
	if page.seller.ComparedLast || (!google.seller.ComparedLast && page.At > google.At) {
		slices.Reverse(comparisons)
	}
	return comparisons
}

// isSuperseded reports that the seller's later comparison, at its other source, has already had the last word.
func (s *stayUpdate) isSuperseded(c, later *Comparison) bool {
	var trust Trust
	if strongest := s.strongest(c.undercuts(s.Sightings[c.Seller])); strongest != nil {
		trust = strongest.Trust
	}

	// Google shows only the cheapest room, so it cannot have cleared a confirmed undercut.
	clearedAt := s.ClearedAt[c.Seller]
	wasCleared := (clearedAt > c.At || clearedAt == later.At) && trust != Confirmed

	if finding := s.Open[c.Seller]; finding != nil {
		return finding.Latest.Seller.Source == later.Source && (wasCleared || trust <= finding.Latest.Trust)
	}

	wasDisproved := later.Source == SellerPage && later.showsParity()
	return wasCleared || wasDisproved
}
