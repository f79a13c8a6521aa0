package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// SellerEstimate is what one seller's undercuts cost in a period.
type SellerEstimate struct {
	Seller   parity.Channel
	Nights   int // summed over the hotels that gave figures
	Estimate EstimateSum
}

// periodSums is the counts of one period, joined with the causes and prices of their cases.
type periodSums struct {
	scores         map[ident.ID]parity.Score // by hotel
	lossesBySeller map[parity.Channel]int
	lossesByCause  map[cause.Cause]int
	fixes          fixMinutes

	estimate         EstimateSum
	estimateByHotel  map[ident.ID]EstimateSum
	estimateBySeller map[parity.Channel]*SellerEstimate
}

func newPeriodSums() *periodSums {
	return &periodSums{
		scores:           map[ident.ID]parity.Score{},
		lossesBySeller:   map[parity.Channel]int{},
		lossesByCause:    map[cause.Cause]int{},
		fixes:            fixMinutes{},
		estimateByHotel:  map[ident.ID]EstimateSum{},
		estimateBySeller: map[parity.Channel]*SellerEstimate{},
	}
}

// sumWithPeriodBefore leaves the one before empty unless the period has both its dates.
func (s *Service) sumWithPeriodBefore(
	ctx context.Context, set hotelSet, period Period, daysBack int,
) (now, before *periodSums, err error) {
	var estimates estimator
	reads := []read{func(ctx context.Context) (err error) {
		estimates, err = s.newEstimator(ctx, set)
		return err
	}}

	parts := set.parts()
	counted := make([]countedPart, len(parts))
	for i, part := range parts {
		reads = append(reads, func(ctx context.Context) (err error) {
			counted[i], err = s.countPart(ctx, part, period, daysBack)
			return err
		})
	}
	if err := together(ctx, reads...); err != nil {
		return nil, nil, err
	}

	now, before = newPeriodSums(), newPeriodSums()
	for _, part := range counted {
		now.add(part.now, part.cases, estimates)
		before.add(part.before, part.cases, estimates)
	}
	return now, before, nil
}

// countedPart is what was read of some of a report's hotels.
type countedPart struct {
	now, before periodCounts
	cases       map[ident.ID]casePrice
}

func (s *Service) countPart(ctx context.Context, hotels hotelSet, period Period, daysBack int) (countedPart, error) {
	part := countedPart{now: newPeriodCounts(period)}
	if period == (Period{}) {
		part.now.fixedSince = s.Now().Date(time.UTC) - chrono.Date(daysBack)
	}

	periods := []periodCounts{part.now}
	if period.IsBounded() {
		part.before = newPeriodCounts(period.Before())
		periods = []periodCounts{part.before, part.now}
	}

	err := s.count(ctx, hotels, periods...)
	if err != nil {
		return countedPart{}, err
	}
	part.cases, err = s.casePrices(ctx, hotels.scope, periods...)
	return part, err
}

// add takes the counts of hotels that it does not have yet.
func (p *periodSums) add(counts periodCounts, cases map[ident.ID]casePrice, estimates estimator) {
	maps.Copy(p.scores, counts.scores)
	p.fixes.addAll(counts.fixes)

	// A lost stay has the likely cause of its finding's case.
	for lost, stays := range counts.losses {
		p.lossesBySeller[lost.seller] += stays
		p.lossesByCause[cmp.Or(cases[lost.id].cause, cause.Unknown)] += stays
	}

	// An undercut night is priced at the median of its case.
	for undercut, count := range counts.nights {
		nights := cases[undercut.id].undercutNights
		nights.seller, nights.count = undercut.seller, count
		if _, given := estimates.costs.Of(nights.hotel, nights.seller); given {
			p.addEstimate(nights, estimates.of(nights))
		}
	}
}

func (p *periodSums) addEstimate(nights undercutNights, estimate nightsEstimate) {
	p.estimate.add(estimate)

	ofHotel := p.estimateByHotel[nights.hotel]
	ofHotel.add(estimate)
	p.estimateByHotel[nights.hotel] = ofHotel

	ofSeller := p.estimateBySeller[nights.seller]
	if ofSeller == nil {
		ofSeller = &SellerEstimate{Seller: nights.seller}
		p.estimateBySeller[nights.seller] = ofSeller
	}
	ofSeller.Estimate.add(estimate)
	ofSeller.Nights += nights.count
}

func (p *periodSums) sellersByEstimate() []SellerEstimate {
	var sellers []SellerEstimate
	for _, estimate := range p.estimateBySeller {
		sellers = append(sellers, *estimate)
	}
	slices.SortFunc(sellers, func(a, b SellerEstimate) int {
		return cmp.Or(cmp.Compare(b.Estimate.rank, a.Estimate.rank), cmp.Compare(a.Seller, b.Seller))
	})
	return sellers
}
