package account

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// KeepAddress notes an address that an account sends mail to. Recipients and destinations refer to that row, so
// they go when a user with the address is removed, whether they were added before the user or after.
func KeepAddress(ctx context.Context, tx *store.Tx, account ident.ID, email string) error {
	_, err := tx.Insert(ctx,
		`INSERT INTO addresses (account_id, email) VALUES ($1, $2) ON CONFLICT DO NOTHING`, account, email)
	if err != nil {
		return fmt.Errorf("storing an address: %w", err)
	}
	return nil
}

func deleteAddress(ctx context.Context, tx *store.Tx, actor Actor, email string) error {
	_, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM addresses WHERE account_id = $account AND email = $1`, email)
	if err != nil {
		return fmt.Errorf("deleting an address: %w", err)
	}
	return nil
}
