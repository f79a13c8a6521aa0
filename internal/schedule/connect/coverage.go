package connect

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// Plans gives the plan of each hotel in a scope that is read automatically.
func Plans(ctx context.Context, q store.Querier, scope store.Scope) (map[ident.ID]CheckPlan, error) {
	type row struct {
		hotel ident.ID
		plan  CheckPlan
	}
	columns := func(r *row) []any { return []any{&r.hotel, store.JSON(&r.plan)} }

	rows, err := store.All(ctx, q, scope, columns, `
		SELECT hotel_id, plan FROM schedules
		WHERE hotel_id IN ($hotels) AND EXISTS (SELECT 1 FROM source_links WHERE hotel_id = schedules.hotel_id)`)
	if err != nil {
		return nil, fmt.Errorf("loading the hotels' plans: %w", err)
	}

	plans := make(map[ident.ID]CheckPlan, len(rows))
	for _, r := range rows {
		plans[r.hotel] = r.plan.withDefaults()
	}
	return plans, nil
}

// Coverage says how many of the plan's stays that arrive from first to last are among those compared.
// Arrivals beyond the plan's range are not its own. Past ones count, since each was in range once.
func (p CheckPlan) Coverage(today, first, last chrono.Date, compared []parity.Stay) plan.Coverage {
	last = min(last, today+chrono.Date(p.NightsAhead)-1)
	return plan.CoverageOf(first, last, p.PartySizes, p.StayLengths, compared)
}
