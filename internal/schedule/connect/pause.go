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
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

// quotaPause is short, since a refusal costs nothing and the provider's month is not ours.
const quotaPause = 6 * time.Hour

// pause stops a key's reads, if the cause lies with the key.
func (s *Service) pause(ctx context.Context, k key, cause source.Cause) error {
	until := plan.Never
	if cause == source.QuotaUsedUp {
		until = s.Now().Add(quotaPause)
	} else if cause != source.BadKey {
		return nil
	}
	_, err := s.DB.Exec(ctx, store.Unscoped, `UPDATE provider_keys SET paused_at = CASE WHEN paused_for = $4 THEN paused_at ELSE $5 END, paused_for = $4, paused_until = $6`+
		ofKey+` AND version = $3`, k.account, k.provider, k.version, cause, s.Now(), until)
	return err
}

// resume ends a key's pause and its links' rests.
func (s *Service) resume(ctx context.Context, tx *store.Tx, accountID ident.ID, provider string) error {
	if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE provider_keys SET paused_for = '', paused_at = 0, paused_until = 0`+ofKey, accountID, provider); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE source_links SET rest_until = 0`+ofKey+` AND rest_until > 0`, accountID, provider); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, store.Unscoped, `UPDATE schedules SET due_at = $3 WHERE due_at > $3 AND hotel_id IN (SELECT hotel_id FROM source_links`+ofKey+`)`, accountID, provider, s.Now())
	return err
}

// SourcePause is a provider that is not being read, because of its key.
type SourcePause struct {
	Provider string         `json:"provider"`
	Cause    source.Cause   `json:"cause" enum:"bad_key,quota_used_up"`
	Since    chrono.Instant `json:"since"`
	Message  string         `json:"message" doc:"What happened, and what to do."`
}

func (k *key) pause() *SourcePause {
	if k.pausedFor == "" {
		return nil
	}
	advice := "Replace the key under Source keys, or test it again."
	if k.pausedFor == source.QuotaUsedUp {
		advice = "It is tried again every six hours. After adding credit, test the key under Source keys to go on at once."
	}
	message := fmt.Sprintf("%s is paused: %s. %s", providers.Named(k.provider).Title, k.pausedFor.Words(), advice)
	return &SourcePause{k.provider, k.pausedFor, k.pausedAt, message}
}

// Paused lists the account's paused sources.
func (s *Service) Paused(ctx context.Context, actor account.Actor) ([]SourcePause, error) {
	if err := actor.Require(account.Member); err != nil {
		return nil, err
	}
	paused, err := keys.All(ctx, s.DB, store.Unscoped, `WHERE account_id = $1 AND paused_for <> '' ORDER BY provider`, actor.Account)
	pauses := make([]SourcePause, len(paused))
	for i := range paused {
		pauses[i] = *paused[i].pause()
	}
	return pauses, err
}

// Stoppage is a source that an account's administrators must see to.
type Stoppage struct {
	Account ident.ID
	Key     string // the same for as long as this stoppage lasts
	Message string
}

// failuresToStop in a row take about a day, given the rests between them.
const failuresToStop = 10

// Stopped lists, for all accounts, the paused keys and the providers that keep failing for some hotel.
func (s *Service) Stopped(ctx context.Context) ([]Stoppage, error) {
	paused, err := keys.All(ctx, s.DB, store.Unscoped, `WHERE paused_for <> '' ORDER BY account_id, provider`)
	if err != nil {
		return nil, err
	}
	var stopped []Stoppage
	for _, k := range paused {
		stopped = append(stopped, Stoppage{k.account, fmt.Sprintf("%s/%s/%d", k.provider, k.pausedFor, k.pausedAt), k.pause().Message})
	}
	failing, err := store.All(ctx, s.DB, store.Unscoped, func(s *Stoppage) []any { return []any{&s.Account, &s.Key, &s.Message} }, `
		SELECT l.account_id, provider, min(h.name) FROM source_links l JOIN hotels h ON h.id = hotel_id
		WHERE failures >= $1 AND last_failure <> $2 GROUP BY l.account_id, provider`, failuresToStop, source.NoPrices)
	for _, f := range failing {
		words := fmt.Sprintf("%s keeps failing for %s. Its Check log says why; other hotels may be affected too.", providers.Named(f.Key).Title, f.Message)
		stopped = append(stopped, Stoppage{f.Account, f.Key + "/failing", words})
	}
	return stopped, err
}
