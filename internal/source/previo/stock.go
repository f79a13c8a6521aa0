package previo

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// stock is the rooms left on each night, by rate plan. The price list has prices for full rooms too.
type stock []planStock

type planStock struct {
	PlanID source.Number `json:"ratePlanId"`
	Nights []struct {
		Date  string `json:"date"`
		Rooms []struct {
			ID   source.Number `json:"id"`
			Left source.Number `json:"availability"`
		} `json:"roomKinds"`
	} `json:"availability"`
}

// hasRoom reports that a room is free on every night of a stay.
func (s stock) hasRoom(planID, roomID string, stay parity.Stay) bool {
	plan := s.ofPlan(planID)
	for night := stay.Date; night < stay.Departure(); night++ {
		if plan.roomsLeft(roomID, night) <= 0 {
			return false
		}
	}
	return true
}

// ofPlan takes the first plan's stock for a plan that has none of its own: all sell the same rooms.
func (s stock) ofPlan(planID string) planStock {
	for _, plan := range s {
		if string(plan.PlanID) == planID {
			return plan
		}
	}
	if len(s) == 0 {
		return planStock{}
	}
	return s[0]
}

func (p planStock) roomsLeft(roomID string, date chrono.Date) int {
	for _, night := range p.Nights {
		if source.DateIn(night.Date) != date {
			continue
		}
		for _, room := range night.Rooms {
			if string(room.ID) == roomID {
				return room.Left.Int()
			}
		}
	}
	return 0
}
