package account

import (
	"cmp"
	"context"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Unclaimed reports that the server has no user yet.
func (s *Service) Unclaimed(ctx context.Context) (bool, error) {
	return store.Value[bool](ctx, s.DB, store.Unscoped, `SELECT NOT EXISTS (SELECT 1 FROM users)`)
}

// SetupLink is a link that creates the first administrator. It is empty once there is a user.
func (s *Service) SetupLink(ctx context.Context) (link string, err error) {
	if unclaimed, err := s.Unclaimed(ctx); !unclaimed {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		link, err = s.addLink(ctx, tx, "/setup", nil, invitationLife)
		return err
	})
	return link, err
}

// CheckSetupLink refuses a token that cannot create the first administrator.
func (s *Service) CheckSetupLink(ctx context.Context, token string) error {
	return s.checkSetupLink(ctx, s.DB, token)
}

func (s *Service) checkSetupLink(ctx context.Context, q store.Querier, token string) error {
	valid, err := store.Value[bool](ctx, q, store.Unscoped, `SELECT EXISTS (SELECT 1 FROM links WHERE hash = $1 AND user_id IS NULL AND expires_at > $2)
		AND NOT EXISTS (SELECT 1 FROM users)`, secret.Hash(token), s.Now())
	if !valid {
		return cmp.Or(err, errLink)
	}
	return nil
}

// SetUp creates the first account and its administrator, and returns their session.
func (s *Service) SetUp(ctx context.Context, token, name, email, password string) (session string, err error) {
	if err := s.CheckSetupLink(ctx, token); err != nil {
		return "", err
	}
	hashed, err := hashNewPassword(ctx, password)
	if err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		// Each start prints a link of its own; the lock lets only one of them be used.
		if _, err := store.Value[int64](ctx, tx, store.Unscoped, `SELECT processes FROM installation FOR UPDATE`); err != nil {
			return err
		}
		if err := s.checkSetupLink(ctx, tx, token); err != nil {
			return err
		}
		admin, err := addAccount(ctx, tx, name, email)
		if err == nil {
			session, err = s.setPassword(ctx, tx, admin, hashed)
		}
		return err
	})
	return session, err
}
