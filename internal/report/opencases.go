package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// openCase is what totals across hotels need of an open case.
type openCase struct {
	undercutNights
	id        ident.ID
	findings  int
	confirmed int
	gap       money.Percent
	cause     cause.Cause
	estimate  nightsEstimate
}

// casesBySeller has each seller's open cases, largest first.
type casesBySeller map[parity.Channel][]*openCase

// openCases reads all the open cases of a set.
func (s *Service) openCases(ctx context.Context, set hotelSet) (casesBySeller, error) {
	estimates, err := s.newEstimator(ctx, set)
	if err != nil {
		return nil, err
	}

	columns := func(c *openCase) []any {
		return []any{
			&c.id, &c.hotel, &c.seller, &c.findings, &c.confirmed, &c.gap, &c.cause,
			&c.count, &c.currency, &c.price, &c.priceEUR,
		}
	}
	cases := casesBySeller{}
	keep := func(c *openCase) error {
		c.estimate = estimates.of(c.undercutNights)
		cases[c.seller] = append(cases[c.seller], c)
		return nil
	}

	// The index of open cases holds all these columns.
	err = store.Each(ctx, s.DB, set.scope, columns, keep, `
		SELECT id, hotel_id, seller, open_findings, confirmed, gap_pct, cause,
			night_count, currency, price_minor, price_eur_minor
		FROM cases
		WHERE hotel_id IN ($hotels) AND open_findings > 0`)
	if err != nil {
		return nil, fmt.Errorf("loading the open cases: %w", err)
	}

	for _, own := range cases {
		slices.SortFunc(own, func(a, b *openCase) int { return cmp.Or(b.findings-a.findings, cmp.Compare(a.id, b.id)) })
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

func totalOf(cases []*openCase) CaseTotal {
	total := CaseTotal{Seller: cases[0].seller}
	hotels := map[ident.ID]bool{}
	for _, c := range cases {
		hotels[c.hotel] = true
		total.Cases = append(total.Cases, c.id)
		total.Findings += c.findings
		total.Confirmed += c.confirmed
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
