package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// ByIDs loads findings, in no order. An id that is unknown or out of scope is left out.
func ByIDs(ctx context.Context, q store.Querier, scope store.Scope, ids []ident.ID) ([]Finding, error) {
	findings, err := findingTable.All(ctx, q, scope, `WHERE id = ANY($1) AND `+inScope, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading findings by id: %w", err)
	}
	return findings, nil
}

// AllOpen loads the open findings, in no order.
func AllOpen(ctx context.Context, q store.Querier, scope store.Scope) ([]Finding, error) {
	findings, err := findingTable.All(ctx, q, scope, `WHERE hotel_id IN ($hotels) AND status = 'open'`)
	if err != nil {
		return nil, fmt.Errorf("loading the open findings: %w", err)
	}
	return findings, nil
}

// OpenBetween loads the open findings that arrive from the first day to the last, in no order.
func OpenBetween(ctx context.Context, q store.Querier, scope store.Scope, first, last chrono.Date) ([]Finding, error) {
	findings, err := findingTable.All(ctx, q, scope,
		`WHERE hotel_id IN ($hotels) AND status = 'open' AND stay_date BETWEEN $1 AND $2`, first, last)
	if err != nil {
		return nil, fmt.Errorf("loading the open findings of some days: %w", err)
	}
	return findings, nil
}

// OpenInCase loads a case's open findings, in no order.
func OpenInCase(ctx context.Context, q store.Querier, scope store.Scope, caseID ident.ID) ([]Finding, error) {
	findings, err := findingTable.All(ctx, q, scope, `WHERE case_id = $1 AND status = 'open' AND `+inScope, caseID)
	if err != nil {
		return nil, fmt.Errorf("loading a case's open findings: %w", err)
	}
	return findings, nil
}

// OfCase loads all of a case's findings, open and closed, oldest first.
func OfCase(ctx context.Context, q store.Querier, scope store.Scope, caseID ident.ID) ([]Finding, error) {
	findings, err := findingTable.All(ctx, q, scope, `WHERE case_id = $1 AND `+inScope+` ORDER BY id`, caseID)
	if err != nil {
		return nil, fmt.Errorf("loading a case's findings: %w", err)
	}
	return findings, nil
}

// ClosedAfter loads the findings that closed later than an instant, in no order.
func ClosedAfter(ctx context.Context, q store.Querier, scope store.Scope, after chrono.Instant) ([]Finding, error) {
	// The index of closed findings is only used by a query that spells its condition.
	findings, err := findingTable.All(ctx, q, scope,
		`WHERE hotel_id IN ($hotels) AND closed_at > 0 AND closed_at > $1`, after)
	if err != nil {
		return nil, fmt.Errorf("loading the closed findings: %w", err)
	}
	return findings, nil
}

// StillOpen lists those of some findings that are open. It decodes no evidence.
func StillOpen(ctx context.Context, q store.Querier, scope store.Scope, ids []ident.ID) ([]ident.ID, error) {
	open, err := store.Values[ident.ID](ctx, q, scope,
		`SELECT id FROM findings WHERE id = ANY($1) AND status = 'open' AND `+inScope, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("asking which findings are open: %w", err)
	}
	return open, nil
}

// StaysOf lists, in order, the stays that some findings of one hotel are on.
func StaysOf(ctx context.Context, q store.Querier, scope store.Scope, ids []ident.ID) ([]parity.Stay, error) {
	return staysWhere(ctx, q, scope, `id = ANY($1) AND `+inScope, store.AnyOf(ids))
}

// OpenStaysBefore lists, in order, one hotel's stays that have an open finding and arrive before a day.
func OpenStaysBefore(ctx context.Context, q store.Querier, scope store.Scope, day chrono.Date) ([]parity.Stay, error) {
	return staysWhere(ctx, q, scope, `hotel_id IN ($hotels) AND status = 'open' AND stay_date < $1`, day)
}

func staysWhere(
	ctx context.Context, q store.Querier, scope store.Scope, condition string, args ...any,
) ([]parity.Stay, error) {
	stays, err := store.All(ctx, q, scope, (*parity.Stay).Columns, `
		SELECT DISTINCT stay_date, nights, occupancy FROM findings
		WHERE `+condition+`
		ORDER BY stay_date, nights, occupancy`, args...)
	if err != nil {
		return nil, fmt.Errorf("listing the stays of findings: %w", err)
	}
	return stays, nil
}

// FirstOpenNights gives the earliest arrival with an open finding, for each hotel that has one.
func FirstOpenNights(ctx context.Context, q store.Querier, scope store.Scope) (map[ident.ID]chrono.Date, error) {
	type row struct {
		hotel ident.ID
		night chrono.Date
	}
	columns := func(r *row) []any { return []any{&r.hotel, &r.night} }

	nights := map[ident.ID]chrono.Date{}
	keep := func(r *row) error {
		nights[r.hotel] = r.night
		return nil
	}

	err := store.Each(ctx, q, scope, columns, keep, `
		SELECT hotel_id, min(stay_date) FROM findings
		WHERE hotel_id IN ($hotels) AND status = 'open'
		GROUP BY hotel_id`)
	if err != nil {
		return nil, fmt.Errorf("finding each hotel's first open night: %w", err)
	}
	return nights, nil
}
