package account

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/store"
)

// Colleagues lists the users of a scope's account by address, each as the actor that they would be.
func Colleagues(ctx context.Context, q store.Querier, scope store.Scope) ([]Actor, error) {
	columns := func(a *Actor) []any { return []any{&a.Account, &a.User, &a.Name, &a.Role} }

	colleagues, err := store.All(ctx, q, scope, columns,
		`SELECT account_id, id, email, role FROM users WHERE account_id = $account ORDER BY email`)
	if err != nil {
		return nil, fmt.Errorf("listing the account's users: %w", err)
	}
	return colleagues, nil
}
