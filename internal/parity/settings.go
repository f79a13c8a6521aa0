package parity

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Limits on a hotel's settings.
const (
	MaxDefinitions = 1000 // room types, rate plans or tax rules
	MaxMappings    = 10_000
)

// Settings is everything besides readings that the rules depend on.
type Settings struct {
	Rooms      Rooms
	RatePlans  RatePlans
	Taxes      TaxRules
	Currency   money.Currency // the hotel's, in which tax sums are given
	Rates      money.Rates
	Thresholds Thresholds
	Today      chrono.Date // in the hotel's time zone; with zero, no night has passed

	// Unconverted measures prices in their own currency instead of euros, and compares no mixed ones.
	Unconverted bool
}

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

// Validate refuses names that cannot be told apart and mappings that are incomplete or contradict each other.
func (r Rooms) Validate() error {
	if err := cmp.Or(atMost("roomTypes", len(r.RoomTypes), MaxDefinitions), atMost("mappings", len(r.Mappings), MaxMappings)); err != nil {
		return err
	}
	names := map[string]string{}
	for i, room := range r.RoomTypes {
		if err := fault.CheckName("name", room.Name); err != nil {
			return fault.InItem("roomTypes", i, err)
		}
		if twin, taken := names[LabelKey(room.Name)]; taken {
			return fault.InItem("roomTypes", i, fault.Field("name", "%q cannot be told apart from %q", room.Name, twin))
		}
		names[LabelKey(room.Name)] = room.Name
	}
	byRef, byLabel := targets{}, targets{}
	for i, m := range r.Mappings {
		err := cmp.Or(fault.CheckLength("roomRef", m.RoomRef, MaxLabel), fault.CheckLength("roomLabel", m.RoomLabel, MaxLabel),
			byRef.add("roomRef", mapped{m.Channel, m.RoomRef}, m.RoomType), byLabel.add("roomLabel", mapped{m.Channel, LabelKey(m.RoomLabel)}, m.RoomType))
		switch {
		case m.Channel == "":
			err = fault.Field("channel", "is required")
		case m.RoomRef == "" && LabelKey(m.RoomLabel) == "":
			err = fault.Field("roomLabel", "a mapping needs a roomRef or a roomLabel")
		case m.RoomType == "" || names[LabelKey(m.RoomType)] != m.RoomType:
			err = fault.Field("roomType", "no room type is named %.200q", m.RoomType)
		}
		if err != nil {
			return fault.InItem("mappings", i, err)
		}
	}
	return nil
}

// RatePlan gives the terms of offers whose source does not state them.
type RatePlan struct {
	Name         string       `json:"name"`
	Board        Board        `json:"board,omitzero"`
	Cancellation Cancellation `json:"cancellation,omitzero"`
}

// RatePlanMapping says which rate plan a channel means by an id.
type RatePlanMapping struct {
	Channel     Channel `json:"channel"`
	RatePlanRef string  `json:"ratePlanRef"`
	RatePlan    string  `json:"ratePlan" doc:"A rate plan's name."`
}

// RatePlans is a hotel's rate plans and its channels' ids for them.
type RatePlans struct {
	RatePlans []RatePlan        `json:"ratePlans"`
	Mappings  []RatePlanMapping `json:"mappings" required:"false"`
}

// Validate refuses repeated names and mappings that are incomplete or contradict each other.
func (p RatePlans) Validate() error {
	if err := cmp.Or(atMost("ratePlans", len(p.RatePlans), MaxDefinitions), atMost("mappings", len(p.Mappings), MaxMappings)); err != nil {
		return err
	}
	named := map[string]bool{}
	for i, plan := range p.RatePlans {
		if err := fault.CheckName("name", plan.Name); err != nil {
			return fault.InItem("ratePlans", i, err)
		}
		if named[plan.Name] {
			return fault.InItem("ratePlans", i, fault.Field("name", "%q is there twice", plan.Name))
		}
		named[plan.Name] = true
	}
	byRef := targets{}
	for i, m := range p.Mappings {
		err := cmp.Or(fault.CheckLength("ratePlanRef", m.RatePlanRef, MaxLabel), byRef.add("ratePlanRef", mapped{m.Channel, m.RatePlanRef}, m.RatePlan))
		switch {
		case m.Channel == "":
			err = fault.Field("channel", "is required")
		case m.RatePlanRef == "":
			err = fault.Field("ratePlanRef", "is required")
		case !named[m.RatePlan]:
			err = fault.Field("ratePlan", "no rate plan is named %.200q", m.RatePlan)
		}
		if err != nil {
			return fault.InItem("mappings", i, err)
		}
	}
	return nil
}

// mapped is a channel's own id or label key for something.
type mapped struct {
	channel Channel
	key     string
}

type targets map[mapped]string

func (t targets) add(field string, from mapped, to string) error {
	if earlier, taken := t[from]; taken && earlier != to && from.key != "" {
		return fault.Field(field, "is already mapped to %.200q", earlier)
	}
	t[from] = to
	return nil
}

func atMost(field string, count, most int) error {
	if count > most {
		return fault.Field(field, "may have at most %d items", most)
	}
	return nil
}

// TaxRule is what comes on top of a price that excludes taxes. An empty condition fits everything.
type TaxRule struct {
	Channel      Channel       `json:"channel,omitzero"`
	Source       Source        `json:"source,omitzero"`
	From         chrono.Date   `json:"from,omitzero" doc:"The first night that it applies to."`
	To           chrono.Date   `json:"to,omitzero" doc:"The last night that it applies to."`
	WhenUnstated bool          `json:"whenUnstated,omitzero" doc:"A price that says nothing about taxes excludes them."`
	Percent      money.Percent `json:"percent,omitzero"`
	PerGuest     money.Minor   `json:"perGuestMinor,omitzero" doc:"In the hotel's currency."`
	PerRoom      money.Minor   `json:"perRoomMinor,omitzero" doc:"In the hotel's currency."`
}

// TaxRules is a hotel's tax rules.
type TaxRules struct {
	Rules []TaxRule `json:"rules" doc:"The first that fits applies."`
}

// Validate refuses negative sums and ranges that end before they start.
func (t TaxRules) Validate() error {
	for i, rule := range t.Rules {
		err := cmp.Or(checkSum("perGuestMinor", rule.PerGuest), checkSum("perRoomMinor", rule.PerRoom))
		if rule.To != 0 && rule.To < rule.From {
			err = fault.Field("to", "is before from")
		}
		if err != nil {
			return fault.InItem("rules", i, err)
		}
	}
	return atMost("rules", len(t.Rules), MaxDefinitions)
}

func checkSum(field string, sum money.Minor) error {
	if sum < 0 || sum > money.MaxMinor {
		return fault.Field(field, "must be from 0 to %d", money.MaxMinor)
	}
	return nil
}

func (t TaxRules) ruleFor(read *Snapshot, night chrono.Date) *TaxRule {
	i := slices.IndexFunc(t.Rules, func(rule TaxRule) bool {
		return (rule.Channel == "" || rule.Channel == read.Channel) && (rule.Source == 0 || rule.Source == read.Source) &&
			rule.From <= night && (rule.To == 0 || night <= rule.To)
	})
	if i < 0 {
		return nil
	}
	return &t.Rules[i]
}
