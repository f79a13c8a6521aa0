package account

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Named finds an account by its id or name, for an operator's command. With neither it finds the only account.
func (s *Service) Named(ctx context.Context, wanted string) (Account, error) {
	const listed = 20

	columns := func(a *Account) []any { return []any{&a.ID, &a.Name} }
	all, err := store.All(ctx, s.DB, store.Unscoped, columns, `SELECT id, name FROM accounts ORDER BY id`)
	if err != nil {
		return Account{}, fmt.Errorf("listing the accounts: %w", err)
	}
	if len(all) == 0 {
		return Account{}, errors.New("there is no account yet; make one with stayparity account create")
	}

	var found []Account
	for _, a := range all {
		if wanted == "" || a.ID == ident.Parse(wanted) || strings.EqualFold(a.Name, wanted) {
			found = append(found, a)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}

	var list strings.Builder
	for _, a := range all[:min(len(all), listed)] {
		fmt.Fprintf(&list, "\n  %s  %s", a.ID, a.Name)
	}
	return Account{}, fmt.Errorf("name one account with --account:%s", &list)
}
