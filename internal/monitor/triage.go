package monitor

import (
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Close closes those of a hotel's findings that are still open, as parity.Dismissed or parity.Fixed.
func (s *Service) Close(ctx context.Context, actor account.Actor, hotelID ident.ID, ids []ident.ID, as parity.Status, reason string) (Result, error) {
	switch {
	case as != parity.Dismissed && as != parity.Fixed:
		return Result{}, fault.Field("status", "must be dismissed or fixed")
	case len(ids) > store.MaxLimit:
		return Result{}, fault.Field("ids", "may have at most %d items", store.MaxLimit)
	}
	if err := fault.CheckNote("reason", reason); err != nil {
		return Result{}, err
	}
	return s.change(ctx, actor, account.Member, hotelID, func(c *change) error {
		return c.eachFinding(ctx, ids, func(state *parity.StayState, seller parity.Channel) {
			if as == parity.Dismissed {
				c.noteClosed(c.rules.Dismiss(state, seller), actor.Name, reason)
			} else {
				c.noteClosed(c.rules.MarkFixed(state, seller, s.Now()), actor.Name, reason)
			}
		})
	})
}

// CloseOne is Close for a single finding. Asking twice is harmless; one that closed otherwise is refused.
func (s *Service) CloseOne(ctx context.Context, actor account.Actor, id ident.ID, as parity.Status, reason string) (finding.Finding, error) {
	f, err := s.Findings.Get(ctx, actor, id)
	if err != nil {
		return f, err
	}
	if _, err := s.Close(ctx, actor, f.Hotel, []ident.ID{id}, as, reason); err != nil {
		return f, err
	}
	if f, err = s.Findings.Get(ctx, actor, id); err == nil && f.Status != as {
		err = fault.New(fault.Invalid, "this finding is already closed as %s", f.Status)
	}
	return f, err
}

// eachFinding works on those of the hotel's findings that are open.
func (c *change) eachFinding(ctx context.Context, ids []ident.ID, work func(*parity.StayState, parity.Channel)) error {
	slices.Sort(ids)
	return c.eachStay(ctx, func(state *parity.StayState) {
		for _, seller := range slices.Sorted(maps.Keys(state.Open)) {
			if _, wanted := slices.BinarySearch(ids, state.Open[seller].ID); wanted {
				work(state, seller)
			}
		}
	}, `findings WHERE hotel_id = $1 AND id = ANY($2)`, c.hotel.ID, store.AnyOf(ids))
}

// DismissCase dismisses a case's open findings and, through the day until, all that join it.
func (s *Service) DismissCase(ctx context.Context, actor account.Actor, id ident.ID, until chrono.Date, reason string) (Result, error) {
	dismissed, err := s.Findings.Case(ctx, actor, id)
	if err != nil {
		return Result{}, err
	}
	if err := fault.CheckNote("reason", reason); err != nil {
		return Result{}, err
	}
	return s.change(ctx, actor, account.Member, dismissed.Hotel, func(c *change) error {
		if until < c.today {
			return fault.Field("until", "must be today or later")
		}
		if _, err := c.tx.Exec(ctx, store.Unscoped, `UPDATE cases SET dismissed_until = $2, dismissed_by = $3, dismiss_reason = $4,
			dismissed_at = CASE WHEN dismissed_until = 0 THEN $5 ELSE dismissed_at END WHERE id = $1`, id, until, actor.Name, reason, s.Now()); err != nil {
			return err
		}
		ids, err := store.Values[ident.ID](ctx, c.tx, store.Unscoped, `SELECT id FROM findings WHERE hotel_id = $1 AND status = 'open' AND case_id = $2`, c.hotel.ID, id)
		if err != nil {
			return err
		}
		return c.eachFinding(ctx, ids, func(state *parity.StayState, seller parity.Channel) {
			c.noteClosed(c.rules.Dismiss(state, seller), actor.Name, reason)
		})
	})
}

// ResumeCase ends a case's dismissal. The nights that are still undercut open again, as new findings of the case.
// Those that a user had dismissed before, one by one, stay so.
func (s *Service) ResumeCase(ctx context.Context, actor account.Actor, id ident.ID) (Result, error) {
	resumed, err := s.Findings.Case(ctx, actor, id)
	if err != nil {
		return Result{}, err
	}
	return s.change(ctx, actor, account.Member, resumed.Hotel, func(c *change) error {
		changed, err := c.tx.Exec(ctx, store.Unscoped, `UPDATE cases SET dismissed_until = 0 WHERE id = $1 AND dismissed_until > 0`, id)
		if err != nil || changed == 0 {
			return err
		}
		return c.eachStay(ctx, func(state *parity.StayState) {
			c.ledger.IncludeCase(id)
			state.Release(resumed.Seller)
			c.recompareStay(state)
		}, `findings WHERE hotel_id = $1 AND case_id = $2 AND status = 'dismissed' AND stay_date >= $3
			AND closed_at >= (SELECT dismissed_at FROM cases WHERE id = $2)`, c.hotel.ID, id, c.today)
	})
}
