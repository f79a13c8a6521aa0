package report

import (
	"cmp"
	"context"
	"fmt"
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

// estimatesIn counts each arrival date once for a seller, however often it undercut. Findings that were withdrawn
// or that the seller's page disproved do not count.
func (s *Service) estimatesIn(ctx context.Context, set hotelSet, spans []span) (periodEstimates, error) {
	estimates, err := s.newEstimator(ctx, set)
	if err != nil || len(estimates.costs) == 0 {
		return periodEstimates{}, err
	}

	columns := func(n *undercutNights) []any {
		return []any{&n.hotel, &n.seller, &n.count, &n.currency, &n.price, &n.priceEUR}
	}
	rows, err := allIn(ctx, s.DB, spans, columns, `
		SELECT hotel_id, seller, night_total, currency, price_minor, price_eur_minor
		FROM (
			SELECT newest_case, count(*) AS night_total
			FROM (
				SELECT max(case_id) AS newest_case FROM findings
				WHERE `+inSpan+` AND status NOT IN ('withdrawn', 'not_reproduced')
				GROUP BY hotel_id, stay_date, seller
			) AS nights
			GROUP BY newest_case
		) AS totals
		JOIN cases ON cases.id = newest_case`)
	if err != nil {
		return periodEstimates{}, fmt.Errorf("counting a period's undercut nights: %w", err)
	}

	sums := periodEstimates{byHotel: map[ident.ID]*EstimateSum{}, bySeller: map[parity.Channel]*SellerEstimate{}}
	for _, nights := range rows {
		if _, given := estimates.costs[nights.hotel][nights.seller]; !given {
			continue
		}
		if sums.byHotel[nights.hotel] == nil {
			sums.byHotel[nights.hotel] = new(EstimateSum)
		}
		if sums.bySeller[nights.seller] == nil {
			sums.bySeller[nights.seller] = &SellerEstimate{Seller: nights.seller}
		}

		ofSeller := sums.bySeller[nights.seller]
		ofSeller.Nights += nights.count
		estimates.add(nights, &sums.total, sums.byHotel[nights.hotel], &ofSeller.Estimate)
	}
	return sums, nil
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
