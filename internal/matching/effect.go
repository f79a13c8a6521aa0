package matching

import (
	"github.com/stayparity/stayparity/internal/parity"
)

// Effect is what some matches would do.
type Effect struct {
	Confirmed  int // findings that would become confirmed
	Withdrawn  int // findings that would end, with none in their place
	Uncompared int // sellers' offers that would no longer meet one of the hotel's
}

// Try runs the rules with the choices added, and stores nothing. It uses the prices up: they show the outcome
// afterwards, so call it last.
func (p Prices) Try(choices Choices) Effect {
	choices.AddTo(p.Hotel)
	rules := p.Rules.WithMappings(p.Hotel.Rooms, p.Hotel.RatePlans)

	var effect Effect
	for _, state := range p.Stays {
		effect.Uncompared += max(comparedOffers(p.Rules, state)-comparedOffers(rules, state), 0)

		trustBefore := map[parity.Channel]parity.Trust{}
		for seller, f := range state.Open {
			trustBefore[seller] = f.Latest.Trust
		}

		rules.Recompare(state, parity.RoomsChanged)

		for seller := range trustBefore {
			if state.Open[seller] == nil {
				effect.Withdrawn++
			}
		}
		for seller, f := range state.Open {
			if f.Latest.Trust == parity.Confirmed && trustBefore[seller] != parity.Confirmed {
				effect.Confirmed++
			}
		}
	}
	return effect
}

func comparedOffers(rules *parity.Rules, state *parity.StayState) int {
	count := 0
	for _, comparison := range rules.Comparisons(state) {
		for _, match := range comparison.Matches {
			if match.Direct != nil {
				count++
			}
		}
	}
	return count
}
