package report

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// Sellers lists those that have ever undercut one of the actor's hotels.
func (s *Service) Sellers(ctx context.Context, actor account.Actor) ([]parity.Channel, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}
	return finding.Sellers(ctx, s.DB, actor.Scope())
}

// HotelSellers lists those that have ever undercut a hotel.
func (s *Service) HotelSellers(ctx context.Context, h hotel.Hotel) ([]parity.Channel, error) {
	return finding.Sellers(ctx, s.DB, h.Scope())
}

// HotelOwners lists, by address, the users who may own a hotel's cases.
func (s *Service) HotelOwners(ctx context.Context, h hotel.Hotel) ([]account.Actor, error) {
	return s.ownersIn(ctx, setOf(h))
}

func (s *Service) ownersIn(ctx context.Context, set hotelSet) ([]account.Actor, error) {
	users, err := account.Colleagues(ctx, s.DB, set.scope)
	if err != nil {
		return nil, err
	}

	return slices.DeleteFunc(users, func(user account.Actor) bool {
		reaches := func(h hotel.Hotel) bool { return user.Scope().Reaches(h.Account, h.ID) }
		return !user.Role.Includes(account.Member) || !slices.ContainsFunc(set.hotels, reaches)
	}), nil
}
