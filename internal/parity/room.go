package parity

import "github.com/stayparity/stayparity/internal/base/fault"

// RoomType is one of the hotel's kinds of room.
type RoomType struct {
	Name string `json:"name" cbor:"1,keyasint"`
	Rank int    `json:"rank" cbor:"2,keyasint" doc:"A higher rank is a better room."`
}

// RoomMapping says which room type a channel means by an id or a label.
type RoomMapping struct {
	Channel   Channel `json:"channel"`
	RoomRef   string  `json:"roomRef,omitzero"`
	RoomLabel string  `json:"roomLabel,omitzero"`
	RoomType  string  `json:"roomType" doc:"A room type's name."`
}

// Rooms is a hotel's room types and what its channels call them.
type Rooms struct {
	RoomTypes []RoomType    `json:"roomTypes"`
	Mappings  []RoomMapping `json:"mappings" required:"false"`
}

// Validate refuses names that cannot be told apart, and mappings that are incomplete or contradict each other.
func (r Rooms) Validate() error {
	if err := checkCount("roomTypes", len(r.RoomTypes), MaxDefinitions); err != nil {
		return err
	}
	if err := checkCount("mappings", len(r.Mappings), MaxMappings); err != nil {
		return err
	}

	names := map[string]string{} // by label key
	for i, room := range r.RoomTypes {
		if err := fault.CheckName("name", room.Name); err != nil {
			return fault.InItem("roomTypes", i, err)
		}
		if twin, taken := names[LabelKey(room.Name)]; taken {
			return fault.InItem("roomTypes", i, fault.Field("name", "%q cannot be told apart from %q", room.Name, twin))
		}
		names[LabelKey(room.Name)] = room.Name
	}

	byRef, byLabel := mappingTargets{}, mappingTargets{}
	for i, mapping := range r.Mappings {
		if err := mapping.validate(names, byRef, byLabel); err != nil {
			return fault.InItem("mappings", i, err)
		}
	}
	return nil
}

func (m RoomMapping) validate(names map[string]string, byRef, byLabel mappingTargets) error {
	switch {
	case m.Channel == "":
		return fault.Field("channel", "is required")
	case m.RoomRef == "" && LabelKey(m.RoomLabel) == "":
		return fault.Field("roomLabel", "a mapping needs a roomRef or a roomLabel")
	case m.RoomType == "" || names[LabelKey(m.RoomType)] != m.RoomType:
		return fault.Field("roomType", "no room type is named %.200q", m.RoomType)
	}

	if err := fault.CheckLength("roomRef", m.RoomRef, MaxLabel); err != nil {
		return err
	}
	if err := fault.CheckLength("roomLabel", m.RoomLabel, MaxLabel); err != nil {
		return err
	}
	if err := byRef.add("roomRef", m.Channel.key(m.RoomRef), m.RoomType); err != nil {
		return err
	}
	return byLabel.add("roomLabel", m.Channel.key(LabelKey(m.RoomLabel)), m.RoomType)
}
