package parity

// catalog looks up what an offer's room and rate plan are mapped to.
type catalog struct {
	roomsByName  map[string]RoomType // by label key
	roomsByRef   map[mapped]RoomType
	roomsByLabel map[mapped]RoomType
	plans        map[mapped]RatePlan
	labelKeys    map[string]string // a check repeats a few labels many times
}

func newCatalog(rooms Rooms, plans RatePlans) catalog {
	c := catalog{map[string]RoomType{}, map[mapped]RoomType{}, map[mapped]RoomType{}, map[mapped]RatePlan{}, map[string]string{}}
	for _, room := range rooms.RoomTypes {
		c.roomsByName[c.labelKey(room.Name)] = room
	}
	for _, m := range rooms.Mappings {
		room := c.roomsByName[c.labelKey(m.RoomType)]
		c.roomsByRef[mapped{m.Channel, m.RoomRef}] = room
		c.roomsByLabel[mapped{m.Channel, c.labelKey(m.RoomLabel)}] = room
	}
	plansByName := map[string]RatePlan{}
	for _, plan := range plans.RatePlans {
		plansByName[plan.Name] = plan
	}
	for _, m := range plans.Mappings {
		c.plans[mapped{m.Channel, m.RatePlanRef}] = plansByName[m.RatePlan]
	}
	return c
}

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
	if room, ok := c.roomsByRef[mapped{channel, offer.RoomRef}]; ok && offer.RoomRef != "" {
		return room
	}
	key := c.labelKey(offer.RoomLabel)
	if key == "" {
		return RoomType{}
	}
	if room, ok := c.roomsByLabel[mapped{channel, key}]; ok {
		return room
	}
	return c.roomsByName[key]
}

// RatePlan is the plan that a channel's offer is mapped to. Its name is empty if there is none.
func (c catalog) RatePlan(channel Channel, offer *Offer) RatePlan {
	return c.plans[mapped{channel, offer.RatePlanRef}]
}
