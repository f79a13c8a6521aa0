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
type Clues struct {
	// Stale is set if the seller asks what the hotel did before its last rise.
	Stale Rise `cbor:"1,keyasint,omitzero"`
	// EngineCents is set if the seller is under the hotel's Google price but not under this, its booking engine's.
	EngineCents money.Minor `cbor:"2,keyasint,omitempty"`
}

// Rise is one of the hotel's offers going up in price, as stated.
type Rise struct {
	From money.Minor    `cbor:"1,keyasint"`
	To   money.Minor    `cbor:"2,keyasint"`
	At   chrono.Instant `cbor:"3,keyasint"` // when the new price was first read
}

// risesFrom is the rises that a new read of the hotel's brings, and those of the last one that still stand.
func risesFrom(last, read *Snapshot) []Rise {
	if read.Channel != Direct || last.SoldOut() {
		return nil
	}
	if slices.EqualFunc(last.Offers, read.Offers, func(a, b Offer) bool { return a.Price == b.Price }) {
		return last.Rises
	}
	before := make(map[Offer]money.Minor, len(last.Offers))
	for _, offer := range slices.Backward(last.Offers) { // so that the cheapest of its kind stays
		before[offer.kind()] = offer.Price
	}
	var rises []Rise
	for _, offer := range read.Offers {
		was, known := before[offer.kind()]
		delete(before, offer.kind())
		if known && was < offer.Price {
			rises = append(rises, Rise{was, offer.Price, read.At})
		} else if rise := last.riseTo(was); was == offer.Price && rise.To != 0 {
			rises = append(rises, rise)
		}
	}
	slices.SortStableFunc(rises, func(a, b Rise) int { return cmp.Compare(a.To, b.To) })
	return rises
}

// kind is what stays the same when an offer is repriced.
func (o *Offer) kind() Offer {
	return Offer{Currency: o.Currency, RoomLabel: o.RoomLabel, RoomRef: o.RoomRef, RatePlanRef: o.RatePlanRef,
		Cancellation: o.Cancellation, Board: o.Board, Taxes: o.Taxes, Placement: o.Placement}
}

func (r *Snapshot) riseTo(price money.Minor) Rise {
	if i, found := slices.BinarySearchFunc(r.Rises, price, func(rise Rise, to money.Minor) int { return cmp.Compare(rise.To, to) }); found {
		return r.Rises[i]
	}
	return Rise{}
}

func (g *ruling) addClues(c *Comparison, undercuts []Undercut) {
	if len(undercuts) == 0 {
		return
	}
	seller := g.Snapshots.Of(c.Seller, c.Source)
	direct := g.counterpart(seller)
	engineCents := g.enginePriceNotUndercut(direct, seller)
	for i := range undercuts {
		u := &undercuts[i]
		rise := direct.riseTo(u.Direct.Price)
		// A rise on Google since the engine was read may be a true one.
		if engineCents != 0 && rise.At <= g.Snapshots.Of(Direct, BookingEngine).At.Add(pairingWindow) {
			u.Clues.EngineCents = engineCents
		}
		if rise.To != 0 {
			former := u.Direct.Offer
			former.Price = rise.From
			if g.areLevel(g.Stay, direct.with(former), seller.with(u.Seller.Offer)) {
				u.Clues.Stale = rise
			}
		}
	}
}

func (g *ruling) enginePriceNotUndercut(direct, seller *Snapshot) money.Minor {
	engine := g.Snapshots.Of(Direct, BookingEngine)
	if direct.Source != Google || engine == nil || engine.At.Add(engineSpeaksFor) < direct.At {
		return 0
	}
	var c Comparison
	if c.Matches, _ = g.match(g.Stay, engine, seller); len(c.Matches) == 0 || c.Matches[0].Direct == nil || c.hasUndercut() {
		return 0
	}
	return c.Matches[0].Direct.Cents
}

// with is the read as it would be with other offers.
func (r *Snapshot) with(offers ...Offer) *Snapshot {
	return &Snapshot{Channel: r.Channel, Source: r.Source, At: r.At, Offers: offers}
}
