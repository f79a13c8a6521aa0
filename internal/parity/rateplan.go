package parity

import (
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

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

	MemberDiscount money.Percent `json:"memberDiscountPct,omitzero" doc:"What the hotel's members get off its public prices. It is shown beside findings, and decides nothing."`
}

// Validate refuses repeated names, and mappings that are incomplete or contradict each other.
func (p RatePlans) Validate() error {
	if err := checkCount("ratePlans", len(p.RatePlans), MaxDefinitions); err != nil {
		return err
	}
	if err := checkCount("mappings", len(p.Mappings), MaxMappings); err != nil {
		return err
	}
	if p.MemberDiscount < 0 || p.MemberDiscount >= 100*money.Point {
		return fault.Field("memberDiscountPct", "must be under 100")
	}

	names := map[string]bool{}
	for i, plan := range p.RatePlans {
		if err := fault.CheckName("name", plan.Name); err != nil {
			return fault.InItem("ratePlans", i, err)
		}
		if names[plan.Name] {
			return fault.InItem("ratePlans", i, fault.Field("name", "%q is there twice", plan.Name))
		}
		names[plan.Name] = true
	}

	byRef := mappingTargets{}
	for i, mapping := range p.Mappings {
		if err := mapping.validate(names, byRef); err != nil {
			return fault.InItem("mappings", i, err)
		}
	}
	return nil
}

func (m RatePlanMapping) validate(names map[string]bool, byRef mappingTargets) error {
	switch {
	case m.Channel == "":
		return fault.Field("channel", "is required")
	case m.RatePlanRef == "":
		return fault.Field("ratePlanRef", "is required")
	case !names[m.RatePlan]:
		return fault.Field("ratePlan", "no rate plan is named %.200q", m.RatePlan)
	}

	if err := fault.CheckLength("ratePlanRef", m.RatePlanRef, MaxLabel); err != nil {
		return err
	}
	return byRef.add("ratePlanRef", m.Channel.key(m.RatePlanRef), m.RatePlan)
}
