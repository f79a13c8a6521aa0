package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// OpenBetween loads the open findings that arrive from the first day to the last, in no order.
func OpenBetween(ctx context.Context, q store.Querier, scope store.Scope, first, last chrono.Date) ([]Finding, error) {
	findings, err := findingTable.All(ctx, q, scope,
		`WHERE hotel_id IN ($hotels) AND status = 'open' AND stay_date BETWEEN $1 AND $2`, first, last)
	if err != nil {
		return nil, fmt.Errorf("loading the open findings of some days: %w", err)
	}
	return findings, nil
}
