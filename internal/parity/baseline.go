package parity

import "github.com/stayparity/stayparity/internal/base/chrono"

// Baseline is what readings and users had made of a seller, before a change of settings altered it. Each further
// change starts from here, so a change and its reverse cancel out, even if the snapshots behind a finding are gone.
//
// It lasts until the stay's next reading, or a user's next word on the seller.
type Baseline struct {
	// Opening and Latest are the open finding's evidence. Both are nil if there was none.
	Opening *Undercut `cbor:"1,keyasint,omitempty"`
	Latest  *Undercut `cbor:"2,keyasint,omitempty"`

	Hold      *Hold          `cbor:"3,keyasint,omitempty"`
	ClearedAt chrono.Instant `cbor:"4,keyasint,omitempty"`
}

func (s *StayState) baselineOf(seller Channel) *Baseline {
	baseline := &Baseline{Hold: s.Holds[seller], ClearedAt: s.ClearedAt[seller]}
	if finding := s.Open[seller]; finding != nil {
		baseline.Opening, baseline.Latest = new(finding.Opening), new(finding.Latest)
	}
	return baseline
}

// dropBaselineIfUnchanged keeps a baseline only while it says something that the rest of the state does not.
func (s *StayState) dropBaselineIfUnchanged(seller Channel) {
	was, now := s.Baselines[seller], s.baselineOf(seller)

	hasSameHold := was.Hold.evidence().isSameEvidenceAs(now.Hold.evidence())
	if hasSameHold && was.Latest.isSameEvidenceAs(now.Latest) && was.ClearedAt == now.ClearedAt {
		delete(s.Baselines, seller)
	}
}

// evidence accepts nil.
func (h *Hold) evidence() *Undercut {
	if h == nil {
		return nil
	}
	return &h.Own
}

// isSameEvidenceAs reports the same two readings at the same trust. Either undercut may be nil.
func (u *Undercut) isSameEvidenceAs(other *Undercut) bool {
	if u == nil || other == nil {
		return u == other
	}
	return u.Trust == other.Trust && u.showsSameOffersAs(other)
}

// recompareFromBaseline gives a seller the finding that it would have, had the settings changed only once.
func (s *stayUpdate) recompareFromBaseline(seller Channel, baseline *Baseline, why Withdrawal) {
	if finding := s.Open[seller]; finding != nil {
		s.reviewEvidence(finding, why)
	}
	finding := s.Open[seller]

	// The trial's outcome is not reported: only the finding that it leaves open counts.
	s.returnTo(baseline, seller)
	s.Rules.update(s.StayState).recompareSeller(seller, why)
	wouldBe := s.Open[seller]
	delete(s.Open, seller)

	if finding != nil && (wouldBe == nil || wouldBe.Latest.Trust < finding.Latest.Trust) {
		s.withdraw(finding, why)
		finding = nil
	}
	if wouldBe == nil {
		return
	}

	if finding == nil {
		finding = s.open(seller, &wouldBe.Opening)
	} else if wouldBe.Latest.Trust == SeenTwice {
		finding.Opening = wouldBe.Opening // the first sighting
	}
	s.Open[seller] = finding
	s.setLatest(finding, &wouldBe.Latest)
}

func (s *StayState) returnTo(baseline *Baseline, seller Channel) {
	delete(s.Open, seller)
	delete(s.Holds, seller)
	delete(s.ClearedAt, seller)

	if baseline.Latest != nil {
		finding := &Finding{
			Stay:    s.Stay,
			Seller:  seller,
			Status:  Open,
			Opening: *baseline.Opening,
			Latest:  *baseline.Latest,
		}
		setInMap(&s.Open, seller, finding)
	}
	if baseline.Hold != nil {
		setInMap(&s.Holds, seller, baseline.Hold)
	}
	if baseline.ClearedAt != 0 {
		setInMap(&s.ClearedAt, seller, baseline.ClearedAt)
	}
}
