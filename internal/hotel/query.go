package hotel

import (
	"context"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

var hotels = store.Table[Hotel]{
	Name: "hotels",
	Select: `id, account_id, name, currency, timezone,
		read_at, open_confirmed, open_seen_twice, open_seen_once`,
	Columns: func(h *Hotel) []any {
		return []any{
			&h.ID, &h.Account, &h.Name, &h.Currency, &h.Timezone,
			&h.ReadAt, &h.Open.Confirmed, &h.Open.SeenTwice, &h.Open.SeenOnce,
		}
	},
	ID: func(h *Hotel) ident.ID { return h.ID },
}

// Find is how an operation on a hotel starts: one that the actor does not reach is missing, and a lesser role
// is refused.
func Find(ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID) (Hotel, error) {
	h, err := hotels.One(ctx, q, scopeOfOne(actor, id), `WHERE id IN ($hotels) AND account_id = $account`)
	if err != nil {
		return Hotel{}, store.OrMissing(fmt.Errorf("loading a hotel: %w", err), "hotel")
	}
	return h, actor.Require(role)
}

// scopeOfOne narrows an actor's scope to one id, so that finding a hotel does not list all of its account's.
// The id comes from a request, so the query must check the account too.
func scopeOfOne(actor account.Actor, id ident.ID) store.Scope {
	if !actor.Scope().Reaches(actor.Account, id) {
		return store.HotelsScope(actor.Account)
	}
	return store.HotelsScope(actor.Account, id)
}

// All is every hotel in a scope, oldest first.
func All(ctx context.Context, q store.Querier, scope store.Scope) ([]Hotel, error) {
	all, err := hotels.All(ctx, q, scope, `WHERE id IN ($hotels) ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("listing hotels: %w", err)
	}
	return all, nil
}

// urgency sorts by confirmed findings, then by those seen twice, then by the rest.
const urgency = `CAST(open_confirmed AS BIGINT) * 1000000000000
	+ CAST(open_seen_twice AS BIGINT) * 1000000
	+ open_seen_once`

// MostUrgent pages through the hotels whose name contains a text, which may be empty. Those with the most
// trusted findings come first.
func MostUrgent(
	ctx context.Context, q store.Querier, scope store.Scope, search string, page store.Page,
) (store.List[Hotel], error) {
	var where store.Where
	where.And("id IN ($hotels)")

	if search != "" {
		found, err := idsByName(ctx, q, scope, search)
		if err != nil {
			return store.List[Hotel]{}, err
		}
		where.And("id = ANY(?)", store.AnyOf(found))
	}

	list, err := hotels.List(ctx, q, scope, where, store.Order{By: urgency}, page)
	if err != nil {
		return list, fmt.Errorf("listing hotels by urgency: %w", err)
	}
	return list, nil
}

// idsByName matches names in Go, because the two databases fold letter case and accents differently.
func idsByName(ctx context.Context, q store.Querier, scope store.Scope, search string) ([]ident.ID, error) {
	all, err := All(ctx, q, scope)
	if err != nil {
		return nil, err
	}

	var found []ident.ID
	for _, h := range all {
		if strings.Contains(parity.Fold(h.Name), parity.Fold(search)) {
			found = append(found, h.ID)
		}
	}
	return found, nil
}
