package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

// DealBudgets shares out what is left of each budget among its hotels, where a day has begun or something changed.
func (s *Service) DealBudgets(ctx context.Context) error {
	accounts, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT account_id FROM provider_keys WHERE deal_at <= $1`, s.Now())
	slices.Sort(accounts)
	for _, accountID := range slices.Compact(accounts) {
		err = errors.Join(err, s.deal(ctx, accountID))
	}
	return err
}

func (s *Service) deal(ctx context.Context, accountID ident.ID) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := LockAccount(ctx, tx, accountID); err != nil {
			return err
		}
		now := s.Now()
		due, err := keys.All(ctx, tx, store.Unscoped, `WHERE account_id = $1 AND deal_at <= $2`, accountID, now)
		if err != nil || len(due) == 0 {
			return err
		}
		plain, err := hotel.Table.All(ctx, tx, store.Unscoped, `WHERE account_id = $1 ORDER BY id`, accountID)
		if err != nil {
			return err
		}
		hotels, err := load(ctx, tx, accountID, plain, `WHERE account_id = $1`, accountID)
		for i := 0; i < len(due) && err == nil; i++ {
			err = dealKey(ctx, tx, due[i], hotels, now)
		}
		return err
	})
}

func dealKey(ctx context.Context, tx *store.Tx, k key, hotels []*Hotel, now chrono.Instant) error {
	used, err := spent(ctx, tx, k, now)
	if err != nil {
		return err
	}
	route := plan.Pages
	if providers.Named(k.provider).Reads == parity.Google {
		route = plan.Google
	}
	hotels = slices.DeleteFunc(slices.Clone(hotels), func(h *Hotel) bool { return h.route(route) == nil || h.route(route)[0].Provider != k.provider })
	// Where there are fewer reads than hotels, those that have waited longest get them.
	slices.SortStableFunc(hotels, func(a, b *Hotel) int { return cmp.Compare(a.Memory[route].PacedAt, b.Memory[route].PacedAt) })
	claims, needed, wanted := make([]plan.Claim, len(hotels)), used, used
	for i, h := range hotels {
		claims[i] = h.Planner(nil).Claim(route, now)
		needed, wanted = needed+claims[i].Owed, wanted+claims[i].Wanted
	}
	allowances, shares := plan.Deal(k.budget-used, claims), plan.Shares(k.budget, claims)
	var dealt, richer store.Batch
	for i, h := range hotels {
		dealt.Add(h.ID, k.provider, allowances[i], shares[i])
		if allowances[i] > h.route(route)[0].Allowance {
			richer.Add(h.ID, now)
		}
	}
	if err := tx.ExecBatch(ctx, `UPDATE source_links SET allowance = $3, share = $4 WHERE hotel_id = $1 AND provider = $2`, dealt); err != nil {
		return err
	}
	if err := tx.ExecBatch(ctx, `UPDATE schedules SET due_at = $2 WHERE hotel_id = $1 AND due_at > $2`, richer); err != nil {
		return err
	}
	tomorrow := chrono.InstantOf((now.Date(time.UTC) + 1).Time())
	_, err = tx.Exec(ctx, store.Unscoped, `UPDATE provider_keys SET deal_at = $3, needed = $4, projected = $5`+ofKey, k.account, k.provider, tomorrow, needed, min(wanted, k.budget))
	return err
}

func spent(ctx context.Context, q store.Querier, k key, now chrono.Instant) (int, error) {
	return store.Value[int](ctx, q, store.Unscoped, `SELECT coalesce(max(used), 0) FROM provider_spend`+ofKey+` AND month = $3`, k.account, k.provider, monthOf(now))
}

// dealIfDue lets a page show the effect of a change at once.
func (s *Service) dealIfDue(ctx context.Context, accountID ident.ID) error {
	due, err := store.Value[int](ctx, s.DB, store.Unscoped, `SELECT count(*) FROM provider_keys WHERE account_id = $1 AND deal_at <= $2`, accountID, s.Now())
	if err != nil || due == 0 {
		return err
	}
	return s.deal(ctx, accountID)
}

// ProviderStatus is a provider and the account's key for it, without the key itself.
type ProviderStatus struct {
	ProviderInfo
	KeySavedAt chrono.Instant `json:"keySavedAt,omitzero" doc:"Absent without a key."`
	Hotels     int            `json:"hotels" doc:"How many are linked."`
	Pause      *SourcePause   `json:"pause,omitzero"`
	Budget     *BudgetUse     `json:"budget,omitzero" doc:"Of a paid provider with a key."`
}

// BudgetUse is a key's paid reads in this calendar month.
type BudgetUse struct {
	Monthly   int    `json:"monthly"`
	Used      int    `json:"used"`
	Projected int    `json:"projected" doc:"By the month's end."`
	Needed    int    `json:"needed" doc:"The least budget that reads every stay in range this month."`
	Covers    bool   `json:"coversRange"`
	Message   string `json:"message"`
}

func (k *key) use(used int) *BudgetUse {
	b := &BudgetUse{Monthly: k.budget, Used: used, Projected: max(k.projected, used), Needed: k.needed, Covers: k.needed <= k.budget}
	b.Message = fmt.Sprintf("%s of %s reads used this month, and about %s by its end.", prose.Number(b.Used), prose.Number(b.Monthly), prose.Number(b.Projected))
	if !b.Covers {
		b.Message += fmt.Sprintf(" Reading every night in range takes %s, so the furthest stay unread. Raise the budget, or watch fewer nights or party sizes.", prose.Number(b.Needed))
	}
	return b
}

// Providers lists every provider that takes a key, in the order to offer them in.
func (s *Service) Providers(ctx context.Context, actor account.Actor) ([]ProviderStatus, error) {
	all := make([]ProviderStatus, len(connectable))
	for i, provider := range connectable {
		var err error
		if all[i], err = s.Provider(ctx, actor, provider.Name); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Provider is one of Providers.
func (s *Service) Provider(ctx context.Context, actor account.Actor, name string) (ProviderStatus, error) {
	provider, err := providerNamed(name)
	if err = cmp.Or(actor.Require(account.Member), err); err != nil {
		return ProviderStatus{}, err
	}
	if err := s.dealIfDue(ctx, actor.Account); err != nil {
		return ProviderStatus{}, err
	}
	status := ProviderStatus{ProviderInfo: describe(provider)}
	found, err := keys.All(ctx, s.DB, store.Unscoped, ofKey, actor.Account, name)
	if err != nil || len(found) == 0 {
		return status, err
	}
	k := found[0]
	status.KeySavedAt, status.Pause = k.savedAt, k.pause()
	if status.Hotels, err = store.Value[int](ctx, s.DB, store.Unscoped, `SELECT count(*) FROM source_links`+ofKey, actor.Account, name); err != nil || !provider.Paid {
		return status, err
	}
	used, err := spent(ctx, s.DB, k, s.Now())
	status.Budget = k.use(used)
	return status, err
}
