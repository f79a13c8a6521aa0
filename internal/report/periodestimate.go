package report

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
)

// SellerEstimate is what one seller's undercuts cost in a period.
type SellerEstimate struct {
	Seller   parity.Channel
	Nights   int // summed over the hotels that gave figures
	Estimate EstimateSum
}

// periodEstimates is what the undercut nights of one period cost.
type periodEstimates struct {
	total    EstimateSum
	byHotel  map[ident.ID]*EstimateSum
	bySeller map[parity.Channel]*SellerEstimate
}

// estimate prices each undercut night at the median of its case.
func (c periodCounts) estimate(cases map[ident.ID]casePrice, estimates estimator) periodEstimates {
	sums := periodEstimates{byHotel: map[ident.ID]*EstimateSum{}, bySeller: map[parity.Channel]*SellerEstimate{}}

	for undercut, count := range c.nights {
		nights := cases[undercut.id].undercutNights
		nights.seller, nights.count = undercut.seller, count
		if _, given := estimates.costs.Of(nights.hotel, nights.seller); !given {
			continue
		}

		if sums.byHotel[nights.hotel] == nil {
			sums.byHotel[nights.hotel] = new(EstimateSum)
		}
		if sums.bySeller[nights.seller] == nil {
			sums.bySeller[nights.seller] = &SellerEstimate{Seller: nights.seller}
		}

		estimate := estimates.of(nights)
		sums.total.add(estimate)
		sums.byHotel[nights.hotel].add(estimate)
		sums.bySeller[nights.seller].Estimate.add(estimate)
		sums.bySeller[nights.seller].Nights += nights.count
	}
	return sums
}

func (e periodEstimates) sellers() []SellerEstimate {
	var sellers []SellerEstimate
	for _, estimate := range e.bySeller {
		sellers = append(sellers, *estimate)
	}
	slices.SortFunc(sellers, func(a, b SellerEstimate) int {
		return cmp.Or(cmp.Compare(b.Estimate.rank, a.Estimate.rank), cmp.Compare(a.Seller, b.Seller))
	})
	return sellers
}
