package connect

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// BudgetUsedUp is the cause of a request that was not made, since the month's budget is spent.
const BudgetUsedUp source.Cause = "budget_used_up"

var errBudgetUsedUp = fault.New(fault.Invalid,
	"this month's budget of paid reads is used up; an administrator can raise it under Source keys")

// monthOf names a budget's month by its first day.
func monthOf(now chrono.Instant) chrono.Date {
	start, _ := plan.Month(now)
	return start.Date(time.UTC)
}

func readsUsed(ctx context.Context, q store.Querier, k *key, now chrono.Instant) (int, error) {
	used, err := store.Value[int](ctx, q, k.scope(),
		`SELECT coalesce(max(used), 0) FROM provider_spend`+ofKey+`AND month = $2`, k.providerName, monthOf(now))
	if err != nil {
		return 0, fmt.Errorf("loading the month's paid reads: %w", err)
	}
	return used, nil
}

// charge takes reads from a month's budget and from the hotel's allowance. A negative number gives them back.
func (s *Service) charge(ctx context.Context, h *Hotel, k *key, month chrono.Date, reads int) error {
	if !k.provider().Paid {
		return nil
	}

	var withinBudget bool
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Insert(ctx, `
			INSERT INTO provider_spend (account_id, provider, month, used) VALUES ($1, $2, $3, 0)
			ON CONFLICT DO NOTHING`,
			k.account, k.providerName, month)
		if err != nil {
			return err
		}

		changed, err := tx.Exec(ctx, k.scope(), `
			UPDATE provider_spend SET used = used + $3`+ofKey+`
			AND month = $2 AND ($3 < 0 OR used + $3 <= (SELECT budget FROM provider_keys`+ofKey+`))`,
			k.providerName, month, reads)
		if err != nil {
			return err
		}
		withinBudget = changed == 1

		// If others have spent what was allocated to this hotel, it must stop asking.
		_, err = tx.Exec(ctx, h.Scope(), `
			UPDATE source_links SET allowance = CASE WHEN $3 THEN allowance - $2 ELSE 0 END
			WHERE hotel_id IN ($hotels) AND provider = $1`,
			k.providerName, reads, withinBudget)
		return err
	})
	if err != nil {
		return fmt.Errorf("counting a paid read: %w", err)
	}
	if !withinBudget {
		return errBudgetUsedUp
	}
	return nil
}

// BudgetUse is a key's paid reads in this calendar month.
type BudgetUse struct {
	Monthly     int
	Used        int
	Projected   int // by the month's end
	Needed      int // the least budget that reads every stay in range this month
	CoversRange bool
	Message     string
}

// UsedUp reports that no further read is made this month.
func (b *BudgetUse) UsedUp() bool { return b.Used >= b.Monthly }

func (s *Service) budgetUse(ctx context.Context, k *key) (*BudgetUse, error) {
	used, err := readsUsed(ctx, s.DB, k, s.Now())
	if err != nil {
		return nil, err
	}

	b := &BudgetUse{
		Monthly:     k.budget,
		Used:        used,
		Projected:   max(k.projected, used),
		Needed:      k.needed,
		CoversRange: k.needed <= k.budget,
	}

	if b.UsedUp() {
		_, monthEnd := plan.Month(s.Now())
		b.Message = fmt.Sprintf("This month's budget of %s reads at %s is used up, so nothing is read there until %s. "+
			"An administrator can raise it under Source keys.",
			prose.Number(b.Monthly), k.provider().Title, monthEnd.Time().Format("2 January"))
		return b, nil
	}

	b.Message = fmt.Sprintf("%s of %s reads used this month, and about %s by its end.",
		prose.Number(b.Used), prose.Number(b.Monthly), prose.Number(b.Projected))
	if !b.CoversRange {
		b.Message += fmt.Sprintf(" Reading every night in range takes %s, so the furthest stay unread. "+
			"Raise the budget, or watch fewer nights or party sizes.", prose.Number(b.Needed))
	}
	return b, nil
}
