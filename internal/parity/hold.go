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
	Own Undercut `cbor:"1,keyasint"`

	// Widest is a wider gap, in another room or place, that was already there when the finding closed.
	// Without it, unchanged prices would bring such a finding back every time.
	Widest *Undercut `cbor:"2,keyasint,omitempty"`
}

func (r *Rules) escapes(u *Undercut, hold *Hold) bool {
	if u.Trust == Confirmed && hold.Own.Trust != Confirmed {
		return true
	}
	if hold.Widest == nil || r.sameOffer(u, &hold.Own) && !r.sameOffer(hold.Widest, &hold.Own) {
		return u.widerThan(&hold.Own, escapeMargin)
	}
	return u.widerThan(hold.Widest, escapeMargin)
}

// sameOffer reports that two undercuts show one offer of the seller's, whatever its price.
func (r *Rules) sameOffer(u, v *Undercut) bool {
	a, b := &u.Seller, &v.Seller
	return a.Source == b.Source && r.labelKey(a.RoomLabel) == r.labelKey(b.RoomLabel) && a.RoomRef == b.RoomRef &&
		a.RatePlanRef == b.RatePlanRef && a.Board == b.Board && a.Cancellation == b.Cancellation && a.FreeCancellationUntil == b.FreeCancellationUntil
}

func (g *ruling) holdFor(finding *Finding) *Hold {
	hold := &Hold{Own: finding.Latest}
	for _, source := range []Source{SellerPage, Google} {
		read := g.Snapshots.Of(finding.Seller, source)
		if read == nil {
			continue
		}
		c := g.compare(g.StayState, read)
		undercuts := c.undercuts(nil)
		ownStands := slices.ContainsFunc(undercuts, func(u Undercut) bool { return u.repeats(&hold.Own) })
		for _, u := range undercuts {
			if g.sameOffer(&u, &hold.Own) && !ownStands {
				continue // the finding's own offer at a new price is news
			}
			if u.widerThan(&hold.Own, escapeMargin) && (hold.Widest == nil || u.widerThan(hold.Widest, 0)) {
				hold.Widest = &u
			}
		}
	}
	return hold
}

// Dismiss closes a seller's open finding at a user's word, and holds back new ones while the undercut lasts.
func (r *Rules) Dismiss(state *StayState, seller Channel) Outcome {
	g := ruling{Rules: r, StayState: state}
	if finding := state.Open[seller]; finding != nil {
		g.close(finding, Dismissed)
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
