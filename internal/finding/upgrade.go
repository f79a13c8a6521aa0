package finding

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Upgrade sums up the cases that an earlier release stored without a summary. The server calls it as it starts.
func (s *Service) Upgrade(ctx context.Context) error {
	hotelIDs, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped,
		`SELECT DISTINCT hotel_id FROM cases WHERE summary IS NULL`)
	if err != nil {
		return fmt.Errorf("looking for cases without a summary: %w", err)
	}
	if len(hotelIDs) == 0 {
		return nil
	}

	setups, err := hotel.Setups(ctx, s.DB, store.Unscoped, hotelIDs)
	if err != nil {
		return err
	}
	for _, setup := range setups {
		err := s.DB.Write(ctx, func(tx *store.Tx) error { return s.upgradeHotel(ctx, tx, setup.Hotel) })
		if err != nil {
			return fmt.Errorf("summing up the cases of hotel %s: %w", setup.ID, err)
		}
	}
	return nil
}

func (s *Service) upgradeHotel(ctx context.Context, tx *store.Tx, h hotel.Hotel) error {
	// Another node may have started first, and be running checks.
	if _, err := hotel.LockSetup(ctx, tx, account.System(h.Account), account.Admin, h.ID); err != nil {
		return err
	}

	stored, err := caseTable.All(ctx, tx, h.Scope(), `WHERE hotel_id IN ($hotels) AND summary IS NULL`)
	if err != nil || len(stored) == 0 {
		return err
	}
	cases := make([]*ledgerCase, len(stored))
	for i := range stored {
		cases[i] = &ledgerCase{Case: stored[i]}
	}

	const casesAtATime = 100 // bounds the evidence in memory
	for some := range slices.Chunk(cases, casesAtATime) {
		if err := recount(ctx, tx, h.Scope(), some, h.Today(s.Now())); err != nil {
			return err
		}

		var batch store.Batch
		for _, c := range some {
			c.OpeningGap.Amount = c.Summary.Delta // it was kept in euros
			batch.Add(c.saveArgs()...)
		}
		if err := tx.ExecBatch(ctx, saveCase, batch); err != nil {
			return err
		}
	}

	// A migration empties the summaries of all a hotel's open cases or of none, so all are among these.
	draft := s.DB.NewDraft(tx)
	if err := saveBriefs(draft, h.ID, cases); err != nil {
		return err
	}
	return draft.Apply(ctx, tx)
}
