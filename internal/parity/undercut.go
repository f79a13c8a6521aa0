package parity

import (
	"cmp"
	"math/big"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// secondSightingAfter is how long a Google price must stand before it counts as seen twice.
const secondSightingAfter = 30 * time.Minute

// Undercut is a seller's offer that is cheaper than the direct offer that it meets: a finding's evidence.
type Undercut struct {
	Direct Quote          `cbor:"1,keyasint"`
	Seller Quote          `cbor:"2,keyasint"`
	Trust  Trust          `cbor:"3,keyasint"`
	At     chrono.Instant `cbor:"4,keyasint"` // of the later of its two reads
	Clues  Clues          `cbor:"5,keyasint,omitzero"`
}

// Delta is how much less the seller asks.
func (u *Undercut) Delta() money.Minor { return u.Direct.Cents - u.Seller.Cents }

// DeltaPct is the gap as a share of the direct price, rounded for display.
func (u *Undercut) DeltaPct() money.Percent { return money.Share(u.Delta(), u.Direct.Cents) }

// widerThan reports a gap at least so many percentage points wider than another's, on exact figures.
func (u *Undercut) widerThan(other *Undercut, points money.Percent) bool {
	mark := big.NewRat(int64(other.Delta()), int64(other.Direct.Cents))
	return big.NewRat(int64(u.Delta()), int64(u.Direct.Cents)).Cmp(mark.Add(mark, points.Fraction())) >= 0
}

// isSighting reports an undercut between two organic Google prices.
func (u *Undercut) isSighting() bool {
	return u.Direct.Source == Google && u.Direct.Placement == Organic && u.Seller.Source == Google
}

// repeats reports that a sighting shows what the first one did.
func (u *Undercut) repeats(first *Undercut) bool {
	steady := func(now, then *Quote) bool {
		return now.Currency == then.Currency && now.Taxes == then.Taxes &&
			money.Point.Compare(max(now.Price-then.Price, then.Price-now.Price), then.Price) <= 0
	}
	return u.isSighting() && steady(&u.Direct, &first.Direct) && steady(&u.Seller, &first.Seller)
}

// undercuts grades a comparison's undercuts. firstSighting may be nil.
func (c *Comparison) undercuts(firstSighting *Undercut) []Undercut {
	var all []Undercut
	for _, match := range c.Matches {
		if !match.Undercuts {
			continue
		}
		u := Undercut{Direct: *match.Direct, Seller: *match.Seller, Trust: SeenOnce, At: c.At}
		switch {
		case c.Source == SellerPage && match.Terms.LikeForLike():
			u.Trust = Confirmed
		case firstSighting != nil && u.repeats(firstSighting) && u.At.Sub(firstSighting.At) >= secondSightingAfter:
			u.Trust = SeenTwice
		}
		all = append(all, u)
	}
	return all
}

// strongest is the undercut that a finding shows, of those that pass a test; nil if none does.
// Undercuts come in the order of their offers' own fields, so the first of equals is always the same one.
func (r *Rules) strongest(undercuts []Undercut, passes func(*Undercut) bool) *Undercut {
	meets := func(u *Undercut) int {
		if r.settings.Thresholds.MetBy(u) {
			return 1
		}
		return 0
	}
	var best *Undercut
	for i := range undercuts {
		u := &undercuts[i]
		if passes(u) && (best == nil || cmp.Or(cmp.Compare(u.Trust, best.Trust), cmp.Compare(meets(u), meets(best)),
			cmp.Compare(u.Delta(), best.Delta()), cmp.Compare(best.Seller.Cents, u.Seller.Cents)) > 0) {
			best = u
		}
	}
	return best
}

func anyUndercut(*Undercut) bool { return true }
