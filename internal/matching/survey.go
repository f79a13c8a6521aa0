package matching

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

const maxListed = 200

// Survey is what a look through a hotel's offers has found so far.
type Survey struct {
	hotel *hotel.Setup
	rules *parity.Rules
	rooms usages
	plans usages
	sold  map[channelName]bool // the room types that each channel has under some name already
}

// NewSurvey has seen no offer.
func NewSurvey() *Survey {
	return &Survey{rooms: usages{}, plans: usages{}, sold: map[channelName]bool{}}
}

// Add looks through one page of EachPage's.
func (s *Survey) Add(page monitor.Current) {
	s.hotel, s.rules = page.Hotel, page.Rules

	for _, state := range page.Stays {
		for _, snapshot := range state.Snapshots {
			for i := range snapshot.Offers {
				s.addOffer(snapshot.Channel, state.Stay, &snapshot.Offers[i])
			}
		}
		for _, f := range state.Open {
			s.addFinding(f.Seller, s.rules.NearestToConfirmed(state, f))
		}
	}
}

// Unmapped is the survey's result, with suggestions.
func (s *Survey) Unmapped() Unmapped {
	if s.hotel == nil {
		return Unmapped{}
	}

	var unmapped Unmapped
	for _, room := range s.rooms.mostPressing() {
		unmapped.Rooms = append(unmapped.Rooms, UnmappedRoom{
			Channel:   room.channel,
			RoomRef:   room.example.RoomRef,
			RoomLabel: room.example.RoomLabel,
			Offers:    room.offers,
			Findings:  room.findings,
		})
	}
	suggestRooms(unmapped.Rooms, s.hotel.Rooms.RoomTypes, s.sold)

	for _, plan := range s.plans.mostPressing() {
		listed := UnmappedRatePlan{
			Channel:     plan.channel,
			RatePlanRef: plan.name,
			Offers:      plan.offers,
			Findings:    plan.findings,
			Example:     plan.example,
			ExampleStay: plan.stay,
		}
		listed.suggest(s.hotel.RatePlans.RatePlans)
		unmapped.RatePlans = append(unmapped.RatePlans, listed)
	}
	return unmapped
}

func (s *Survey) addOffer(channel parity.Channel, stay parity.Stay, offer *parity.Offer) {
	room := roomOf(channel, offer)
	if roomType := s.rules.RoomType(channel, offer).Name; roomType != "" {
		s.sold[channelName{channel: channel, name: roomType}] = true
	} else if room.name != "" {
		s.rooms.addOffer(room, stay, offer)
	}

	lacksATerm := offer.Board == parity.BoardUnknown || offer.Cancellation == parity.CancellationUnknown
	if lacksATerm && offer.RatePlanRef != "" && s.rules.RatePlan(channel, offer).Name == "" {
		s.plans.addOffer(ratePlanOf(channel, offer), stay, offer)
	}
}

// addFinding counts a finding for each of its names that leaves a term unknown. No match confirms one that rests
// on Google.
func (s *Survey) addFinding(channel parity.Channel, undercut *parity.Undercut) {
	direct, seller := &undercut.Direct, &undercut.Seller
	if seller.Source != parity.SellerPage {
		return
	}

	terms := s.rules.TermsOf(direct, seller)
	if terms.Room == parity.Unknown {
		s.rooms.addFinding(roomOf(parity.Direct, &direct.Offer))
		s.rooms.addFinding(roomOf(channel, &seller.Offer))
	}
	if terms.Board == parity.Unknown || terms.Cancellation == parity.Unknown {
		s.plans.addFinding(ratePlanOf(parity.Direct, &direct.Offer))
		s.plans.addFinding(ratePlanOf(channel, &seller.Offer))
	}
}

// channelName is one channel's label or id for a room or a rate plan.
type channelName struct {
	channel parity.Channel
	name    string
}

// usage is where a channel's name turns up.
type usage struct {
	channelName
	example  parity.Offer
	stay     parity.Stay // of the example
	offers   int
	findings int
}

type usages map[channelName]*usage

func (u usages) addOffer(name channelName, stay parity.Stay, offer *parity.Offer) {
	if u[name] == nil {
		u[name] = &usage{channelName: name, example: *offer, stay: stay}
	}
	u[name].offers++
}

func (u usages) addFinding(name channelName) {
	if unmapped := u[name]; unmapped != nil {
		unmapped.findings++
	}
}

func (u usages) mostPressing() []*usage {
	sellersLast := func(of *usage) int {
		if of.channel == parity.Direct {
			return 0
		}
		return 1
	}

	all := slices.SortedFunc(maps.Values(u), func(a, b *usage) int {
		return cmp.Or(
			cmp.Compare(sellersLast(a), sellersLast(b)),
			cmp.Compare(b.findings, a.findings),
			cmp.Compare(b.offers, a.offers),
			cmp.Compare(a.channel, b.channel),
			cmp.Compare(a.name, b.name),
		)
	})
	return all[:min(len(all), maxListed)]
}

func roomOf(channel parity.Channel, offer *parity.Offer) channelName {
	return channelName{channel: channel, name: cmp.Or(offer.RoomLabel, offer.RoomRef)}
}

func ratePlanOf(channel parity.Channel, offer *parity.Offer) channelName {
	return channelName{channel: channel, name: offer.RatePlanRef}
}
