package parity

import (
	"math/big"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// secondSightingAfter is how long a Google price must stand before it counts as seen twice.
const secondSightingAfter = 30 * time.Minute

// Undercut is a seller's offer that is cheaper than the direct offer that it is held against: a finding's evidence.
type Undercut struct {
	Direct Quote          `cbor:"1,keyasint"`
	Seller Quote          `cbor:"2,keyasint"`
	Trust  Trust          `cbor:"3,keyasint"`
	At     chrono.Instant `cbor:"4,keyasint"` // of its comparison
	Clues  Clues          `cbor:"5,keyasint,omitzero"`

	// UnverifiedList says that the direct price is from a price list that nothing showed to be current.
	UnverifiedList bool `cbor:"6,keyasint,omitempty"`
	// WitnessAt is the time of the Google price that the list was held against, if there was one.
	WitnessAt chrono.Instant `cbor:"8,keyasint,omitempty"`
	// EventIsDue says that the finding's event would have been sent, had the euro figures been known.
	EventIsDue bool `cbor:"7,keyasint,omitempty"`
}

// Prices is both prices and the gap, a night, in the hotel's currency.
func (u *Undercut) Prices() Prices { return nightlyPrices(&u.Direct, &u.Seller) }

// EuroPrices is the same in euros. It reports false while no exchange rate is known.
func (u *Undercut) EuroPrices() (Prices, bool) {
	return newPrices(money.EUR, u.Direct.NightlyEuroCents, u.Seller.NightlyEuroCents), u.hasEuros()
}

func (u *Undercut) hasEuros() bool { return u.Direct.NightlyEuroCents != 0 }

// EuroGap is the gap a night in euro cents. It is zero while no exchange rate is known.
func (u *Undercut) EuroGap() money.Minor {
	return u.Direct.NightlyEuroCents - u.Seller.NightlyEuroCents
}

// DeltaPct is the gap as a share of the direct price, rounded for display.
func (u *Undercut) DeltaPct() money.Percent { return money.Share(u.totalGap(), u.Direct.Total.Minor) }

func (u *Undercut) totalGap() money.Minor { return totalGap(&u.Direct, &u.Seller) }

// RateDay is the day whose exchange rates apply to the undercut.
func (u *Undercut) RateDay() chrono.Date { return max(u.At, u.Direct.ReadAt).Date(time.UTC) }

// widerThan reports a gap at least so many percentage points wider than another's, on exact figures.
func (u *Undercut) widerThan(other *Undercut, points money.Percent) bool {
	mark := other.exactShare()
	mark.Add(mark, points.Fraction())
	return u.exactShare().Cmp(mark) >= 0
}

func (u *Undercut) exactShare() *big.Rat {
	return big.NewRat(int64(u.totalGap()), int64(u.Direct.Total.Minor))
}

// showsSameOffersAs reports the same two readings, whatever the settings made of them.
func (u *Undercut) showsSameOffersAs(other *Undercut) bool {
	return u.Direct.equals(other.Direct.Offer) && u.Seller.equals(other.Seller.Offer)
}

// isSighting reports an undercut between two organic Google prices.
func (u *Undercut) isSighting() bool {
	return u.Direct.Source == Google && u.Direct.Placement == Organic && u.Seller.Source == Google
}

// repeats reports that a sighting shows what the first one did.
func (u *Undercut) repeats(first *Undercut) bool {
	return u.isSighting() && isSteady(&u.Direct, &first.Direct) && isSteady(&u.Seller, &first.Seller)
}

// isSteady reports a stated price that has moved by 1% at most.
func isSteady(now, then *Quote) bool {
	if now.Currency != then.Currency || now.Taxes != then.Taxes {
		return false
	}
	return money.Point.Compare((now.Price-then.Price).Abs(), then.Price) <= 0
}

// undercuts grades a comparison's undercuts. firstSighting may be nil.
func (c *Comparison) undercuts(firstSighting *Undercut) []Undercut {
	var all []Undercut
	for i := range c.Matches {
		match := &c.Matches[i]
		if !match.Undercuts {
			continue
		}

		undercut := Undercut{
			Direct:         *match.Direct,
			Seller:         *match.Seller,
			Trust:          SeenOnce,
			At:             c.At,
			UnverifiedList: c.UnverifiedList,
			WitnessAt:      c.seller.WitnessAt,
		}
		switch {
		case c.canConfirm() && match.Terms.LikeForLike():
			undercut.Trust = Confirmed
		case !match.Terms.Unread && undercut.isSecondSighting(firstSighting):
			undercut.Trust = SeenTwice
		}
		all = append(all, undercut)
	}
	return all
}

func (u *Undercut) isSecondSighting(first *Undercut) bool {
	return first != nil && u.repeats(first) && u.At.Sub(first.At) >= secondSightingAfter
}

// strongest is the undercut that a finding shows, or nil if there is none. Undercuts come in the order of their
// offers' own fields, so the first of equals is always the same one.
func (r *Rules) strongest(undercuts []Undercut) *Undercut {
	var best *Undercut
	for i := range undercuts {
		if best == nil || r.isStronger(&undercuts[i], best) {
			best = &undercuts[i]
		}
	}
	return best
}

func (r *Rules) isStronger(u, other *Undercut) bool {
	if u.Trust != other.Trust {
		return u.Trust > other.Trust
	}
	if met := r.settings.Thresholds.MetBy(u); met != r.settings.Thresholds.MetBy(other) {
		return met
	}
	if u.totalGap() != other.totalGap() {
		return u.totalGap() > other.totalGap()
	}
	return u.Seller.Total.Minor < other.Seller.Total.Minor
}
