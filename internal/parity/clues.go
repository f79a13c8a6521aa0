package parity

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// engineSpeaksFor is how long the booking engine's price is taken to stand, when it only explains a gap.
// It spans one day's checks, since the engine may be read just after Google.
const engineSpeaksFor = 26 * time.Hour

// Clues is what else the stay showed when an undercut was found. It may explain the gap, and decides nothing.
// Its totals are for the whole stay, in the hotel's currency.
type Clues struct {
	// Stale is set if the seller asks what the hotel did before its last rise.
	Stale Rise `cbor:"1,keyasint,omitzero"`

	// EngineTotal is set if the seller is under the hotel's Google price but not under this, its booking engine's.
	EngineTotal money.Minor `cbor:"3,keyasint,omitempty"`
	// EngineCents is what release 0.1.0 stored in its place. Upgrade converts it.
	EngineCents money.Minor `cbor:"2,keyasint,omitempty"`

	// MemberTotal is the hotel's lower price for its members. MemberDiscount is set if that price was not read,
	// but worked out from the discount that the hotel has stated.
	MemberTotal    money.Minor   `cbor:"4,keyasint,omitempty"`
	MemberDiscount money.Percent `cbor:"5,keyasint,omitempty"`
}

// Rise is one of the hotel's offers going up in price, as stated.
type Rise struct {
	From money.Minor    `cbor:"1,keyasint"`
	To   money.Minor    `cbor:"2,keyasint"`
	At   chrono.Instant `cbor:"3,keyasint"` // when the new price was first read
}

// risesSince is the rises that a new snapshot of the hotel's brings, and those of the last one that still stand.
func risesSince(last, snapshot *Snapshot) []Rise {
	if snapshot.Channel != Direct || last.SoldOut() {
		return nil
	}
	if slices.EqualFunc(last.Offers, snapshot.Offers, func(a, b Offer) bool { return a.Price == b.Price }) {
		return last.Rises
	}

	var rises []Rise
	before := cheapestByProduct(last, (*Offer).product)
	for _, offer := range snapshot.Offers {
		former, wasOffered := before[offer.product()]
		delete(before, offer.product()) // only a product's cheapest offer counts

		if wasOffered && former.Price < offer.Price {
			rises = append(rises, Rise{From: former.Price, To: offer.Price, At: snapshot.At})
		} else if rise, found := last.riseTo(offer.Price); found && former.Price == offer.Price {
			rises = append(rises, rise)
		}
	}

	slices.SortStableFunc(rises, func(a, b Rise) int { return cmp.Compare(a.To, b.To) })
	return rises
}

func (s *Snapshot) riseTo(price money.Minor) (Rise, bool) {
	i, found := slices.BinarySearchFunc(s.Rises, price, func(rise Rise, price money.Minor) int {
		return cmp.Compare(rise.To, price)
	})
	if !found {
		return Rise{}, false
	}
	return s.Rises[i], true
}

func (s *stayUpdate) cluesFor(c *Comparison, undercut *Undercut) Clues {
	var clues Clues

	rise, hasRisen := c.direct.riseTo(undercut.Direct.Price)
	if hasRisen && s.asksFormerPrice(c, undercut, rise) {
		clues.Stale = rise
	}

	// A rise on Google since the engine was read may be a true one.
	if engine := s.Snapshots.Of(Direct, BookingEngine); engine != nil && rise.At <= engine.At.Add(pairingWindow) {
		clues.EngineTotal = s.engineTotalNotUndercut(c, engine)
	}

	clues.MemberTotal, clues.MemberDiscount = s.memberTotal(c, undercut)
	return clues
}

func (s *stayUpdate) asksFormerPrice(c *Comparison, undercut *Undercut, rise Rise) bool {
	former := undercut.Direct.Offer
	former.Price = rise.From

	direct, seller := c.direct.withOffers(former), c.seller.withOffers(undercut.Seller.Offer)
	b, ours, theirs, ok := s.cheapestOffers(s.Stay, direct, seller)
	return ok && s.areLevel(b, ours, theirs)
}

// engineTotalNotUndercut is zero unless the comparison is on Google, and the engine's prices would show no undercut.
func (s *stayUpdate) engineTotalNotUndercut(c *Comparison, engine *Snapshot) money.Minor {
	if c.direct.Source != Google || engine.At.Add(engineSpeaksFor) < c.direct.At {
		return 0
	}

	withEngine := s.compareSnapshots(s.Stay, engine, c.seller)
	if len(withEngine.Matches) == 0 || withEngine.Matches[0].Direct == nil || withEngine.hasUndercut() {
		return 0
	}
	return withEngine.Matches[0].Direct.Total.Minor
}
