package connect

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// quotaPause is short, since a refusal costs nothing and the provider's month may not be ours.
const quotaPause = 6 * time.Hour

// pauseFor stops a key's reads, if the cause of a failure lies with the key.
func (s *Service) pauseFor(ctx context.Context, k *key, cause source.Cause) error {
	var until chrono.Instant
	switch cause {
	case source.BadKey:
		until = plan.Never
	case source.QuotaUsedUp:
		until = s.Now().Add(quotaPause)
	default:
		return nil
	}

	_, err := s.DB.Exec(ctx, k.scope(), `
		UPDATE provider_keys
		SET paused_at = CASE WHEN paused_for = $3 THEN paused_at ELSE $4 END, paused_for = $3, paused_until = $5
		`+ofKey+`AND version = $2`,
		k.providerName, k.version, cause, s.Now(), until)
	if err != nil {
		return fmt.Errorf("pausing a provider key: %w", err)
	}
	return nil
}

// resume is endPause in a transaction of its own.
func (s *Service) resume(ctx context.Context, k *key) error {
	return s.change(ctx, k.account, func(tx *store.Tx) error { return s.endPause(ctx, tx, k.scope(), k.provider()) })
}

// endPause ends a key's pause, and the waits of its links after failures.
func (s *Service) endPause(ctx context.Context, tx *store.Tx, scope store.Scope, provider *source.Provider) error {
	_, err := tx.Exec(ctx, scope,
		`UPDATE provider_keys SET paused_for = '', paused_at = 0, paused_until = 0`+ofKey, provider.Name)
	if err != nil {
		return fmt.Errorf("ending a key's pause: %w", err)
	}

	hotelIDs, err := store.Values[ident.ID](ctx, tx, scope,
		`UPDATE source_links SET rest_until = 0`+ofKey+`RETURNING hotel_id`, provider.Name)
	if err != nil {
		return fmt.Errorf("ending the waits of a key's links: %w", err)
	}
	return MakeDue(ctx, tx, store.HotelsScope(scope.Account(), hotelIDs...), s.Now())
}

// SourcePause is a provider that is not being read, because of its key or its budget.
type SourcePause struct {
	Provider string
	Cause    source.Cause
	Since    chrono.Instant // zero for a budget
	Message  string         // what happened, and what to do
}

func (k *key) pause() *SourcePause {
	if k.pausedFor == "" {
		return nil
	}

	advice := "Replace the key under Source keys, or test it again."
	if k.pausedFor == source.QuotaUsedUp {
		advice = "It is tried again every six hours. " +
			"After adding credit, test the key under Source keys to go on at once."
	}
	return &SourcePause{
		Provider: k.providerName,
		Cause:    k.pausedFor,
		Since:    k.pausedAt,
		Message:  fmt.Sprintf("%s is paused: %s. %s", k.provider().Title, k.pausedFor.Words(), advice),
	}
}

// Paused lists the account's providers that are not being read: those with a paused key, and those that the
// actor's hotels are linked to and whose budget is used up.
func (s *Service) Paused(ctx context.Context, actor account.Actor) ([]SourcePause, error) {
	all, err := s.Providers(ctx, actor)
	if err != nil {
		return nil, err
	}

	var paused []SourcePause
	for _, p := range all {
		switch {
		case p.Pause != nil:
			paused = append(paused, *p.Pause)
		case p.StoppedByBudget():
			paused = append(paused, SourcePause{Provider: p.Name, Cause: BudgetUsedUp, Message: p.Budget.Message})
		}
	}
	return paused, nil
}
