package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// RoleChange is what a user may do from now on.
type RoleChange struct {
	Role account.Role `json:"role" enum:"admin,member,viewer"`
}

// Team adds the routes of users.
func (a *API) Team() {
	g := a.group("Team", "The account's users. An account always keeps an administrator of all hotels.")

	handle(g, route{
		pattern: "GET /users",
		id:      "listUsers",
		summary: "List users",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[account.User], error) {
		return a.accounts.Team(ctx, actor, *in)
	})

	handle(g, route{
		pattern: "POST /invitations",
		id:      "inviteUser",
		summary: "Invite a user",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body account.Invitee }) (account.Invitation, error) {
		return a.accounts.Invite(ctx, actor, in.Body)
	})

	handleEmpty(g, route{
		pattern: "PATCH /users/{id}",
		id:      "changeRole",
		summary: "Change a user's role",
	}, func(ctx context.Context, actor account.Actor, in *withBody[RoleChange]) error {
		return a.accounts.SetRole(ctx, actor, in.ID, in.Body.Role)
	})

	handleEmpty(g, route{
		pattern: "PUT /users/{id}/hotels",
		id:      "setUserHotels",
		summary: "Set a user's hotels",
	}, func(ctx context.Context, actor account.Actor, in *withBody[account.Selection]) error {
		return a.accounts.SetHotels(ctx, actor, in.ID, in.Body)
	})

	handleEmpty(g, route{
		pattern: "DELETE /users/{id}",
		id:      "removeUser",
		summary: "Remove a user and their tokens",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return a.accounts.RemoveUser(ctx, actor, in.ID)
	})
}
