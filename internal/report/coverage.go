package report

import (
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// coverageDays is how far ahead Coverage looks.
const coverageDays = 60

// Coverage is what a hotel's sources bring.
type Coverage struct {
	Sellers []parity.Channel
	Reach   parity.Trust // the highest that such prices can give a finding; zero with no prices
}

// Coverage looks at the current prices of the next two months. What users typed in is no source, and is left out.
func (s *Service) Coverage(ctx context.Context, actor account.Actor, h hotel.Hotel) (Coverage, error) {
	today := h.Today(s.Now())
	sellers := map[parity.Channel]bool{}

	var coverage Coverage
	err := s.eachStay(ctx, actor, h.ID, today, today+coverageDays, func(stay nightBuilder) error {
		coverage.Reach = max(coverage.Reach, stay.state.ReachableTrust())
		for _, snapshot := range stay.state.Snapshots {
			if snapshot.Channel != parity.Direct && !snapshot.Origin.Is(parity.TypedIn) {
				sellers[snapshot.Channel] = true
			}
		}
		return nil
	})
	if err != nil {
		return Coverage{}, err
	}

	coverage.Sellers = slices.Sorted(maps.Keys(sellers))
	return coverage, nil
}
