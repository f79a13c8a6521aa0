package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// Tokens adds the routes of API tokens.
func (a *API) Tokens() {
	g := a.group("Tokens", "API tokens. Members see and revoke their own, and administrators everyone's.")

	handle(g, route{
		pattern: "GET /tokens",
		id:      "listTokens",
		summary: "List tokens",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[account.Token], error) {
		return a.accounts.Tokens(ctx, actor, *in)
	})

	handle(g, route{
		pattern: "POST /tokens",
		id:      "createToken",
		summary: "Create a token",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body account.TokenDetails }) (account.Token, error) {
		return a.accounts.CreateToken(ctx, actor, in.Body)
	})

	handleEmpty(g, route{
		pattern: "DELETE /tokens/{id}",
		id:      "revokeToken",
		summary: "Revoke a token",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return a.accounts.RevokeToken(ctx, actor, in.ID)
	})
}
