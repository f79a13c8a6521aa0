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

// openCase is the columns of an open case that totals across hotels need.
type openCase struct {
	undercutNights
	id        ident.ID
	findings  int
	confirmed int
	gap       money.Percent
	cause     cause.Cause
}

// openCases reads all the open cases of a set, largest first.
func (s *Service) openCases(ctx context.Context, set hotelSet) ([]openCase, error) {
	columns := func(c *openCase) []any {
		return []any{
			&c.id, &c.hotel, &c.seller, &c.findings, &c.confirmed, &c.gap, &c.cause,
			&c.count, &c.currency, &c.price, &c.priceEUR,
		}
	}

	// The index of open cases holds all these columns.
	cases, err := store.All(ctx, s.DB, set.scope, columns, `
		SELECT id, hotel_id, seller, open_findings, confirmed, gap_pct, cause,
			night_count, currency, price_minor, price_eur_minor
		FROM cases
		WHERE hotel_id IN ($hotels) AND open_findings > 0`)
	if err != nil {
		return nil, fmt.Errorf("loading the open cases: %w", err)
	}

	slices.SortFunc(cases, func(a, b openCase) int { return cmp.Or(b.findings-a.findings, cmp.Compare(a.id, b.id)) })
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

func totalOf(cases []openCase, estimates estimator) CaseTotal {
	total := CaseTotal{Seller: cases[0].seller}
	hotels := map[ident.ID]bool{}
	for _, c := range cases {
		hotels[c.hotel] = true
		total.Cases = append(total.Cases, c.id)
		total.Findings += c.findings
		total.Confirmed += c.confirmed
		estimates.add(c.undercutNights, &total.Estimate)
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

func bySeller(cases []openCase) map[parity.Channel][]openCase {
	grouped := map[parity.Channel][]openCase{}
	for _, c := range cases {
		grouped[c.seller] = append(grouped[c.seller], c)
	}
	return grouped
}

func worstSellers(cases []openCase, estimates estimator) []CaseTotal {
	var sellers []CaseTotal
	for _, own := range bySeller(cases) {
		sellers = append(sellers, totalOf(own, estimates))
	}
	slices.SortFunc(sellers, worstFirst)
	return sellers
}
