// Package matching finds the room labels and rate plans in a hotel's prices that nothing explains yet, and
// suggests what they are. A suggestion changes nothing until a user accepts it.
package matching

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// Service is the operations on mappings.
type Service struct{ Monitor *monitor.Service }

// UnmappedRoom is a channel's room that has no room type.
type UnmappedRoom struct {
	Channel    parity.Channel `json:"channel"`
	RoomRef    string         `json:"roomRef,omitzero"`
	RoomLabel  string         `json:"roomLabel,omitzero"`
	Offers     int            `json:"offers" doc:"How many current offers carry it."`
	Suggestion string         `json:"suggestion,omitzero" doc:"The room type that it most likely is."`
}

// UnmappedRatePlan is a channel's rate plan that leaves a term unknown.
type UnmappedRatePlan struct {
	Channel     parity.Channel `json:"channel"`
	RatePlanRef string         `json:"ratePlanRef"`
	Offers      int            `json:"offers"`
	Suggestion  string         `json:"suggestion,omitzero" doc:"The rate plan that it most likely is."`
}

// Unmapped is what waits for a user, the hotel's own first and then the most common.
type Unmapped struct {
	Rooms     []UnmappedRoom     `json:"rooms" doc:"At most 200."`
	RatePlans []UnmappedRatePlan `json:"ratePlans" doc:"At most 200."`
}

const maxListed = 200

// sighting is one label or id of a channel's.
type sighting struct {
	channel parity.Channel
	key     string
	offer   *parity.Offer
	count   int
}

type tally map[[2]string]*sighting

func (t tally) add(channel parity.Channel, key string, offer *parity.Offer) {
	id := [2]string{string(channel), key}
	if t[id] == nil {
		t[id] = &sighting{channel: channel, key: key, offer: offer}
	}
	t[id].count++
}

func (t tally) commonest() []*sighting {
	isSeller := func(s *sighting) int {
		if s.channel == parity.Direct {
			return 0
		}
		return 1
	}
	all := slices.SortedFunc(maps.Values(t), func(a, b *sighting) int {
		return cmp.Or(isSeller(a)-isSeller(b), b.count-a.count, cmp.Compare(a.channel, b.channel), cmp.Compare(a.key, b.key))
	})
	return all[:min(len(all), maxListed)]
}

// Unmapped looks through the current offers of the coming nights.
func (s *Service) Unmapped(ctx context.Context, actor account.Actor, hotelID ident.ID) (unmapped Unmapped, err error) {
	h, err := s.Monitor.Hotels.Get(ctx, actor, hotelID)
	if err != nil {
		return unmapped, err
	}
	today := h.Today(s.Monitor.Now())
	current, err := s.Monitor.Current(ctx, actor, hotelID, today, today+365)
	if err != nil {
		return unmapped, err
	}
	rooms, plans := tally{}, tally{}
	for _, stay := range current.Stays {
		for _, read := range stay.Snapshots {
			for i := range read.Offers {
				offer := &read.Offers[i]
				if key := cmp.Or(offer.RoomLabel, offer.RoomRef); key != "" && current.Rules.RoomType(read.Channel, offer).Name == "" {
					rooms.add(read.Channel, key, offer)
				}
				unstated := offer.Board == parity.BoardUnknown || offer.Cancellation == parity.CancellationUnknown
				if offer.RatePlanRef != "" && unstated && current.Rules.RatePlan(read.Channel, offer).Name == "" {
					plans.add(read.Channel, offer.RatePlanRef, offer)
				}
			}
		}
	}
	for _, seen := range rooms.commonest() {
		unmapped.Rooms = append(unmapped.Rooms,
			UnmappedRoom{seen.channel, seen.offer.RoomRef, seen.offer.RoomLabel, seen.count, suggestRoom(seen.key, current.Hotel.Rooms.RoomTypes)})
	}
	for _, seen := range plans.commonest() {
		unmapped.RatePlans = append(unmapped.RatePlans, UnmappedRatePlan{seen.channel, seen.key, seen.count, suggestPlan(seen.offer, current.Hotel.RatePlans.RatePlans)})
	}
	return unmapped, nil
}
