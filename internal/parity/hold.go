package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// escapeMargin is how much wider a gap must be to be news despite a hold.
const escapeMargin = 5 * money.Point

// Hold keeps a dismissed or disproved finding from coming straight back.
type Hold struct {
	Own Undercut `cbor:"1,keyasint"` // the finding's latest evidence

	// Widest is a wider gap, in another room or at the other source, that was already there when the finding closed.
	// Without it, unchanged prices would bring such a finding back every time.
	Widest *Undercut `cbor:"2,keyasint,omitempty"`

	// Disproved says that the seller's page closed the finding, and no user.
	Disproved bool `cbor:"3,keyasint,omitempty"`
}

func (s *stayUpdate) holdFor(finding *Finding) *Hold {
	hold := &Hold{Own: finding.Latest, Disproved: finding.Status == NotReproduced}

	for _, source := range []Source{SellerPage, Google} {
		snapshot := s.Snapshots.Of(finding.Seller, source)
		if snapshot == nil {
			continue
		}

		c := s.compare(s.StayState, snapshot)
		undercuts := c.undercuts(nil)
		ownStillStands := slices.ContainsFunc(undercuts, func(u Undercut) bool { return u.repeats(&hold.Own) })

		for _, undercut := range undercuts {
			if s.isSameSellerOffer(&undercut, &hold.Own) && !ownStillStands {
				continue // the finding's own offer at a new price is news
			}
			if !undercut.widerThan(&hold.Own, escapeMargin) {
				continue
			}
			if hold.Widest == nil || undercut.widerThan(hold.Widest, 0) {
				hold.Widest = &undercut
			}
		}
	}
	return hold
}

// endHoldIfFixed ends the seller's hold if its finding, were it still open, would now be fixed.
func (s *stayUpdate) endHoldIfFixed(c *Comparison) {
	if hold := s.Holds[c.Seller]; hold != nil && s.statusAfter(c, &hold.Own) == Fixed {
		delete(s.Holds, c.Seller)
		setInMap(&s.ClearedAt, c.Seller, c.At)
	}
}

// FixedWhileDismissed gives the time at which prices showed the seller's dismissed undercut to be gone, if they did.
func (s *StayState) FixedWhileDismissed(seller Channel) (at chrono.Instant, isFixed bool) {
	dismissal := s.Dismissals[seller]
	if dismissal == nil || s.Holds[seller] != nil || s.Open[seller] != nil {
		return 0, false
	}
	return s.ClearedAt[seller], s.ClearedAt[seller] >= dismissal.Own.At
}

// anyEscapes reports that some undercut is news, despite the hold.
func (r *Rules) anyEscapes(undercuts []Undercut, hold *Hold) bool {
	for i := range undercuts {
		undercut := &undercuts[i]
		if undercut.Trust == Confirmed && hold.Own.Trust != Confirmed {
			return true
		}
		if undercut.widerThan(r.gapToBeat(undercut, hold), escapeMargin) {
			return true
		}
	}
	return false
}

// gapToBeat is the hold's own gap for its own offer, and the widest that it knew of for any other.
func (r *Rules) gapToBeat(undercut *Undercut, hold *Hold) *Undercut {
	if hold.Widest == nil {
		return &hold.Own
	}
	if r.isSameSellerOffer(undercut, &hold.Own) && !r.isSameSellerOffer(hold.Widest, &hold.Own) {
		return &hold.Own
	}
	return hold.Widest
}

// isSameSellerOffer reports that two undercuts show one offer of the seller's, whatever its price.
func (r *Rules) isSameSellerOffer(one, other *Undercut) bool {
	a, b := &one.Seller, &other.Seller
	return a.Source == b.Source &&
		r.labelKey(a.RoomLabel) == r.labelKey(b.RoomLabel) &&
		a.RoomRef == b.RoomRef &&
		a.RatePlanRef == b.RatePlanRef &&
		a.Board == b.Board &&
		a.Cancellation == b.Cancellation &&
		a.FreeCancellationUntil == b.FreeCancellationUntil
}

// Dismiss closes a seller's open finding at a user's word, and holds back new ones while the undercut lasts.
func (r *Rules) Dismiss(state *StayState, seller Channel) Outcome {
	update := r.update(state)
	if finding := state.Open[seller]; finding != nil {
		update.close(finding, Dismissed)
		delete(state.Baselines, seller)
		setInMap(&state.Dismissals, seller, state.Holds[seller])
	}
	return update.outcome
}

// MarkFixed closes a seller's open finding at a user's word. Readings from before now open no new one.
func (r *Rules) MarkFixed(state *StayState, seller Channel, now chrono.Instant) Outcome {
	update := r.update(state)
	if finding := state.Open[seller]; finding != nil {
		update.close(finding, Fixed)
		delete(state.Baselines, seller)
		setInMap(&state.FixedAt, seller, now)
	}
	return update.outcome
}

// Resume ends a user's dismissal. If the seller's last comparisons still show an undercut, it opens a new finding.
func (r *Rules) Resume(state *StayState, seller Channel) Outcome {
	delete(state.Holds, seller)
	delete(state.Dismissals, seller)
	delete(state.Baselines, seller)

	update := r.update(state)
	update.expire()
	update.repeatComparisons(seller)
	return update.outcome
}
