package matching

import (
	"slices"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// Choices is matches that a user makes together. A room type that they name is added if the hotel lacks it, and so
// is one of the StandardPlans.
type Choices struct {
	Rooms     []parity.RoomMapping
	RatePlans []parity.RatePlanMapping
}

// As matches the room with a type. A label is preferred to an id, since a user can read it.
func (r UnmappedRoom) As(roomType string) parity.RoomMapping {
	if parity.LabelKey(r.RoomLabel) == "" {
		return parity.RoomMapping{Channel: r.Channel, RoomRef: r.RoomRef, RoomType: roomType}
	}
	return parity.RoomMapping{Channel: r.Channel, RoomLabel: r.RoomLabel, RoomType: roomType}
}

// As matches the channel's rate plan with one of the hotel's.
func (p UnmappedRatePlan) As(ratePlan string) parity.RatePlanMapping {
	return parity.RatePlanMapping{Channel: p.Channel, RatePlanRef: p.RatePlanRef, RatePlan: ratePlan}
}

// Suggestions is every suggested match.
func (u Unmapped) Suggestions() Choices {
	var all Choices
	for _, room := range u.Rooms {
		if room.Suggested() != "" {
			all.Rooms = append(all.Rooms, room.As(room.Suggested()))
		}
	}
	for _, plan := range u.RatePlans {
		if plan.Suggested() != "" {
			all.RatePlans = append(all.RatePlans, plan.As(plan.Suggested()))
		}
	}
	return all
}

// Count is how many matches there are.
func (c Choices) Count() int { return len(c.Rooms) + len(c.RatePlans) }

// AddTo puts the matches into a hotel's settings.
func (c Choices) AddTo(setup *hotel.Setup) {
	for _, mapping := range c.Rooms {
		addRoom(&setup.Rooms, mapping)
	}
	for _, mapping := range c.RatePlans {
		addRatePlan(&setup.RatePlans, mapping)
	}
}

func addRoom(rooms *parity.Rooms, mapping parity.RoomMapping) {
	key := parity.LabelKey(mapping.RoomType)
	i := slices.IndexFunc(rooms.RoomTypes, func(old parity.RoomType) bool { return parity.LabelKey(old.Name) == key })
	if i < 0 {
		rooms.RoomTypes = append(rooms.RoomTypes, parity.RoomType{Name: mapping.RoomType})
	} else {
		mapping.RoomType = rooms.RoomTypes[i].Name
	}

	// A label that is the type's name matches by itself.
	if parity.LabelKey(mapping.RoomLabel) != key && !slices.Contains(rooms.Mappings, mapping) {
		rooms.Mappings = append(rooms.Mappings, mapping)
	}
}

func addRatePlan(plans *parity.RatePlans, mapping parity.RatePlanMapping) {
	isNamed := func(plan parity.RatePlan) bool { return plan.Name == mapping.RatePlan }

	standard := StandardPlans()
	if i := slices.IndexFunc(standard, isNamed); i >= 0 && !slices.ContainsFunc(plans.RatePlans, isNamed) {
		plans.RatePlans = append(plans.RatePlans, standard[i])
	}
	if !slices.Contains(plans.Mappings, mapping) {
		plans.Mappings = append(plans.Mappings, mapping)
	}
}

var boardNames = []struct {
	board parity.Board
	name  string
}{
	{board: parity.RoomOnly, name: "Room only"},
	{board: parity.Breakfast, name: "Breakfast"},
	{board: parity.HalfBoard, name: "Half board"},
	{board: parity.FullBoard, name: "Full board"},
	{board: parity.AllInclusive, name: "All inclusive"},
}

// StandardPlans is a rate plan for each board and cancellation term, so that a user need not define her own first.
func StandardPlans() []parity.RatePlan {
	var plans []parity.RatePlan
	for _, each := range boardNames {
		plans = append(plans, parity.RatePlan{
			Name:         each.name + ", flexible",
			Board:        each.board,
			Cancellation: parity.FreeCancellation,
		}, parity.RatePlan{
			Name:         each.name + ", non-refundable",
			Board:        each.board,
			Cancellation: parity.NoFreeCancellation,
		})
	}
	return plans
}

func standardPlan(board parity.Board, cancellation parity.Cancellation) parity.RatePlan {
	for _, plan := range StandardPlans() {
		if plan.Board == board && plan.Cancellation == cancellation {
			return plan
		}
	}
	return parity.RatePlan{}
}
