package account

import (
	"context"
	"net/mail"
	"strings"

	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations on accounts.
type Service struct {
	DB  *store.DB
	Now chrono.Clock
}

// Created is a new account and the way into it.
type Created struct {
	AccountID ident.ID `json:"accountId"`
	UserID    ident.ID `json:"userId"`
	APIToken  string   `json:"apiToken"`
}

// Create makes an account with one administrator, who gets an API token.
func (s *Service) Create(ctx context.Context, name, adminEmail string) (Created, error) {
	if err := fault.CheckName("name", name); err != nil {
		return Created{}, err
	}
	email, err := ParseEmail(adminEmail)
	if err != nil {
		return Created{}, err
	}
	created := Created{AccountID: s.DB.NewID(), UserID: s.DB.NewID()}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, `INSERT INTO accounts (id, name) VALUES ($1, $2)`, created.AccountID, name); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `INSERT INTO users (id, account_id, email, role) VALUES ($1, $2, $3, $4)`, created.UserID, created.AccountID, email, Admin)
		if store.IsDuplicate(err) {
			return fault.Field("email", "%s already belongs to a user", email)
		}
		if err != nil {
			return err
		}
		created.APIToken, err = s.addToken(ctx, tx, created.UserID, "First token", false)
		return err
	})
	return created, err
}

const maxEmail = 254

// ParseEmail accepts one bare address, and makes it lower case so that it is found however it is typed.
func ParseEmail(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if address, err := mail.ParseAddress(text); err != nil || address.Address != text || len(text) > maxEmail {
		return "", fault.Field("email", "%.100q is not an e-mail address", text)
	}
	return text, nil
}
