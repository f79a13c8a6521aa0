package parity

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// roundsToLapse is how many Google rounds in a row must lack a seller before it counts as gone.
const roundsToLapse = 3

// verdict is what a comparison makes of a finding with this evidence: Open, Fixed or NotReproduced.
func (r *Rules) verdict(c *Comparison, evidence *Undercut) Status {
	switch {
	case c.predates(evidence):
		return Open
	case evidence.Trust == Confirmed:
		if c.Source == SellerPage && !slices.ContainsFunc(c.Matches, func(m Match) bool { return r.keepsConfirmed(m, evidence) }) {
			return Fixed
		}
	case c.hasUndercut():
		return Open
	case c.Source == evidence.Seller.Source:
		return Fixed
	case c.Source == SellerPage && c.hasLikeForLike():
		return NotReproduced
	}
	return Open
}

// keepsConfirmed reports a confirmed undercut, or an offer that may be the finding's and cannot be judged.
func (r *Rules) keepsConfirmed(m Match, evidence *Undercut) bool {
	if m.Terms.LikeForLike() {
		return m.Undercuts
	}
	return r.couldBe(m.Seller, evidence)
}

// couldBe reports that a seller's offer has no term different from the finding's and no other room's label.
func (r *Rules) couldBe(offer *Quote, evidence *Undercut) bool {
	own := &evidence.Seller
	terms := r.TermsOf(own, offer)
	// The deadline is judged against the hotel's, as it was when the finding opened.
	terms.Cancellation = r.TermsOf(&evidence.Direct, offer).Cancellation
	otherLabel := terms.Room == Unknown && r.labelKey(offer.RoomLabel) != "" && r.labelKey(own.RoomLabel) != "" &&
		(offer.RoomRef == "" || offer.RoomRef != own.RoomRef)
	return !terms.Differ() && !otherLabel
}

// predates reports a comparison that came in late, and so says nothing about newer evidence.
func (c *Comparison) predates(evidence *Undercut) bool {
	return c.At.Add(pairingWindow) < evidence.At
}

func (c *Comparison) hasLikeForLike() bool {
	return slices.ContainsFunc(c.Matches, func(m Match) bool { return m.Terms.LikeForLike() })
}

// showsParity reports that the seller has nothing, or has the hotel's own offer and nothing cheaper.
func (c *Comparison) showsParity() bool {
	return c.Made() && !c.hasUndercut() && (len(c.Matches) == 0 || c.hasLikeForLike())
}

// countMisses lapses what rests on a seller that Google has stopped listing.
func (g *ruling) countMisses(round Snapshots, listedAt chrono.Instant) {
	g.listings = slices.DeleteFunc(g.listings, func(read followed) bool { return read.replaced() || read.Missed == roundsToLapse })
	for _, read := range g.listings {
		if read.At >= listedAt || round.Of(read.Channel, Google) != nil {
			continue
		}
		if read.Missed++; read.Missed < roundsToLapse {
			continue
		}
		if finding := g.Open[read.Channel]; finding != nil && finding.Latest.Seller.Source == Google {
			g.close(finding, Lapsed)
		}
		if hold := g.Holds[read.Channel]; hold != nil && hold.Own.Seller.Source == Google {
			delete(g.Holds, read.Channel)
		}
	}
}

func (g *ruling) close(finding *Finding, status Status) {
	finding.Status = status
	delete(g.Open, finding.Seller)
	if status == Dismissed || status == NotReproduced {
		set(&g.Holds, finding.Seller, g.holdFor(finding))
	}
	g.report(finding)
}
