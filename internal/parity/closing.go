package parity

import "github.com/stayparity/stayparity/internal/base/chrono"

// roundsToLapse is how many Google rounds in a row must lack a seller before it counts as gone.
const roundsToLapse = 3

func (s *Snapshot) hasLapsed() bool { return s.Missed >= roundsToLapse }

// closeIfOver closes the seller's finding if the comparison shows that its undercut is gone, or was never there.
func (s *stayUpdate) closeIfOver(c *Comparison) {
	finding := s.Open[c.Seller]
	if finding == nil {
		return
	}

	status := s.statusAfter(c, &finding.Latest)
	if status == Open {
		return
	}
	if status == Fixed {
		setInMap(&s.ClearedAt, c.Seller, c.At)
	}

	// A comparison may be a little older than the evidence, but a finding cannot end before it was last seen.
	finding.EndedAt = max(c.At, finding.Latest.At)
	finding.EndedBy = c.origin()
	s.close(finding, status)
}

// statusAfter is what a comparison makes of a finding with this evidence: Open, Fixed or NotReproduced.
func (r *Rules) statusAfter(c *Comparison, evidence *Undercut) Status {
	switch {
	case c.predates(evidence):
		return Open
	case evidence.Trust == Confirmed:
		if r.clearsConfirmed(c, evidence) {
			return Fixed
		}
		return Open
	case c.hasUndercut():
		return Open
	case c.Source == evidence.Seller.Source:
		return Fixed
	case c.Source == SellerPage && c.hasLikeForLike():
		return NotReproduced
	}
	return Open
}

// clearsConfirmed reports a page with no confirmed undercut, and with no offer that may be the finding's but
// cannot be judged.
func (r *Rules) clearsConfirmed(c *Comparison, evidence *Undercut) bool {
	if !c.canConfirm() {
		return false
	}

	for i := range c.Matches {
		match := &c.Matches[i]
		if match.Terms.LikeForLike() && match.Undercuts {
			return false
		}
		if !match.Terms.LikeForLike() && r.couldBeOfferOf(evidence, match.Seller) {
			return false
		}
	}
	return true
}

// couldBeOfferOf reports that a seller's offer has no term different from the evidence's, and no other room's label.
func (r *Rules) couldBeOfferOf(evidence *Undercut, offer *Quote) bool {
	own := &evidence.Seller
	terms := r.TermsOf(own, offer)

	// The deadline is judged against the hotel's, as it was when the finding opened.
	terms.Cancellation = r.TermsOf(&evidence.Direct, offer).Cancellation
	if terms.Differ() {
		return false
	}

	bothHaveLabels := r.labelKey(offer.RoomLabel) != "" && r.labelKey(own.RoomLabel) != ""
	hasSameRef := offer.RoomRef != "" && offer.RoomRef == own.RoomRef
	return terms.Room == Same || !bothHaveLabels || hasSameRef
}

// countMisses notes the sellers that a Google round left out, and lapses what rests on those that are gone.
func (s *stayUpdate) countMisses(round Snapshots, listedAt chrono.Instant) {
	for seller := range s.sellerSnapshots() {
		if seller.Source != Google || seller.hasLapsed() || seller.At >= listedAt {
			continue
		}
		if round.Of(seller.Channel, Google) != nil {
			continue
		}

		seller.Missed++
		if seller.hasLapsed() {
			s.lapse(seller.Channel, listedAt)
		}
	}
}

func (s *stayUpdate) lapse(seller Channel, at chrono.Instant) {
	if finding := s.Open[seller]; finding != nil && finding.Latest.Seller.Source == Google {
		finding.EndedAt = at
		setInMap(&s.ClearedAt, seller, at)
		s.close(finding, Lapsed)
	}
	if hold := s.Holds[seller]; hold != nil && hold.Own.Seller.Source == Google {
		delete(s.Holds, seller)
	}
}

func (s *stayUpdate) hasPassed() bool { return s.Stay.Date < s.settings.Today }

// Expire closes a stay's findings if its arrival has passed.
func (r *Rules) Expire(state *StayState) Outcome {
	update := r.update(state)
	update.expire()
	return update.outcome
}

func (s *stayUpdate) expire() {
	if !s.hasPassed() {
		return
	}

	s.Baselines = nil
	for _, finding := range s.openFindings() {
		s.close(finding, Expired)
	}
}

func (s *stayUpdate) close(finding *Finding, status Status) {
	finding.Status = status
	delete(s.Open, finding.Seller)

	if status == Dismissed || status == NotReproduced {
		setInMap(&s.Holds, finding.Seller, s.holdFor(finding))
	}
	s.report(finding)
}
