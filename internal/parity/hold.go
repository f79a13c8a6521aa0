package parity

import (
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/money"
)

// escapeMargin is how much wider a gap must be to be news despite a hold.
const escapeMargin = 5 * money.Point

// Hold keeps a dismissed or disproved finding from coming straight back.
type Hold struct {
	Own Undercut `cbor:"1,keyasint"`

	// Widest is a wider gap, in another room or place, that was already there at the dismissal.
	// Without it, unchanged prices would undo every dismissal of such a finding.
	Widest *Undercut `cbor:"2,keyasint,omitempty"`
}

func (r *Rules) escapes(u *Undercut, hold *Hold) bool {
	if u.Trust == Confirmed && hold.Own.Trust != Confirmed {
		return true
	}
	isOwnOffer := u.Seller.Source == hold.Own.Seller.Source && r.couldBe(&u.Seller, &hold.Own)
	if hold.Widest == nil || isOwnOffer {
		return u.widerThan(&hold.Own, escapeMargin)
	}
	return u.widerThan(hold.Widest, escapeMargin)
}

// Dismiss closes a seller's open finding at a user's word, and holds back new ones while the undercut lasts.
func (r *Rules) Dismiss(state *StayState, seller Channel) Outcome {
	g := ruling{Rules: r, StayState: state}
	finding := state.Open[seller]
	if finding == nil {
		return g.outcome
	}
	g.close(finding, Dismissed)
	hold := state.Holds[seller]
	for _, source := range []Source{SellerPage, Google} {
		read := state.Reads.Of(seller, source)
		if read == nil {
			continue
		}
		c := r.compare(state, read)
		for _, u := range c.undercuts(nil) {
			if u.widerThan(&hold.Own, escapeMargin) && (hold.Widest == nil || u.widerThan(hold.Widest, 0)) {
				hold.Widest = &u
			}
		}
	}
	return g.outcome
}

// MarkFixed closes a seller's open finding at a user's word. Reads from before now open no new one.
func (r *Rules) MarkFixed(state *StayState, seller Channel, now chrono.Instant) Outcome {
	g := ruling{Rules: r, StayState: state}
	if finding := state.Open[seller]; finding != nil {
		g.close(finding, Fixed)
		set(&state.FixedAt, seller, now)
	}
	return g.outcome
}

// Release ends a hold, so that the next comparison may open a finding again.
func (s *StayState) Release(seller Channel) { delete(s.Holds, seller) }
