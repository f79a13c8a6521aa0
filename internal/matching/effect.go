package matching

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// Effect is what some matches would do.
type Effect struct {
	Confirmed  int // findings that would become confirmed
	Withdrawn  int // findings that would end, with none in their place
	Uncompared int // sellers' offers that would no longer meet one of the hotel's
}

// Try runs the rules on a hotel's coming stays with the choices added, and stores nothing.
func (s *Service) Try(ctx context.Context, actor account.Actor, hotelID ident.ID, choices Choices) (Effect, error) {
	var effect Effect
	err := s.EachPage(ctx, actor, hotelID, func(page monitor.Current) {
		choices.AddTo(page.Hotel)
		matched := page.Rules.WithMappings(page.Hotel.Rooms, page.Hotel.RatePlans)

		for _, state := range page.Stays {
			effect.Uncompared += max(comparedOffers(page.Rules, state)-comparedOffers(matched, state), 0)
			effect.addRecomparison(matched, state)
		}
	})
	return effect, err
}

func (e *Effect) addRecomparison(rules *parity.Rules, state *parity.StayState) {
	trustBefore := map[parity.Channel]parity.Trust{}
	for seller, f := range state.Open {
		trustBefore[seller] = f.Latest.Trust
	}

	rules.Recompare(state, parity.RoomsChanged)

	for seller := range trustBefore {
		if state.Open[seller] == nil {
			e.Withdrawn++
		}
	}
	for seller, f := range state.Open {
		if f.Latest.Trust == parity.Confirmed && trustBefore[seller] != parity.Confirmed {
			e.Confirmed++
		}
	}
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
