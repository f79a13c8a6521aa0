package monitor

import (
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Close closes those of a hotel's findings that are still open, as parity.Dismissed or parity.Fixed.
func (s *Service) Close(
	ctx context.Context, actor account.Actor, hotelID ident.ID, ids []ident.ID, as parity.Status, reason string,
) (Result, error) {
	if as != parity.Dismissed && as != parity.Fixed {
		return Result{}, fault.Field("status", "must be dismissed or fixed")
	}
	if len(ids) > store.MaxLimit {
		return Result{}, fault.Field("ids", "may have at most %d items", store.MaxLimit)
	}
	if err := fault.CheckNote("reason", reason); err != nil {
		return Result{}, err
	}

	return s.change(ctx, actor, account.Member, hotelID, func(c *change) error {
		return c.closeFindings(ctx, ids, as, actor.Name, reason)
	})
}

// CloseOne is Close for a single finding. Asking twice is harmless; one that closed otherwise is refused.
func (s *Service) CloseOne(
	ctx context.Context, actor account.Actor, id ident.ID, as parity.Status, reason string,
) (finding.Finding, error) {
	before, err := s.Findings.Get(ctx, actor, id)
	if err != nil {
		return finding.Finding{}, err
	}
	if _, err := s.Close(ctx, actor, before.Hotel, []ident.ID{id}, as, reason); err != nil {
		return finding.Finding{}, err
	}

	after, err := s.Findings.Get(ctx, actor, id)
	if err != nil {
		return finding.Finding{}, err
	}
	if after.Status != as {
		return after, fault.New(fault.Invalid, "this finding is already closed as %s", after.Status)
	}
	return after, nil
}

func (c *change) closeFindings(ctx context.Context, ids []ident.ID, as parity.Status, by, reason string) error {
	stays, err := finding.StaysOf(ctx, c.tx, c.hotel.Scope(), ids)
	if err != nil {
		return err
	}

	ids = slices.Sorted(slices.Values(ids))
	return c.eachStay(ctx, stays, func(state *parity.StayState) {
		for _, seller := range slices.Sorted(maps.Keys(state.Open)) {
			if _, isWanted := slices.BinarySearch(ids, state.Open[seller].ID); !isWanted {
				continue
			}

			if as == parity.Dismissed {
				c.recordClosed(c.rules.Dismiss(state, seller), by, reason)
			} else {
				c.recordClosed(c.rules.MarkFixed(state, seller, c.now()), by, reason)
			}
		}
	})
}

// DismissCase dismisses a case's open findings and, through the day until, all that join it.
func (s *Service) DismissCase(
	ctx context.Context, actor account.Actor, id ident.ID, until chrono.Date, reason string,
) (Result, error) {
	dismissed, err := s.Findings.Case(ctx, actor, id)
	if err != nil {
		return Result{}, err
	}
	if err := fault.CheckNote("reason", reason); err != nil {
		return Result{}, err
	}

	return s.change(ctx, actor, account.Member, dismissed.Hotel, func(c *change) error {
		if err := checkLastDay(until, c.hotel.Hotel, s.Now()); err != nil {
			return err
		}

		dismissal := finding.Dismissal{Until: until, At: s.Now(), By: actor.Name, Reason: reason}
		if err := finding.DismissCase(ctx, c.tx, c.hotel.Scope(), id, dismissal); err != nil {
			return err
		}

		open, err := finding.OpenInCase(ctx, c.tx, c.hotel.Scope(), id)
		if err != nil {
			return err
		}
		ids := make([]ident.ID, len(open))
		for i := range open {
			ids[i] = open[i].ID
		}
		return c.closeFindings(ctx, ids, parity.Dismissed, actor.Name, reason)
	})
}

// ResumeCase ends a case's dismissal. The stays that are still undercut open again, as new findings of the case, and
// those that are not count as fixed. Findings that a user had dismissed before, one by one, stay so.
func (s *Service) ResumeCase(ctx context.Context, actor account.Actor, id ident.ID) (Result, error) {
	resumed, err := s.Findings.Case(ctx, actor, id)
	if err != nil {
		return Result{}, err
	}

	return s.change(ctx, actor, account.Member, resumed.Hotel, func(c *change) error {
		stays, err := finding.EndDismissal(ctx, c.tx, c.hotel.Scope(), id, c.today())
		if err != nil || len(stays) == 0 {
			return err
		}

		fixedAt := map[parity.Stay]chrono.Instant{}
		err = c.eachStay(ctx, stays, func(state *parity.StayState) {
			if at, isFixed := state.FixedWhileDismissed(resumed.Seller); isFixed {
				fixedAt[state.Stay] = at
			}
			c.record(state.Stay, c.rules.Resume(state, resumed.Seller))
		})
		if err != nil {
			return err
		}

		c.ledger.IncludeCase(id)
		if len(fixedAt) == 0 {
			return nil
		}

		if err := finding.FixDismissed(ctx, c.tx, id, fixedAt); err != nil {
			return err
		}
		return c.recountFacts(ctx, stays[0].Date, stays[len(stays)-1].Date)
	})
}

// checkLastDay names the hotel's date, since in a group it may not be the user's.
func checkLastDay(until chrono.Date, h hotel.Hotel, now chrono.Instant) error {
	if today := h.Today(now); until < today {
		return fault.Field("until", "must be today or later, and at %s today is %s", h.Name, prose.Day(today))
	}
	return nil
}
