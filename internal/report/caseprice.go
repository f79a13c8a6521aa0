package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// casePrice is what a report needs of a case.
type casePrice struct {
	undercutNights
	id    ident.ID
	cause cause.Cause
}

// casePrices loads the cases that some periods name.
func (s *Service) casePrices(
	ctx context.Context, scope store.Scope, periods ...periodCounts,
) (map[ident.ID]casePrice, error) {
	var ids []ident.ID
	for _, counts := range periods {
		for lost := range counts.losses {
			ids = append(ids, lost.id)
		}
		for undercut := range counts.nights {
			ids = append(ids, undercut.id)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)

	columns := func(c *casePrice) []any { return []any{&c.id, &c.hotel, &c.cause, &c.currency, &c.price, &c.priceEUR} }
	cases := make(map[ident.ID]casePrice, len(ids))
	keep := func(c *casePrice) error {
		cases[c.id] = *c
		return nil
	}

	// The "+ 0" makes the planner find the cases by their ids, and not walk all that the hotels ever had.
	err := store.Each(ctx, s.DB, scope, columns, keep, `
		SELECT id, hotel_id, cause, currency, price_minor, price_eur_minor FROM cases
		WHERE id = ANY($1) AND hotel_id + 0 IN ($hotels)`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading the causes and prices of cases: %w", err)
	}
	return cases, nil
}
