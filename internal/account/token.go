package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// MaxTokens is how many API tokens one user may have.
const MaxTokens = 100

// TokenDetails is what a user says of an API token.
type TokenDetails struct {
	Name       string `json:"name" maxLength:"200" doc:"What it is for."`
	ChecksOnly bool   `json:"checksOnly" required:"false" doc:"It may post checks and do nothing else."`
}

// Token is an API token.
type Token struct {
	ID ident.ID `json:"id"`
	TokenDetails
	Owner     string         `json:"owner" doc:"The address of the user that it acts for."`
	CreatedAt chrono.Instant `json:"createdAt"`
	Secret    string         `json:"token,omitzero" doc:"Given only when the token is created."`
}

var tokens = store.Table[Token]{
	Name: "api_tokens", Select: "id, name, checks_only, (SELECT email FROM users WHERE users.id = user_id), created_at",
	Columns: func(t *Token) []any { return []any{&t.ID, &t.Name, &t.ChecksOnly, &t.Owner, &t.CreatedAt} },
	ID:      func(t *Token) ident.ID { return t.ID },
}

// CreateToken makes a token that acts for the actor.
func (s *Service) CreateToken(ctx context.Context, actor Actor, details TokenDetails) (token Token, err error) {
	if err := cmp.Or(actor.Require(Member), fault.CheckName("name", details.Name)); err != nil {
		return token, err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if token, err = s.addToken(ctx, tx, actor, details); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "token.created", "%s", details.Name)
	})
	return token, err
}

func (s *Service) addToken(ctx context.Context, tx *store.Tx, owner Actor, details TokenDetails) (Token, error) {
	token := Token{tx.NewID(), details, owner.Name, s.Now(), secret.NewToken("sp_")}
	added, err := tx.Insert(ctx, `INSERT INTO api_tokens (id, user_id, hash, name, checks_only, created_at)
		SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT count(*) FROM api_tokens WHERE user_id = $2) < $7`,
		token.ID, owner.User, secret.Hash(token.Secret), token.Name, token.ChecksOnly, token.CreatedAt, MaxTokens)
	if err == nil && added == 0 {
		err = fault.New(fault.Invalid, "a user may have at most %d tokens; revoke one first", MaxTokens)
	}
	return token, err
}

// tokensOf selects a member's own tokens and, for an administrator, the whole account's.
func tokensOf(actor Actor) (where store.Where) {
	where.And("user_id IN (SELECT id FROM users WHERE account_id = ?)", actor.Account)
	where.AndIf(actor.Role != Admin, "user_id = ?", actor.User)
	return where
}

// Tokens pages through the tokens that the actor may revoke, newest first.
func (s *Service) Tokens(ctx context.Context, actor Actor, page store.Page) (store.List[Token], error) {
	if err := actor.Require(Member); err != nil {
		return store.List[Token]{}, err
	}
	return tokens.List(ctx, s.DB, store.Unscoped, tokensOf(actor), store.Order{}, page)
}

// RevokeToken ends a token at once.
func (s *Service) RevokeToken(ctx context.Context, actor Actor, id ident.ID) error {
	if err := actor.Require(Member); err != nil {
		return err
	}
	where := tokensOf(actor)
	where.And("id = ?", id)
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		name, err := store.Value[string](ctx, tx, store.Unscoped, `DELETE FROM api_tokens`+where.SQL()+` RETURNING name`, where.Args...)
		if err != nil {
			return store.OrMissing(err, "token")
		}
		return actor.Audit(ctx, tx, s.Now(), "token.revoked", "%s", name)
	})
}

func (a *Actor) columns() []any { return []any{&a.Account, &a.User, &a.Name, &a.Role} }

// Authenticate finds who an API token acts for. A token has its user's present role.
func (s *Service) Authenticate(ctx context.Context, token string) (Actor, error) {
	actor, err := store.One(ctx, s.DB, store.Unscoped, (*Actor).columns, `
		SELECT u.account_id, u.id, u.email, CASE WHEN t.checks_only THEN 'poster' ELSE u.role END
		FROM api_tokens t JOIN users u ON u.id = t.user_id WHERE t.hash = $1`, secret.Hash(token))
	if errors.Is(err, sql.ErrNoRows) {
		return Actor{}, fault.New(fault.Unauthorized, "send a valid API token as Authorization: Bearer TOKEN")
	}
	return actor, err
}
