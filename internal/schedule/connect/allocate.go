package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// AllocateBudgets divides what is left of each budget among its hotels, where a day has begun or something changed.
func (s *Service) AllocateBudgets(ctx context.Context) error {
	accountIDs, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped,
		`SELECT DISTINCT account_id FROM provider_keys WHERE allocate_at <= $1`, s.Now())
	if err != nil {
		return fmt.Errorf("finding the budgets to allocate: %w", err)
	}

	// One account's failure must not hold up the others.
	var failures error
	for _, accountID := range accountIDs {
		failures = errors.Join(failures, s.allocate(ctx, store.AccountScope(accountID)))
	}
	return failures
}

// allocateIfDue lets a page show the effect of a change at once.
func (s *Service) allocateIfDue(ctx context.Context, accountID ident.ID) error {
	scope := store.AccountScope(accountID)
	due, err := store.Value[int](ctx, s.DB, scope,
		`SELECT count(*) FROM provider_keys WHERE account_id = $account AND allocate_at <= $1`, s.Now())
	if err != nil {
		return fmt.Errorf("finding the budgets to allocate: %w", err)
	}
	if due == 0 {
		return nil
	}
	return s.allocate(ctx, scope)
}

func (s *Service) allocate(ctx context.Context, scope store.Scope) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		locked, err := lockKeys(ctx, tx, scope)
		if err != nil {
			return err
		}

		now := s.Now()
		due := slices.DeleteFunc(locked, func(k key) bool { return k.allocateAt > now })
		if len(due) == 0 {
			return nil // another node was first
		}

		all, err := hotel.All(ctx, tx, scope)
		if err != nil {
			return err
		}
		hotels, err := load(ctx, tx, scope, all, now)
		if err != nil {
			return err
		}

		for i := range due {
			if err := allocateKey(ctx, tx, &due[i], hotels, now); err != nil {
				return fmt.Errorf("allocating the budget of %s: %w", due[i].providerName, err)
			}
		}
		return nil
	})
}

func allocateKey(ctx context.Context, tx *store.Tx, k *key, all []*Hotel, now chrono.Instant) error {
	used, err := readsUsed(ctx, tx, k, now)
	if err != nil {
		return err
	}

	route := RouteOf(k.provider().Reads)
	hotels := hotelsPaidBy(k, route, all)
	needs := make([]plan.Need, len(hotels))
	needed, wanted := used, used
	for i, h := range hotels {
		needs[i] = h.Planner(nil).Need(route, now)
		needed += needs[i].FirstReads
		wanted += needs[i].Wanted
	}

	left := plan.Allocate(k.budget-used, needs)
	monthly := plan.DivideByRange(k.budget, needs)
	var allowances store.Batch
	var raised []ident.ID
	for i, h := range hotels {
		allowances.Add(h.ID, k.providerName, left[i], monthly[i])
		if left[i] > h.paidLink(route).ReadsLeft {
			raised = append(raised, h.ID)
		}
	}

	err = tx.ExecBatch(ctx,
		`UPDATE source_links SET allowance = $3, share = $4 WHERE hotel_id = $1 AND provider = $2`, allowances)
	if err != nil {
		return err
	}
	if err := MakeDue(ctx, tx, store.HotelsScope(k.account, raised...), now); err != nil {
		return err
	}

	tomorrow := chrono.InstantOf((now.Date(time.UTC) + 1).Time())
	_, err = tx.Exec(ctx, k.scope(), `UPDATE provider_keys SET allocate_at = $2, needed = $3, projected = $4`+ofKey,
		k.providerName, tomorrow, needed, min(wanted, k.budget))
	return err
}

// hotelsPaidBy lists the hotels whose reads on a route a key pays for. Those that have waited longest come
// first, which counts where there are fewer reads than hotels.
func hotelsPaidBy(k *key, route plan.Route, all []*Hotel) []*Hotel {
	var hotels []*Hotel
	for _, h := range all {
		if link := h.paidLink(route); link != nil && link.ProviderName == k.providerName {
			hotels = append(hotels, h)
		}
	}

	slices.SortStableFunc(hotels, func(a, b *Hotel) int {
		return cmp.Compare(a.Memory.PacedAt(route), b.Memory.PacedAt(route))
	})
	return hotels
}
