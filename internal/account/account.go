package account

import (
	"context"
	"log/slog"
	netmail "net/mail"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations on accounts.
type Service struct {
	DB  *store.DB
	Now chrono.Clock

	PublicURL string       // what links start with
	Mailer    *mail.Mailer // nil without a mail server
	Log       *slog.Logger // needed with a Mailer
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
		created = Created{AccountID: admin.Account, UserID: admin.User, APIToken: token.Secret}
		created.PasswordLink, err = s.addPasswordLink(ctx, tx, admin.User, invitationLife)
		return err
	})
	return created, err
}

// addAccount returns the new account's administrator.
func addAccount(ctx context.Context, tx *store.Tx, name, adminEmail string) (Actor, error) {
	if err := fault.CheckName("name", name); err != nil {
		return Actor{}, err
	}
	id := tx.NewID()
	if _, err := tx.Insert(ctx, `INSERT INTO accounts (id, name) VALUES ($1, $2)`, id, name); err != nil {
		return Actor{}, err
	}
	user, err := addUser(ctx, tx, id, User{Email: adminEmail, Role: Admin})
	return Actor{Account: id, User: user.ID, Name: user.Email, Role: Admin}, err
}

const maxEmail = 254

// ParseEmail accepts one bare address, and makes it lower case so that it is found however it is typed.
func ParseEmail(text string) (string, error) {
	text = foldEmail(text)
	if address, err := netmail.ParseAddress(text); err != nil || address.Address != text || len(text) > maxEmail {
		return "", fault.Field("email", "%.100q is not an e-mail address", text)
	}
	return text, nil
}

func foldEmail(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
