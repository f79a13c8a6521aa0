package confirm

import (
	"cmp"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// A read stands for all that a channel offers, but a user types in one room. This file keeps the rooms
// that they did not look at from counting as gone.

const (
	// stillCurrent is how long the rules go on comparing sellers with a read of the hotel's.
	stillCurrent = 30 * time.Minute
	// sameRound is how far apart the readings of one read may be.
	sameRound = 10 * time.Minute
)

// RoomOf is the room that a finding is about. It is empty if the seller's offer names none, as on Google.
func RoomOf(f *parity.Finding) string {
	return cmp.Or(f.Latest.Seller.Room.Name, f.Latest.Seller.RoomLabel)
}

// visit is a user's look at both pages.
type visit struct {
	Confirmation
	asked    finding.Finding
	pictures [][]byte

	// As the check finds them.
	of    *parity.Finding
	rules *parity.Rules
	state *parity.StayState
	quote parity.Quote // the room and terms, to hold against other offers
}

// Readings implements monitor.Look. It refuses a visit that says nothing about its finding.
func (v *visit) Readings(rules *parity.Rules, state *parity.StayState) ([]parity.Reading, error) {
	v.of, v.rules, v.state = state.Open[v.asked.Seller], rules, state
	if v.of == nil || v.of.ID != v.asked.ID {
		return nil, fault.New(fault.Invalid, "this finding is closed")
	}
	v.nameRoom()
	if RoomOf(v.of) != "" && !v.covers(v.of) {
		return nil, fault.Field("room", "this finding is about %.200q; confirm that room, with the same board and cancellation", RoomOf(v.of))
	}
	return append(v.otherRooms(),
		v.reading(parity.Direct, parity.BookingEngine, v.DirectPrice, &v.of.Latest.Direct),
		v.reading(v.of.Seller, parity.SellerPage, v.SellerPrice, &v.of.Latest.Seller)), nil
}

// nameRoom uses the room type's name where there is one, which every channel's offers are matched with.
func (v *visit) nameRoom() {
	offer := parity.Offer{RoomLabel: v.Room, Board: v.Board, Cancellation: v.Cancellation}
	room := cmp.Or(v.rules.RoomType(v.of.Seller, &offer), v.rules.RoomType(parity.Direct, &offer))
	offer.RoomLabel = cmp.Or(room.Name, v.Room)
	v.quote = parity.Quote{Offer: offer, Room: room}
}

// isAbout reports the same room with no different term.
func (v *visit) isAbout(offer *parity.Quote) bool {
	terms := v.rules.TermsOf(offer, &v.quote)
	sameLabel := parity.LabelKey(offer.RoomLabel) == parity.LabelKey(v.Room)
	return (terms.Room == parity.Same || sameLabel) && terms.Board != parity.Different && terms.Cancellation != parity.Different
}

func (v *visit) covers(f *parity.Finding) bool { return v.isAbout(&f.Latest.Seller) }

func (v *visit) reading(channel parity.Channel, source parity.Source, price money.Minor, evidence *parity.Quote) parity.Reading {
	offer := v.quote.Offer
	offer.ReadAt, offer.Price, offer.Currency, offer.Taxes, offer.Link = v.At, price, v.Currency, parity.TaxesIncluded, evidence.Link
	return parity.Reading{Channel: channel, Source: source, Stay: v.of.Stay, Offer: offer}
}

// otherRooms carries over the hotel's other offers while other sellers are still compared with them.
// Older ones are left out: passed off as new, they could raise a false alarm.
func (v *visit) otherRooms() []parity.Reading {
	engine := v.state.Snapshots.Of(parity.Direct, parity.BookingEngine)
	if engine == nil || engine.SoldOut() || v.At.Sub(engine.At) > stillCurrent {
		return nil
	}
	var kept []parity.Reading
	for _, r := range engine.Readings(v.of.Stay) {
		plan := v.rules.RatePlan(parity.Direct, &r.Offer)
		if !v.isAbout(&parity.Quote{Offer: r.Offer, Room: v.rules.RoomType(parity.Direct, &r.Offer), MappedBoard: plan.Board, MappedCancellation: plan.Cancellation}) {
			r.ReadAt = max(r.ReadAt, v.At.Add(-sameRound))
			kept = append(kept, r)
		}
	}
	return kept
}

// Accept implements monitor.Look. It refuses readings that close a finding about another room, or open one by
// holding another seller's rooms against this one.
func (v *visit) Accept(changed []*parity.Finding) error {
	for _, c := range v.rules.Comparisons(v.state) {
		// A change of settings would make this comparison later, when nothing can refuse it.
		if c.Seller == v.of.Seller && c.Source == parity.SellerPage && !c.Made() {
			return fault.New(fault.Invalid, "these prices cannot be compared: %s", c.Obstacle)
		}
	}
	for _, f := range changed {
		closed := f.Status != parity.Open && f.Status != parity.Expired
		switch {
		case v.covers(f) || !closed && f.ID != 0:
		case f.Seller != v.of.Seller:
			return fault.New(fault.Invalid, "%s was read minutes ago, and this one room would be taken for all that the hotel offers; confirm again in half an hour", f.Seller)
		case !v.Cheapest:
			return fault.Field("cheapest", "this finding names no room, so only the seller's cheapest offer can close it")
		}
	}
	return nil
}
