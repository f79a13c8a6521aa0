package matching

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/parity"
)

// Unmapped is what waits for a user: the hotel's own first, then what holds up most findings, then the most common.
type Unmapped struct {
	Rooms     []UnmappedRoom     `json:"rooms" doc:"At most 200."`
	RatePlans []UnmappedRatePlan `json:"ratePlans" doc:"At most 200."`
}

// UnmappedRoom is a channel's room that has no room type.
type UnmappedRoom struct {
	Channel   parity.Channel `json:"channel"`
	RoomRef   string         `json:"roomRef,omitzero"`
	RoomLabel string         `json:"roomLabel,omitzero"`
	Offers    int            `json:"offers" doc:"How many current offers carry it."`
	Findings  int            `json:"findings" doc:"How many open findings cannot be confirmed without a match."`

	Suggestion    string `json:"suggestion,omitzero" doc:"The room type that it most likely is."`
	NewSuggestion string `json:"suggestedNewRoomType,omitzero" doc:"The same, where that type is yet to be added."`
}

// Name is what the channel calls the room.
func (r UnmappedRoom) Name() string { return cmp.Or(r.RoomLabel, r.RoomRef) }

// Suggested is the name of the room type that it most likely is, old or new. It may be empty.
func (r UnmappedRoom) Suggested() string { return cmp.Or(r.Suggestion, r.NewSuggestion) }

// UnmappedRatePlan is a channel's rate plan that leaves a term unknown.
type UnmappedRatePlan struct {
	Channel     parity.Channel `json:"channel"`
	RatePlanRef string         `json:"ratePlanRef"`
	Offers      int            `json:"offers"`
	Findings    int            `json:"findings" doc:"How many open findings cannot be confirmed without a match."`

	Suggestion    string `json:"suggestion,omitzero" doc:"The rate plan that it most likely is."`
	NewSuggestion string `json:"suggestedNewRatePlan,omitzero" doc:"The same, where that plan is yet to be added."`

	// An id often says nothing, so a user is shown one offer that carries it.
	Example     parity.Offer `json:"-"`
	ExampleStay parity.Stay  `json:"-"`
}

// Suggested is the name of the rate plan that it most likely is, old or new. It may be empty.
func (p UnmappedRatePlan) Suggested() string { return cmp.Or(p.Suggestion, p.NewSuggestion) }
