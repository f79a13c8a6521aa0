package account

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/store"
)

// Colleagues lists the users of a scope's account by address, each as the actor that they would be.
func Colleagues(ctx context.Context, q store.Querier, scope store.Scope) ([]Actor, error) {
	team, err := users.All(ctx, q, scope, `WHERE account_id = $account ORDER BY email`)
	if err != nil {
		return nil, fmt.Errorf("listing the account's users: %w", err)
	}
	inRegion, err := hotelsByRegion(ctx, q, store.AccountScope(scope.Account()))
	if err != nil {
		return nil, err
	}

	colleagues := make([]Actor, len(team))
	for i, user := range team {
		hotels := user.Hotels
		for _, region := range user.Regions {
			hotels = append(hotels, inRegion[region]...)
		}

		colleagues[i] = Actor{
			Account: scope.Account(),
			User:    user.ID,
			Name:    user.Email,
			Role:    user.Role,
			Limited: !user.AllHotels,
			Hotels:  distinct(hotels),
			Regions: user.Regions,
		}
	}
	return colleagues, nil
}
