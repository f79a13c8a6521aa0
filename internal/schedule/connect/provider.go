package connect

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

// connectable lists the providers that take a key, in the order to offer them in.
func connectable() []*source.Provider {
	return slices.DeleteFunc(slices.Clone(providers.All), func(p *source.Provider) bool { return p.Connect == nil })
}

func providerNamed(name string) (*source.Provider, error) {
	provider := providers.Named(name)
	if provider == nil || provider.Connect == nil {
		return nil, fault.Missing("provider")
	}
	return provider, nil
}

// ProviderStatus is a provider and the state of the account's key for it, without the key itself.
type ProviderStatus struct {
	*source.Provider
	KeySavedAt   chrono.Instant // zero without a key
	LinkedHotels int            // of those that the actor reaches
	Pause        *SourcePause
	Budget       *BudgetUse // of a paid provider with a key
}

// StoppedByBudget reports that linked hotels are not read, for no other reason than that the budget is used up.
func (p ProviderStatus) StoppedByBudget() bool {
	return p.Pause == nil && p.LinkedHotels > 0 && p.Budget != nil && p.Budget.UsedUp()
}

// Providers lists every provider that takes a key, in the order to offer them in.
func (s *Service) Providers(ctx context.Context, actor account.Actor) ([]ProviderStatus, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}
	if err := s.allocateIfDue(ctx, actor.Account); err != nil {
		return nil, err
	}

	byProvider, err := loadKeys(ctx, s.DB, actor.Scope())
	if err != nil {
		return nil, err
	}

	var all []ProviderStatus
	for _, provider := range connectable() {
		status, err := s.providerStatus(ctx, actor, provider, byProvider[provider.Name])
		if err != nil {
			return nil, err
		}
		all = append(all, status)
	}
	return all, nil
}

// Provider is one of Providers.
func (s *Service) Provider(ctx context.Context, actor account.Actor, name string) (ProviderStatus, error) {
	all, err := s.Providers(ctx, actor)
	if err != nil {
		return ProviderStatus{}, err
	}

	for _, status := range all {
		if status.Name == name {
			return status, nil
		}
	}
	return ProviderStatus{}, fault.Missing("provider")
}

func (s *Service) providerStatus(
	ctx context.Context, actor account.Actor, provider *source.Provider, k *key,
) (ProviderStatus, error) {
	if k == nil {
		return ProviderStatus{Provider: provider}, nil
	}

	linked, err := store.Value[int](ctx, s.DB, actor.Scope(), `
		SELECT count(*) FROM source_links WHERE hotel_id IN ($hotels) AND provider = $1`, provider.Name)
	if err != nil {
		return ProviderStatus{}, fmt.Errorf("counting a key's links: %w", err)
	}

	status := ProviderStatus{Provider: provider, KeySavedAt: k.savedAt, LinkedHotels: linked, Pause: k.pause()}
	if provider.Paid {
		status.Budget, err = s.budgetUse(ctx, k)
	}
	return status, err
}
