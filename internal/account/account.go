// Package account holds accounts, their users and regions, and the credentials that say who is acting.
package account

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Service is the operations on accounts.
type Service struct {
	DB        *store.DB
	Now       chrono.Clock
	PublicURL string // what links start with

	// A command that only makes accounts and links needs none of these.
	Box    *secret.Box
	HTTP   *http.Client // for identity providers
	Memory *admission.Memory
	Mailer *mail.Mailer // nil without a mail server
	Log    *slog.Logger
}

// Account is a hotel or a group, as someone who is signing in knows it.
type Account struct {
	ID   ident.ID
	Name string
}

// Created is a new account and the ways into it.
type Created struct {
	AccountID    ident.ID `json:"accountId"`
	UserID       ident.ID `json:"userId"`
	APIToken     string   `json:"apiToken"`
	PasswordLink string   `json:"passwordLink"`
}

// Create makes an account with one administrator, who gets an API token and a link on which to choose a password.
func (s *Service) Create(ctx context.Context, name, adminEmail string) (created Created, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		admin, err := addAccount(ctx, tx, name, adminEmail)
		if err != nil {
			return err
		}
		token, err := s.addToken(ctx, tx, admin, TokenDetails{Name: "First token"})
		if err != nil {
			return err
		}
		link, err := s.addPasswordLink(ctx, tx, admin.User, invitationLife)
		if err != nil {
			return err
		}

		created = Created{
			AccountID:    admin.Account,
			UserID:       admin.User,
			APIToken:     token.Secret,
			PasswordLink: link,
		}
		return nil
	})
	return created, err
}

// addAccount returns the new account's administrator.
func addAccount(ctx context.Context, tx *store.Tx, name, adminEmail string) (Actor, error) {
	if err := fault.CheckName("name", name); err != nil {
		return Actor{}, err
	}
	email, err := ParseEmail(adminEmail)
	if err != nil {
		return Actor{}, err
	}

	id := tx.NewID()
	if _, err := tx.Insert(ctx, `INSERT INTO accounts (id, name) VALUES ($1, $2)`, id, name); err != nil {
		return Actor{}, fmt.Errorf("adding an account: %w", err)
	}

	admin := User{ID: tx.NewID(), Email: email, Role: Admin}
	if err := addUser(ctx, tx, id, admin); err != nil {
		return Actor{}, err
	}
	return Actor{Account: id, User: admin.ID, Name: email, Role: Admin}, nil
}

// lockAccount makes changes to an account's team or regions happen one after another.
func lockAccount(ctx context.Context, tx *store.Tx, actor Actor) error {
	_, err := store.Value[ident.ID](ctx, tx, actor.Scope(),
		`SELECT id FROM accounts WHERE id = $account FOR NO KEY UPDATE`)
	if err != nil {
		return fmt.Errorf("locking the account: %w", err)
	}
	return nil
}

// DeleteExpired deletes the sessions, links and counts of attempts that have run out.
func (s *Service) DeleteExpired(ctx context.Context) error {
	deletions := []string{
		`DELETE FROM sessions WHERE expires_at <= $1`,
		`DELETE FROM links WHERE expires_at <= $1`,
		`DELETE FROM tries WHERE expires_at <= $1`,
	}
	for _, deletion := range deletions {
		if _, err := s.DB.Exec(ctx, store.Unscoped, deletion, s.Now()); err != nil {
			return fmt.Errorf("deleting expired credentials: %w", err)
		}
	}
	return nil
}
