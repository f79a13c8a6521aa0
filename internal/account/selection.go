package account

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Selection is a choice among an account's hotels: some regions and some hotels or, with neither, all.
// It keeps the ids of regions and hotels that were deleted, so that deleting the last never turns it into all.
type Selection struct {
	Regions []ident.ID `json:"regionIds,omitempty" maxItems:"200" doc:"Regions, with the hotels that join them later."`
	Hotels  []ident.ID `json:"hotelIds,omitempty" maxItems:"5000" doc:"Leave out this and regionIds for all hotels."`
}

// IsAll reports that the selection is every hotel of the account.
func (s Selection) IsAll() bool { return len(s.Regions) == 0 && len(s.Hotels) == 0 }

// Includes reports whether a hotel, which is in the given regions, is selected.
func (s Selection) Includes(hotel ident.ID, regionsOfHotel []ident.ID) bool {
	return s.IsAll() || slices.Contains(s.Hotels, hotel) || len(common(regionsOfHotel, s.Regions)) > 0
}

// Scope is the hotels that the selection includes at present.
func (s Selection) Scope(ctx context.Context, q store.Querier, account ident.ID) (store.Scope, error) {
	actor, err := System(account).narrowedTo(ctx, q, s)
	if err != nil {
		return store.Scope{}, err
	}
	return actor.Scope(), nil
}

// hotelsWithin lists the selected hotels that exist within a scope. The selection must not be all.
func (s Selection) hotelsWithin(ctx context.Context, q store.Querier, scope store.Scope) ([]ident.ID, error) {
	inRegions, err := store.Values[ident.ID](ctx, q, scope, `
		SELECT hotel_id FROM region_hotels
		WHERE hotel_id IN ($hotels) AND region_id = ANY($1)`, store.AnyOf(s.Regions))
	if err != nil {
		return nil, fmt.Errorf("finding the regions' hotels: %w", err)
	}
	return scope.Reached(ctx, q, append(inRegions, s.Hotels...))
}

// DropDeleted takes the regions and hotels that no longer exist out of some selections, so that they hide
// nothing from those who reach all the rest. A selection of which nothing would be left stays as it is.
func DropDeleted(ctx context.Context, q store.Querier, account ident.ID, selections ...*Selection) error {
	var named Selection
	for _, selection := range selections {
		named.Regions = append(named.Regions, selection.Regions...)
		named.Hotels = append(named.Hotels, selection.Hotels...)
	}
	if named.IsAll() {
		return nil
	}

	scope := store.AccountScope(account)
	hotels, err := scope.Reached(ctx, q, distinct(named.Hotels))
	if err != nil {
		return err
	}
	regions, err := store.Values[ident.ID](ctx, q, scope, `SELECT id FROM regions WHERE account_id = $account`)
	if err != nil {
		return fmt.Errorf("listing the regions: %w", err)
	}

	for _, selection := range selections {
		left := Selection{Regions: common(selection.Regions, regions), Hotels: common(selection.Hotels, hotels)}
		if !left.IsAll() {
			*selection = left
		}
	}
	return nil
}

// VisibleTo leaves out the regions and hotels that an actor does not reach. It is only for showing:
// what is left may be empty, and is then not all.
func (s Selection) VisibleTo(actor Actor) Selection {
	if !actor.Limited {
		return s
	}
	return Selection{
		Regions: common(s.Regions, actor.Regions),
		Hotels:  common(s.Hotels, actor.Hotels),
	}
}

// Covers reports whether the actor reaches all that a selection includes, now and when its regions grow.
func (a Actor) Covers(selection Selection) bool {
	if !a.Limited {
		return true
	}
	visible := selection.VisibleTo(a)
	return !selection.IsAll() &&
		len(visible.Regions) == len(selection.Regions) &&
		len(visible.Hotels) == len(selection.Hotels)
}

// Grant checks a selection that an actor wants to give to a user, a token or a destination, and returns it
// as it is to be stored. Nobody grants more than they have, so a limited actor's "all" is all of their own.
func Grant(ctx context.Context, q store.Querier, actor Actor, wanted Selection) (Selection, error) {
	if wanted.IsAll() {
		return grantAll(ctx, q, actor, wanted)
	}
	granted := Selection{Regions: distinct(wanted.Regions), Hotels: distinct(wanted.Hotels)}

	hotels, err := actor.Scope().Reached(ctx, q, granted.Hotels)
	if err != nil {
		return Selection{}, err
	}
	if len(hotels) < len(granted.Hotels) {
		return Selection{}, fault.Missing("hotel")
	}

	regions, err := store.Value[int](ctx, q, actor.Scope(),
		`SELECT count(*) FROM regions WHERE account_id = $account AND id = ANY($1)`, store.AnyOf(granted.Regions))
	if err != nil {
		return Selection{}, fmt.Errorf("counting the regions: %w", err)
	}
	if regions < len(granted.Regions) || !actor.Covers(granted) {
		return Selection{}, fault.Missing("region")
	}
	return granted, nil
}

func grantAll(ctx context.Context, q store.Querier, actor Actor, wanted Selection) (Selection, error) {
	// A program that worked out an empty list did not mean every hotel.
	if wanted.Hotels != nil || wanted.Regions != nil {
		return Selection{}, fault.Field("hotelIds", "choose at least one hotel or region, or leave both out for all")
	}
	if !actor.Limited {
		return Selection{}, nil
	}

	// A hotel that the actor reaches through a region is granted through it too, and so leaves with it.
	inRegions, err := Selection{Regions: actor.Regions}.hotelsWithin(ctx, q, actor.Scope())
	if err != nil {
		return Selection{}, err
	}
	own := Selection{Regions: actor.Regions}
	for _, hotel := range actor.Hotels {
		if !slices.Contains(inRegions, hotel) {
			own.Hotels = append(own.Hotels, hotel)
		}
	}

	if own.IsAll() {
		return Selection{}, fault.New(fault.Forbidden, "you reach no hotel, so you have none to give")
	}
	return own, nil
}

// common is the ids of a that are also in b.
func common(a, b []ident.ID) []ident.ID {
	inB := make(map[ident.ID]bool, len(b))
	for _, id := range b {
		inB[id] = true
	}

	var both []ident.ID
	for _, id := range a {
		if inB[id] {
			both = append(both, id)
		}
	}
	return both
}

func distinct(ids []ident.ID) []ident.ID {
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}
