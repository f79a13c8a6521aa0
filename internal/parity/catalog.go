package parity

import "github.com/stayparity/stayparity/internal/base/fault"

// channelKey is a channel's own id, or label key, for a room or a rate plan.
type channelKey struct {
	channel Channel
	key     string
}

func (c Channel) key(key string) channelKey { return channelKey{channel: c, key: key} }

// mappingTargets has the name that each key is mapped to, to find mappings that contradict each other.
type mappingTargets map[channelKey]string

func (t mappingTargets) add(field string, from channelKey, to string) error {
	if earlier, taken := t[from]; taken && earlier != to && from.key != "" {
		return fault.Field(field, "is already mapped to %.200q", earlier)
	}
	t[from] = to
	return nil
}

// catalog looks up what an offer's room and rate plan are mapped to.
type catalog struct {
	roomsByName  map[string]RoomType // by label key
	roomsByRef   map[channelKey]RoomType
	roomsByLabel map[channelKey]RoomType
	plans        map[channelKey]RatePlan

	labelKeys map[string]string // a check repeats a few labels many times
}

func newCatalog(rooms Rooms, plans RatePlans) catalog {
	c := catalog{
		roomsByName:  map[string]RoomType{},
		roomsByRef:   map[channelKey]RoomType{},
		roomsByLabel: map[channelKey]RoomType{},
		plans:        map[channelKey]RatePlan{},
		labelKeys:    map[string]string{},
	}

	for _, room := range rooms.RoomTypes {
		c.roomsByName[c.labelKey(room.Name)] = room
	}
	for _, mapping := range rooms.Mappings {
		room := c.roomsByName[c.labelKey(mapping.RoomType)]
		c.roomsByRef[mapping.Channel.key(mapping.RoomRef)] = room
		c.roomsByLabel[mapping.Channel.key(c.labelKey(mapping.RoomLabel))] = room
	}

	plansByName := map[string]RatePlan{}
	for _, plan := range plans.RatePlans {
		plansByName[plan.Name] = plan
	}
	for _, mapping := range plans.Mappings {
		c.plans[mapping.Channel.key(mapping.RatePlanRef)] = plansByName[mapping.RatePlan]
	}
	return c
}

// labelKey is LabelKey, remembered.
func (c catalog) labelKey(label string) string {
	key, known := c.labelKeys[label]
	if !known {
		key = LabelKey(label)
		c.labelKeys[label] = key
	}
	return key
}

// RoomType is the hotel's room that a channel's offer is for. Its name is empty if nothing says which.
func (c catalog) RoomType(channel Channel, offer *Offer) RoomType {
	if room, isMapped := c.roomsByRef[channel.key(offer.RoomRef)]; isMapped && offer.RoomRef != "" {
		return room
	}

	key := c.labelKey(offer.RoomLabel)
	if key == "" {
		return RoomType{}
	}
	if room, isMapped := c.roomsByLabel[channel.key(key)]; isMapped {
		return room
	}
	return c.roomsByName[key]
}

// RatePlan is the plan that a channel's offer is mapped to. Its name is empty if there is none.
func (c catalog) RatePlan(channel Channel, offer *Offer) RatePlan {
	return c.plans[channel.key(offer.RatePlanRef)]
}

// quote adds an offer's room and terms, as they are mapped. It leaves the compared price out.
func (c catalog) quote(channel Channel, source Source, offer *Offer) Quote {
	plan := c.RatePlan(channel, offer)
	return Quote{
		Offer:              *offer,
		Source:             source,
		Room:               c.RoomType(channel, offer),
		MappedBoard:        plan.Board,
		MappedCancellation: plan.Cancellation,
	}
}
