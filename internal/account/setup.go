package account

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// HasUsers reports whether anyone has an account on this server yet.
func (s *Service) HasUsers(ctx context.Context) (bool, error) {
	exist, err := store.Value[bool](ctx, s.DB, store.Unscoped, `SELECT EXISTS (SELECT 1 FROM users)`)
	if err != nil {
		return false, fmt.Errorf("looking for any user: %w", err)
	}
	return exist, nil
}

// SetupLink is a link that creates the first administrator. It is empty once there is a user.
func (s *Service) SetupLink(ctx context.Context) (link string, err error) {
	hasUsers, err := s.HasUsers(ctx)
	if err != nil || hasUsers {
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
	valid, err := store.Value[bool](ctx, q, store.Unscoped, `
		SELECT EXISTS (SELECT 1 FROM links WHERE hash = $1 AND user_id IS NULL AND expires_at > $2)
			AND NOT EXISTS (SELECT 1 FROM users)`, secret.Hash(token), s.Now())
	if err != nil {
		return fmt.Errorf("finding the set-up link: %w", err)
	}
	if !valid {
		return errLinkSpent
	}
	return nil
}

// SetUp creates the first account and its administrator, and returns their session.
func (s *Service) SetUp(ctx context.Context, token, name, email, password string) (session string, err error) {
	if err := s.CheckSetupLink(ctx, token); err != nil {
		return "", err
	}
	hashed, err := s.hashNewPassword(ctx, password)
	if err != nil {
		return "", err
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		// Each start of the server prints a link of its own. The lock lets only one of them be used.
		_, err := store.Value[int64](ctx, tx, store.Unscoped, `SELECT processes FROM installation FOR UPDATE`)
		if err != nil {
			return fmt.Errorf("locking the installation: %w", err)
		}
		if err := s.checkSetupLink(ctx, tx, token); err != nil {
			return err
		}

		admin, err := addAccount(ctx, tx, name, email)
		if err != nil {
			return err
		}
		session, err = s.setPassword(ctx, tx, admin, hashed)
		return err
	})
	return session, err
}
