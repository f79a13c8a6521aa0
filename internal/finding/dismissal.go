package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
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
			dismissed_until = $2, dismissed_by = $3, dismiss_reason = $4, change_number = 0,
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
	ended, err := tx.Exec(ctx, scope, `
		UPDATE cases SET dismissed_until = 0, dismissed_by = '', dismiss_reason = '', change_number = 0
		WHERE id = $1 AND dismissed_until > 0 AND `+inScope, id)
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
	cases, err := caseTable.All(ctx, q, scope, `WHERE hotel_id IN ($hotels) AND `+isLive+` AND dismissed_until > 0`)
	if err != nil {
		return nil, fmt.Errorf("loading the dismissed cases: %w", err)
	}
	return cases, nil
}

// FixDismissed counts as fixed the findings of a case whose undercut ended while they were dismissed. It takes
// the time of the reading that showed this, by stay.
func FixDismissed(ctx context.Context, tx *store.Tx, caseID ident.ID, endedAt map[parity.Stay]chrono.Instant) error {
	var batch store.Batch
	for stay, at := range endedAt {
		batch.Add(caseID, stay.Date, stay.Occupancy, at, stay.Nights)
	}

	err := tx.ExecBatch(ctx, `
		UPDATE findings SET status = 'fixed', ended_at = $4, closed_by = '', reason = '', change_number = 0
		WHERE id = (
			SELECT max(id) FROM findings
			WHERE hotel_id = (SELECT hotel_id FROM cases WHERE id = $1) AND stay_date = $2 AND occupancy = $3
				AND nights = $5 AND case_id + 0 = $1 AND status = 'dismissed')`, batch)
	if err != nil {
		return fmt.Errorf("marking dismissed findings fixed: %w", err)
	}
	return nil
}

// Predecessor is a dismissed finding. When its case is resumed, a new finding on the same stay takes its place,
// and what users saw and attached still counts for that one.
type Predecessor struct {
	ID          ident.ID
	Stay        parity.Stay
	FirstSeenAt chrono.Instant
}

// Predecessors lists a case's dismissed findings, by stay and oldest first.
func Predecessors(
	ctx context.Context, q store.Querier, scope store.Scope, caseID ident.ID,
) (map[parity.Stay][]Predecessor, error) {
	columns := func(p *Predecessor) []any {
		return []any{&p.ID, &p.Stay.Date, &p.Stay.Nights, &p.Stay.Occupancy, &p.FirstSeenAt}
	}

	dismissed, err := store.All(ctx, q, scope, columns, `
		SELECT id, stay_date, nights, occupancy, first_seen_at FROM findings
		WHERE case_id = $1 AND status = 'dismissed' AND `+inScope+`
		ORDER BY id`, caseID)
	if err != nil {
		return nil, fmt.Errorf("loading a case's dismissed findings: %w", err)
	}

	byStay := map[parity.Stay][]Predecessor{}
	for _, p := range dismissed {
		byStay[p.Stay] = append(byStay[p.Stay], p)
	}
	return byStay, nil
}

// PredecessorsOf loads, oldest first, the dismissed findings whose place a finding has taken.
func (s *Service) PredecessorsOf(ctx context.Context, actor account.Actor, f Finding) ([]Finding, error) {
	earlier, err := findingTable.All(ctx, s.DB, actor.Scope(), `
		WHERE hotel_id = $1 AND stay_date = $2 AND nights = $3 AND occupancy = $4 AND seller = $5
			AND case_id + 0 = $6 AND status = 'dismissed' AND id < $7 AND `+inScope+`
		ORDER BY id`, f.Hotel, f.Stay.Date, f.Stay.Nights, f.Stay.Occupancy, f.Seller, f.Case, f.ID)
	if err != nil {
		return nil, fmt.Errorf("loading a finding's predecessors: %w", err)
	}
	return earlier, nil
}
