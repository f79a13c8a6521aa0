package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// WithdrawFixed withdraws the fixed or disproved findings that an origin's readings closed, or whose undercut only
// they showed, when those readings are taken back. It looks at one hotel's findings with some arrival dates,
// and counts those that it withdrew.
func WithdrawFixed(
	ctx context.Context, tx *store.Tx, scope store.Scope, arrivals []chrono.Date, origin parity.Origin,
) (int, error) {
	fixed, err := findingTable.All(ctx, tx, scope,
		`WHERE hotel_id IN ($hotels) AND stay_date = ANY($1) AND status IN ('fixed', 'not_reproduced')`,
		store.AnyOf(arrivals))
	if err != nil {
		return 0, fmt.Errorf("loading the fixed findings: %w", err)
	}

	var batch store.Batch
	var caseIDs []ident.ID
	for _, f := range fixed {
		if f.RestsOn(origin) {
			f.Withdrawal = origin.Withdrawal()
			batch.Add(f.ID, f.Withdrawal.Sentence(), f.packEvidence())
			caseIDs = append(caseIDs, f.Case)
		}
	}
	if len(batch) == 0 {
		return 0, nil
	}

	err = tx.ExecBatch(ctx, `
		UPDATE findings SET status = 'withdrawn', closed_by = '', reason = $2, evidence = $3, change_number = 0
		WHERE id = $1`, batch)
	if err != nil {
		return 0, fmt.Errorf("withdrawing fixed findings: %w", err)
	}
	return len(batch), recountClosed(ctx, tx, scope, caseIDs)
}

// recountClosed sums up those of some cases that are closed, since only their summaries count fixed findings.
func recountClosed(ctx context.Context, tx *store.Tx, scope store.Scope, ids []ident.ID) error {
	stored, err := CasesByIDs(ctx, tx, scope, ids)
	if err != nil {
		return err
	}

	var closed []*ledgerCase
	for _, c := range stored {
		if c.Status() == CaseClosed {
			closed = append(closed, &ledgerCase{Case: c})
		}
	}

	const anyDay = 0 // only a dismissed case's findings depend on the date
	if err := recount(ctx, tx, scope, closed, anyDay); err != nil {
		return err
	}

	var batch store.Batch
	for _, c := range closed {
		batch.Add(c.saveArgs()...)
	}
	if err := tx.ExecBatch(ctx, saveCase, batch); err != nil {
		return fmt.Errorf("storing the summaries of closed cases: %w", err)
	}
	return nil
}
