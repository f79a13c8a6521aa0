package alert

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// KeyState is what may be known of a signing key after it was shown.
type KeyState struct {
	Exists    bool           `json:"exists"`
	CreatedAt chrono.Instant `json:"createdAt,omitzero"`
}

// Key says whether the account has a signing key, and since when.
func (s *Service) Key(ctx context.Context, actor account.Actor) (KeyState, error) {
	if err := actor.Require(account.Member); err != nil {
		return KeyState{}, err
	}
	at, err := store.Value[chrono.Instant](ctx, s.DB, store.Unscoped, `SELECT signing_key_at FROM accounts WHERE id = $1`, actor.Account)
	return KeyState{at != 0, at}, err
}

// NewKey creates or replaces the account's signing key. This is the only time that it can be read.
func (s *Service) NewKey(ctx context.Context, actor account.Actor) (string, error) {
	key := "whsec_" + secret.NewKey()
	if err := s.setKey(ctx, actor, key, s.Now(), "signing_key.created"); err != nil {
		return "", err
	}
	return key, nil
}

// DeleteKey ends the signing key. Deliveries then fail until there is a new one.
func (s *Service) DeleteKey(ctx context.Context, actor account.Actor) error {
	return s.setKey(ctx, actor, "", 0, "signing_key.deleted")
}

func (s *Service) setKey(ctx context.Context, actor account.Actor, key string, at chrono.Instant, action account.Action) error {
	if err := actor.Require(account.Admin); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		replaced, err := store.Value[bool](ctx, tx, store.Unscoped, `SELECT signing_key_at <> 0 FROM accounts WHERE id = $1 FOR NO KEY UPDATE`, actor.Account)
		if err != nil {
			return err
		}
		if replaced && key != "" {
			action = "signing_key.replaced"
		}
		if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE accounts SET signing_key = $2, signing_key_at = $3 WHERE id = $1`, actor.Account, s.Box.Seal(key), at); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), action, "")
	})
}
