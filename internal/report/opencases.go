package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// openCase is an open case in brief, with its hotel and what it costs.
type openCase struct {
	*finding.Brief
	hotel    ident.ID
	estimate nightsEstimate
}

func (c openCase) undercutNights() undercutNights {
	return undercutNights{
		hotel:    c.hotel,
		seller:   c.Seller,
		count:    c.Nights,
		currency: c.Currency,
		price:    c.SellerPrice,
		priceEUR: c.SellerPriceEUR,
	}
}

// casesBySeller has each seller's open cases, largest first.
type casesBySeller map[parity.Channel][]openCase

// openCases reads all the open cases of a set.
func (s *Service) openCases(ctx context.Context, set hotelSet) (casesBySeller, error) {
	estimates, err := s.newEstimator(ctx, set)
	if err != nil {
		return nil, err
	}
	hotels, err := finding.LoadBriefs(ctx, s.DB, set.scope)
	if err != nil {
		return nil, err
	}

	cases := casesBySeller{}
	for _, h := range hotels {
		for i := range h.Briefs {
			c := openCase{Brief: &h.Briefs[i], hotel: h.Hotel}
			c.estimate = estimates.of(c.undercutNights())
			cases[c.Seller] = append(cases[c.Seller], c)
		}
	}

	for _, own := range cases {
		slices.SortFunc(own, func(a, b openCase) int { return cmp.Or(b.Findings-a.Findings, cmp.Compare(a.ID, b.ID)) })
	}
	return cases, nil
}

// CaseTotal is what some open cases of one seller add up to.
type CaseTotal struct {
	Seller    parity.Channel
	Cases     []ident.ID // largest first
	Hotels    int
	Findings  int
	Confirmed int
	Estimate  EstimateSum
}

func totalOf(cases []openCase) CaseTotal {
	total := CaseTotal{Seller: cases[0].Seller}
	hotels := map[ident.ID]bool{}
	for _, c := range cases {
		hotels[c.hotel] = true
		total.Cases = append(total.Cases, c.ID)
		total.Findings += c.Findings
		total.Confirmed += c.Confirmed
		total.Estimate.add(c.estimate)
	}
	total.Hotels = len(hotels)
	return total
}

// worstFirst sorts by estimate, then by confirmed findings, and then by all findings.
func worstFirst(a, b CaseTotal) int {
	return cmp.Or(
		cmp.Compare(b.Estimate.rank, a.Estimate.rank),
		b.Confirmed-a.Confirmed,
		b.Findings-a.Findings,
		cmp.Compare(a.Cases[0], b.Cases[0]),
	)
}

func worstSellers(cases casesBySeller) []CaseTotal {
	var sellers []CaseTotal
	for _, own := range cases {
		sellers = append(sellers, totalOf(own))
	}
	slices.SortFunc(sellers, worstFirst)
	return sellers
}
