package connect

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// Monthly budgets of paid reads.
const (
	DefaultBudget = 250
	MaxBudget     = 100_000_000
)

// KeyChange sets a key, its budget, or both. What is left out stays.
type KeyChange struct {
	Credentials source.Values
	Budget      *int
}

// SaveKey stores a key or its budget. A key that works is replaced only by one that the provider accepts.
// A new key ends the old one's pause.
func (s *Service) SaveKey(ctx context.Context, actor account.Actor, name string, change KeyChange) error {
	provider, err := providerToAdminister(actor, name)
	if err != nil {
		return err
	}
	if change.Budget != nil && (*change.Budget < 0 || *change.Budget > MaxBudget) {
		return fault.Field("monthlyBudget", "must be from 0 to %d reads", MaxBudget)
	}

	byProvider, err := loadKeys(ctx, s.DB, actor.Scope())
	if err != nil {
		return err
	}
	old := byProvider[name]

	var credentials source.Values
	if old == nil || len(change.Credentials) > 0 {
		if credentials, err = provider.Credentials.Clean(change.Credentials); err != nil {
			return err
		}
		if err := s.testReplacement(ctx, old, credentials); err != nil {
			return err
		}
	}

	return s.change(ctx, actor.Account, func(tx *store.Tx) error {
		if credentials != nil {
			if err := s.saveCredentials(ctx, tx, actor, provider, credentials); err != nil {
				return err
			}
		}
		if change.Budget == nil || !provider.Paid {
			return nil
		}
		return s.saveBudget(ctx, tx, actor, provider, *change.Budget)
	})
}

// testReplacement keeps a typing mistake from costing a key that works, which nobody can read back.
func (s *Service) testReplacement(ctx context.Context, old *key, credentials source.Values) error {
	if old == nil || old.pausedFor == source.BadKey {
		return nil
	}

	provider := old.provider()
	connection, err := s.Network.Connect(provider, credentials)
	if err != nil {
		return err
	}

	err = s.testConnection(ctx, connection, old)
	switch cause := source.CauseOf(err); {
	case err == nil, cause == source.QuotaUsedUp, cause == source.HotelNotFound:
		return nil // the provider knows the key
	case cause == source.BadKey:
		return fault.New(fault.Invalid,
			"%s refused the new key, so the old one stays. Check it, and enter it again", provider.Title)
	case cause != "":
		return fault.New(fault.Invalid,
			"%s could not test the new key (%s), so the old one stays. Enter it again later",
			provider.Title, cause.Words())
	case fault.Is(err, fault.Invalid):
		return nil // it takes a hotel to test, and with none linked the old key is not in use
	default:
		return err
	}
}

func (s *Service) saveCredentials(
	ctx context.Context, tx *store.Tx, actor account.Actor, provider *source.Provider, credentials source.Values,
) error {
	text, err := json.Marshal(credentials)
	if err != nil {
		return fmt.Errorf("encoding a provider key: %w", err)
	}

	_, err = tx.Insert(ctx, `
		INSERT INTO provider_keys (account_id, provider, version, credentials, saved_at, budget)
		VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (account_id, provider) DO UPDATE SET version = $3, credentials = $4, saved_at = $5`,
		actor.Account, provider.Name, tx.NewID(), s.Box.Seal(string(text)), s.Now(), DefaultBudget)
	if err != nil {
		return fmt.Errorf("saving a provider key: %w", err)
	}

	if err := s.endPause(ctx, tx, actor.Scope(), provider); err != nil {
		return err
	}
	return actor.Audit(ctx, tx, s.Now(), "provider_key.saved", "%s", provider.Title)
}

func (s *Service) saveBudget(
	ctx context.Context, tx *store.Tx, actor account.Actor, provider *source.Provider, budget int,
) error {
	changed, err := tx.Exec(ctx, actor.Scope(),
		`UPDATE provider_keys SET budget = $2`+ofKey+`AND budget <> $2`, provider.Name, budget)
	if err != nil {
		return fmt.Errorf("saving a budget: %w", err)
	}
	if changed == 0 {
		return nil
	}
	return actor.Audit(ctx, tx, s.Now(), "provider_key.budget_changed", "%s: %d reads a month", provider.Title, budget)
}

// DeleteKey removes a key and every hotel's link that uses it.
func (s *Service) DeleteKey(ctx context.Context, actor account.Actor, name string) error {
	provider, err := providerToAdminister(actor, name)
	if err != nil {
		return err
	}

	return s.change(ctx, actor.Account, func(tx *store.Tx) error {
		deleted, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM provider_keys`+ofKey, name)
		if err != nil {
			return fmt.Errorf("deleting a provider key: %w", err)
		}
		if deleted == 0 {
			return fault.Missing("key")
		}
		return actor.Audit(ctx, tx, s.Now(), "provider_key.deleted", "%s", provider.Title)
	})
}
