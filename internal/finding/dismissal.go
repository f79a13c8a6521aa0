package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Dismissal is a user's word that a case needs no work for a while.
type Dismissal struct {
	Until  chrono.Date // through this day, every finding that joins the case is dismissed at once
	At     chrono.Instant
	By     string
	Reason string
}

// DismissCase records a case's dismissal, or moves its last day. The caller dismisses the open findings.
func DismissCase(ctx context.Context, tx *store.Tx, scope store.Scope, id ident.ID, dismissal Dismissal) error {
	_, err := tx.Exec(ctx, scope, `
		UPDATE cases SET
			dismissed_until = $2, dismissed_by = $3, dismiss_reason = $4,
			dismissed_at = CASE WHEN dismissed_until = 0 THEN $5 ELSE dismissed_at END
		WHERE id = $1 AND `+inScope,
		id, dismissal.Until, dismissal.By, dismissal.Reason, dismissal.At)
	if err != nil {
		return fmt.Errorf("dismissing a case: %w", err)
	}
	return nil
}

// EndDismissal ends a case's dismissal, and lists the stays from today on that were dismissed with it. Those that
// a user had dismissed before, one by one, are not among them. A case that is not dismissed has none.
func EndDismissal(
	ctx context.Context, tx *store.Tx, scope store.Scope, id ident.ID, today chrono.Date,
) ([]parity.Stay, error) {
	ended, err := tx.Exec(ctx, scope,
		`UPDATE cases SET dismissed_until = 0 WHERE id = $1 AND dismissed_until > 0 AND `+inScope, id)
	if err != nil {
		return nil, fmt.Errorf("ending a case's dismissal: %w", err)
	}
	if ended == 0 {
		return nil, nil
	}

	return staysWhere(ctx, tx, scope, dismissedWithCase, id, today)
}

// dismissedWithCase selects the findings from day $2 on that the last dismissal of case $1 closed.
const dismissedWithCase = `case_id = $1 AND status = 'dismissed' AND stay_date >= $2
	AND closed_at >= (SELECT dismissed_at FROM cases WHERE id = $1) AND ` + inScope

// DismissedCases loads the cases whose dismissal has not been ended, even if its last day has passed.
func DismissedCases(ctx context.Context, q store.Querier, scope store.Scope) ([]Case, error) {
	cases, err := Cases.All(ctx, q, scope, `WHERE hotel_id IN ($hotels) AND `+IsLive+` AND dismissed_until > 0`)
	if err != nil {
		return nil, fmt.Errorf("loading the dismissed cases: %w", err)
	}
	return cases, nil
}
