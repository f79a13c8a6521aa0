package account

import (
	"context"
	"database/sql"
	"errors"

	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/secret"
	"github.com/stayparity/stayparity/internal/store"
)

func (s *Service) addToken(ctx context.Context, tx *store.Tx, user ident.ID, name string, checksOnly bool) (string, error) {
	token := secret.NewToken("sp_")
	_, err := tx.Exec(ctx, `INSERT INTO api_tokens (id, user_id, hash, name, checks_only, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		tx.NewID(), user, secret.Hash(token), name, checksOnly, s.Now())
	return token, err
}

// Authenticate finds who an API token acts for. A token has its user's present role.
func (s *Service) Authenticate(ctx context.Context, token string) (Actor, error) {
	actor, err := store.One(ctx, s.DB, func(a *Actor) []any { return []any{&a.Account, &a.User, &a.Name, &a.Role} }, `
		SELECT u.account_id, u.id, u.email, CASE WHEN t.checks_only THEN 'poster' ELSE u.role END
		FROM api_tokens t JOIN users u ON u.id = t.user_id WHERE t.hash = $1`, secret.Hash(token))
	if errors.Is(err, sql.ErrNoRows) {
		return Actor{}, fault.New(fault.Unauthorized, "send a valid API token as Authorization: Bearer TOKEN")
	}
	return actor, err
}
