package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// MaxTokens is how many API tokens one user may have.
const MaxTokens = 100

// TokenDetails is what a user says of an API token. It never reaches more hotels than its user does.
type TokenDetails struct {
	Name       string `json:"name" maxLength:"200" doc:"What it is for."`
	ChecksOnly bool   `json:"checksOnly" required:"false" doc:"It may post checks and do nothing else."`
	Selection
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
	Name:   "api_tokens",
	Select: "id, name, checks_only, selection, (SELECT email FROM users WHERE users.id = user_id), created_at",
	Columns: func(t *Token) []any {
		return []any{&t.ID, &t.Name, &t.ChecksOnly, store.JSON(&t.Selection), &t.Owner, &t.CreatedAt}
	},
	ID: func(t *Token) ident.ID { return t.ID },
}

// CreateToken makes a token that acts for the actor.
func (s *Service) CreateToken(ctx context.Context, actor Actor, details TokenDetails) (token Token, err error) {
	if err := actor.Require(Member); err != nil {
		return Token{}, err
	}
	if err := fault.CheckName("name", details.Name); err != nil {
		return Token{}, err
	}
	if details.Selection, err = Grant(ctx, s.DB, actor, details.Selection); err != nil {
		return Token{}, err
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
	token := Token{
		ID:           tx.NewID(),
		TokenDetails: details,
		Owner:        owner.Name,
		CreatedAt:    s.Now(),
		Secret:       secret.NewToken("sp_"),
	}

	added, err := tx.Insert(ctx, `
		INSERT INTO api_tokens (id, user_id, hash, name, checks_only, selection, created_at)
		SELECT $1, $2, $3, $4, $5, $6, $7
		WHERE (SELECT count(*) FROM api_tokens WHERE user_id = $2) < $8`,
		token.ID, owner.User, secret.Hash(token.Secret), token.Name, token.ChecksOnly,
		store.JSON(&token.Selection), token.CreatedAt, MaxTokens)
	if err != nil {
		return Token{}, fmt.Errorf("adding a token: %w", err)
	}
	if added == 0 {
		return Token{}, fault.New(fault.Invalid, "a user may have at most %d tokens; revoke one first", MaxTokens)
	}
	return token, nil
}

// tokensManagedBy selects the actor's own tokens or, for an administrator of all hotels, the whole account's.
func tokensManagedBy(actor Actor) store.Where {
	var where store.Where
	where.And("user_id IN (SELECT id FROM users WHERE account_id = $account)")
	where.AndIf(actor.Role != Admin || actor.Limited, "user_id = ?", actor.User)
	return where
}

// Tokens pages through the tokens that the actor manages, newest first.
func (s *Service) Tokens(ctx context.Context, actor Actor, page store.Page) (store.List[Token], error) {
	if err := actor.Require(Viewer); err != nil {
		return store.List[Token]{}, err
	}

	list, err := tokens.List(ctx, s.DB, actor.Scope(), tokensManagedBy(actor), store.Order{}, page)
	if err != nil {
		return store.List[Token]{}, err
	}

	var shown []Token
	for _, token := range list.Items {
		reached, err := reachesToken(ctx, s.DB, actor, token)
		if err != nil {
			return store.List[Token]{}, err
		}
		if reached {
			token.Selection = token.VisibleTo(actor)
			shown = append(shown, token)
		}
	}
	list.Items = shown
	return list, nil
}

// RevokeToken ends a token at once.
func (s *Service) RevokeToken(ctx context.Context, actor Actor, id ident.ID) error {
	if err := actor.Require(Member); err != nil {
		return err
	}
	where := tokensManagedBy(actor)
	where.And("id = ?", id)

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		token, err := tokens.One(ctx, tx, actor.Scope(), where.SQL(), where.Args...)
		if err != nil {
			return store.OrMissing(fmt.Errorf("finding a token: %w", err), "token")
		}
		reached, err := reachesToken(ctx, tx, actor, token)
		if err != nil {
			return err
		}
		if !reached {
			return fault.Missing("token")
		}

		if _, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM api_tokens`+where.SQL(), where.Args...); err != nil {
			return fmt.Errorf("revoking a token: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "token.revoked", "%s", token.Name)
	})
}

// reachesToken keeps a token for one hotel from seeing or revoking its user's tokens for others.
func reachesToken(ctx context.Context, q store.Querier, actor Actor, token Token) (bool, error) {
	if !actor.Limited {
		return true, nil
	}

	owner, _, err := FindUser(ctx, q, actor.Account, token.Owner)
	if err != nil {
		return false, err
	}
	holder, err := owner.narrowedTo(ctx, q, token.Selection)
	if err != nil {
		return false, err
	}
	return holder.Limited && len(common(holder.Hotels, actor.Hotels)) == len(holder.Hotels), nil
}

// Authenticate finds who an API token acts for. A token has its user's present role, and at most their hotels.
func (s *Service) Authenticate(ctx context.Context, token string) (Actor, error) {
	var checksOnly bool
	var ofUser, ofToken Selection
	columns := func(a *Actor) []any {
		return []any{&a.Account, &a.User, &a.Name, &a.Role, store.JSON(&ofUser), store.JSON(&ofToken), &checksOnly}
	}

	actor, err := store.One(ctx, s.DB, store.Unscoped, columns, `
		SELECT u.account_id, u.id, u.email, u.role, u.selection, t.selection, t.checks_only
		FROM api_tokens t JOIN users u ON u.id = t.user_id
		WHERE t.hash = $1`, secret.Hash(token))
	if errors.Is(err, sql.ErrNoRows) {
		return Actor{}, fault.New(fault.Unauthorized, "send a valid API token as Authorization: Bearer TOKEN")
	}
	if err != nil {
		return Actor{}, fmt.Errorf("finding a token: %w", err)
	}

	if checksOnly {
		if !actor.Role.Includes(Poster) {
			return Actor{}, fault.New(fault.Forbidden, "this token's user is now a viewer, who may not post checks")
		}
		actor.Role = Poster
	}

	actor, err = actor.narrowedTo(ctx, s.DB, ofUser)
	if err != nil {
		return Actor{}, err
	}
	return actor.narrowedTo(ctx, s.DB, ofToken)
}
