package alert

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// KeyState is what may be known of a signing key after it was shown.
type KeyState struct {
	Exists    bool           `json:"exists"`
	CreatedAt chrono.Instant `json:"createdAt,omitzero"`
}

// signingKey is an account's key as stored.
type signingKey struct {
	account    ident.ID
	sealed     []byte
	replacedAt chrono.Instant // zero for the account's first key
}

// Key says whether the account has a signing key, and since when.
func (s *Service) Key(ctx context.Context, actor account.Actor) (KeyState, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return KeyState{}, err
	}

	createdAt, err := store.Value[chrono.Instant](ctx, s.DB, actor.Scope(),
		`SELECT coalesce(max(created_at), 0) FROM signing_keys WHERE account_id = $account`)
	if err != nil {
		return KeyState{}, fmt.Errorf("looking for the signing key: %w", err)
	}
	return KeyState{Exists: createdAt != 0, CreatedAt: createdAt}, nil
}

// NewKey creates or replaces the account's signing key. This is the only time that it can be read.
func (s *Service) NewKey(ctx context.Context, actor account.Actor) (string, error) {
	if err := actor.RequireAllHotels(account.Admin); err != nil {
		return "", err
	}

	key, now := "whsec_"+secret.NewKey(), s.Now()
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		replaced, err := store.Value[bool](ctx, tx, actor.Scope(), `
			INSERT INTO signing_keys (account_id, sealed_key, created_at) VALUES ($account, $1, $2)
			ON CONFLICT (account_id) DO UPDATE SET sealed_key = $1, created_at = $2, replaced_at = $2
			RETURNING replaced_at <> 0`, s.Box.Seal(key), now)
		if err != nil {
			return fmt.Errorf("storing the signing key: %w", err)
		}

		if replaced {
			return actor.Audit(ctx, tx, now, "signing_key.replaced", "")
		}
		return actor.Audit(ctx, tx, now, "signing_key.created", "")
	})
	if err != nil {
		return "", err
	}
	return key, nil
}

// DeleteKey ends the signing key. Webhooks then fail until there is a new one.
func (s *Service) DeleteKey(ctx context.Context, actor account.Actor) error {
	if err := actor.RequireAllHotels(account.Admin); err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM signing_keys WHERE account_id = $account`); err != nil {
			return fmt.Errorf("deleting the signing key: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "signing_key.deleted", "")
	})
}

// loadSigningKeys gives the keys of those accounts that have one.
func loadSigningKeys(ctx context.Context, q store.Querier, accounts []ident.ID) (map[ident.ID]*signingKey, error) {
	columns := func(k *signingKey) []any { return []any{&k.account, &k.sealed, &k.replacedAt} }

	keys, err := store.All(ctx, q, store.Unscoped, columns,
		`SELECT account_id, sealed_key, replaced_at FROM signing_keys WHERE account_id = ANY($1)`,
		store.AnyOf(accounts))
	if err != nil {
		return nil, fmt.Errorf("loading the signing keys: %w", err)
	}
	return byID(keys, func(k *signingKey) ident.ID { return k.account }), nil
}

func byID[T any](items []T, id func(*T) ident.ID) map[ident.ID]*T {
	indexed := make(map[ident.ID]*T, len(items))
	for i := range items {
		indexed[id(&items[i])] = &items[i]
	}
	return indexed
}
