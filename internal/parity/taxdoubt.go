package parity

import (
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Doubt is a reason to think that a valid tax rule is not what its author meant.
type Doubt struct {
	Rule int // its position, from zero
	Text string
}

// Doubts questions the rules that add nothing or can never apply. seen is the channels that the hotel has prices of.
func (t TaxRules) Doubts(seen []Channel, today chrono.Date) []Doubt {
	var doubts []Doubt
	for i := range t.Rules {
		if text := t.doubtAbout(i, seen, today); text != "" {
			doubts = append(doubts, Doubt{Rule: i, Text: text})
		}
	}
	return doubts
}

func (t TaxRules) doubtAbout(position int, seen []Channel, today chrono.Date) string {
	rule := &t.Rules[position]

	isHotels := rule.Channel == Direct
	isSellers := rule.Channel != "" && !isHotels
	switch {
	case isSellers && !rule.Channel.IsKnown() && !slices.Contains(seen, rule.Channel):
		return fmt.Sprintf("No prices of a seller named %s have been read. Is the name spelt right?",
			rule.Channel.Name())
	case isSellers && (rule.Source == BookingEngine || rule.Source == PriceList):
		return "It can never apply: a seller's price does not come from your booking engine or price list."
	case isHotels && rule.Source == SellerPage:
		return "It can never apply: your own price does not come from a seller's page."
	case rule.To != 0 && rule.To < today:
		return "It applies to no coming stay: its last arrival has passed."
	}

	for i := range position {
		earlier := &t.Rules[i]
		if !earlier.hasNameOf(rule) || !earlier.covers(rule) {
			continue
		}

		// A narrower rule, such as a season's, is usually meant in place of the earlier one.
		advice := "To add both, give it another name."
		if !rule.covers(earlier) {
			advice = "To make it an exception to that one, keep it and move it up. " + advice
		}
		return "It can never apply: an earlier one of the same name fits first. " + advice
	}

	// A rule that adds nothing is of use as an exception to a later one.
	if rule.addsNothing() && !slices.ContainsFunc(t.Rules[position+1:], func(later TaxRule) bool {
		return later.hasNameOf(rule)
	}) {
		return "It adds nothing: it has no percentage and no sum."
	}
	return ""
}

// covers reports that the rule fits wherever another one does.
func (r *TaxRule) covers(other *TaxRule) bool {
	return (r.Channel == "" || r.Channel == other.Channel) &&
		(r.Source == 0 || r.Source == other.Source) &&
		r.From <= other.From &&
		(r.To == 0 || (other.To != 0 && other.To <= r.To))
}

func (r *TaxRule) addsNothing() bool {
	return r.Percent == 0 && !r.HasSum()
}
