package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// WithdrawClosed withdraws those of a hotel's closed findings, with some arrival dates, that fall when an origin's
// readings are taken back. It counts those that it withdrew.
func WithdrawClosed(
	ctx context.Context, tx *store.Tx, scope store.Scope, today chrono.Date,
	arrivals []chrono.Date, origin parity.Origin, falls func(*parity.Finding) bool,
) (int, error) {
	closed, err := findingTable.All(ctx, tx, scope,
		`WHERE hotel_id IN ($hotels) AND stay_date = ANY($1) AND status NOT IN ('open', 'withdrawn')`,
		store.AnyOf(arrivals))
	if err != nil {
		return 0, fmt.Errorf("loading the closed findings: %w", err)
	}

	var batch store.Batch
	var caseIDs []ident.ID
	for _, f := range closed {
		if falls(f.Finding) {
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
		return 0, fmt.Errorf("withdrawing closed findings: %w", err)
	}
	return len(batch), recountEnded(ctx, tx, scope, caseIDs, today)
}

// recountEnded sums up those of some cases that are not open, since only their summaries count closed findings.
func recountEnded(ctx context.Context, tx *store.Tx, scope store.Scope, ids []ident.ID, today chrono.Date) error {
	stored, err := CasesByIDs(ctx, tx, scope, ids)
	if err != nil {
		return err
	}

	var ended []*ledgerCase
	for _, c := range stored {
		if c.Status() != CaseOpen {
			ended = append(ended, &ledgerCase{Case: c})
		}
	}

	if err := recount(ctx, tx, scope, ended, today); err != nil {
		return err
	}

	var batch store.Batch
	for _, c := range ended {
		batch.Add(c.saveArgs()...)
	}
	if err := tx.ExecBatch(ctx, saveCase, batch); err != nil {
		return fmt.Errorf("storing the summaries of closed and dismissed cases: %w", err)
	}
	return nil
}
