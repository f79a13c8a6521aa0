package parity

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

// ManualCheck is what a user saw of a finding: one room, on the same terms on the hotel's page and the seller's.
//
// A snapshot stands for all that a channel offers, but a user types in one room. The rules here keep the rooms
// that she did not look at from counting as gone.
type ManualCheck struct {
	Finding ident.ID
	At      chrono.Instant
	Origin  *Origin

	Room         string
	Board        Board
	Cancellation Cancellation

	Direct, Seller         money.Amount // for the whole stay, with all taxes
	DirectLink, SellerLink string       // either may be empty

	// Cheapest says that it is the seller's cheapest offer. Only that can close a finding which names no room.
	Cheapest bool
}

// Room is the room that a finding is about. It is empty if the seller's offer names none, as on Google.
func (f *Finding) Room() string {
	return cmp.Or(f.Latest.Seller.Room.Name, f.Latest.Seller.RoomLabel)
}

// ApplyManual takes in a manual check of a seller's open finding. It refuses one that says nothing about that
// finding, or that would say too much about others. After a refusal, the state must not be stored.
func (r *Rules) ApplyManual(state *StayState, seller Channel, check ManualCheck) (Outcome, error) {
	finding := state.Open[seller]
	if finding == nil || finding.ID != check.Finding {
		return Outcome{}, fault.New(fault.Invalid, "this finding is closed")
	}

	seen := r.seenRoom(seller, check)
	if finding.Room() != "" && !seen.covers(&finding.Latest.Seller) {
		return Outcome{}, fault.Field("room",
			"this finding is about %.200q; confirm that room, with the same board and cancellation", finding.Room())
	}

	readings := append(seen.otherDirectOffers(state),
		seen.reading(state.Stay, Direct, BookingEngine, check.Direct, check.DirectLink),
		seen.reading(state.Stay, seller, SellerPage, check.Seller, check.SellerLink),
	)
	stays, err := ByStay(readings)
	if err != nil {
		return Outcome{}, err
	}

	outcome := r.Apply(state, stays[0].Readings)

	// A change of settings would make this comparison later, when nothing can refuse it.
	if c := r.compare(state, state.Snapshots.Of(seller, SellerPage)); !c.Made() {
		return Outcome{}, fault.New(fault.Invalid, "these prices cannot be compared: %s", c.Obstacle)
	}
	return outcome, seen.refuseSideEffects(seller, outcome.Findings)
}

// seenRoom is a manual check under a hotel's settings.
type seenRoom struct {
	rules *Rules
	check ManualCheck
	quote Quote // the room and terms, to hold against other offers
}

func (r *Rules) seenRoom(seller Channel, check ManualCheck) seenRoom {
	offer := Offer{RoomLabel: check.Room, Board: check.Board, Cancellation: check.Cancellation}

	// Every channel's offers are matched with a room type's name, so that serves for both sides.
	room := cmp.Or(r.RoomType(seller, &offer), r.RoomType(Direct, &offer))
	offer.RoomLabel = cmp.Or(room.Name, check.Room)

	return seenRoom{rules: r, check: check, quote: Quote{Offer: offer, Room: room}}
}

// covers reports an offer for the same room, with no different term.
func (s seenRoom) covers(offer *Quote) bool {
	terms := s.rules.TermsOf(offer, &s.quote)
	isSameRoom := terms.Room == Same || LabelKey(offer.RoomLabel) == LabelKey(s.check.Room)
	return isSameRoom && terms.Board != Different && terms.Cancellation != Different
}

func (s seenRoom) reading(stay Stay, channel Channel, source Source, price money.Amount, link string) Reading {
	offer := s.quote.Offer
	offer.ReadAt = s.check.At
	offer.Origin = s.check.Origin
	offer.Price, offer.Currency = price.Minor, price.Currency
	offer.Taxes = TaxesIncluded
	offer.Link = link

	return Reading{Channel: channel, Source: source, Stay: stay, Offer: offer}
}

// otherDirectOffers carries over the hotel's other offers while other sellers are still compared with them.
// Older ones are left out: passed off as new, they could raise a false alarm.
func (s seenRoom) otherDirectOffers(state *StayState) []Reading {
	engine := state.Snapshots.Of(Direct, BookingEngine)
	if engine == nil || engine.SoldOut() || s.check.At.Sub(engine.At) > pairingWindow {
		return nil
	}

	var others []Reading
	for _, reading := range engine.Readings(state.Stay) {
		if quote := s.rules.quote(Direct, BookingEngine, &reading.Offer); !s.covers(&quote) {
			reading.ReadAt = max(reading.ReadAt, s.check.At.Add(-roundLength)) // to fall in the same round
			others = append(others, reading)
		}
	}
	return others
}

// refuseSideEffects refuses a check that opened or closed a finding about a room that the user did not look at.
func (s seenRoom) refuseSideEffects(seller Channel, changed []*Finding) error {
	for _, finding := range changed {
		wasOpened := finding.ID == 0
		wasClosed := finding.Status != Open && finding.Status != Expired
		if (!wasOpened && !wasClosed) || s.covers(&finding.Latest.Seller) {
			continue
		}

		if finding.Seller != seller {
			return fault.New(fault.Invalid, "%s was read minutes ago, and this one room would be taken for all that "+
				"the hotel offers; confirm again in half an hour", finding.Seller.Name())
		}
		if !s.check.Cheapest {
			return fault.Field("cheapest",
				"this finding names no room, so only the seller's cheapest offer can close it")
		}
	}
	return nil
}
