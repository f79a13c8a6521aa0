package alert

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Filter narrows a list of deliveries. A zero field does not.
type Filter struct {
	Status  Status `query:"status" enum:"pending,delivered,failed,cancelled"`
	Finding string `query:"disparityId"`
}

// reachedBy selects an actor's deliveries. The test of a destination is about no hotel, and goes with the destination.
func (s *Service) reachedBy(ctx context.Context, actor account.Actor) (store.Where, error) {
	var where store.Where
	where.And(inScope)
	if !actor.Limited {
		return where, nil
	}

	own, err := destinationsWithin(ctx, s.DB, actor)
	if err != nil {
		return store.Where{}, err
	}
	var ids []ident.ID
	for _, d := range own {
		ids = append(ids, d.ID)
	}
	where.And("(hotel_id IS NOT NULL OR destination_id = ANY(?))", store.AnyOf(ids))
	return where, nil
}

// Get finds one of the actor's deliveries.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Delivery, error) {
	where, err := s.reachedBy(ctx, actor)
	if err != nil {
		return Delivery{}, err
	}
	where.And("id = ?", id)

	delivery, err := deliveries.One(ctx, s.DB, actor.Scope(), where.SQL(), where.Args...)
	if err != nil {
		return Delivery{}, store.OrMissing(err, "delivery")
	}
	return delivery, actor.Require(account.Viewer)
}

// List pages through the deliveries about a hotel, newest first.
func (s *Service) List(
	ctx context.Context, actor account.Actor, hotelID ident.ID, filter Filter, page store.Page,
) (store.List[Delivery], error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return store.List[Delivery]{}, err
	}

	var where store.Where
	where.AndIf(filter.Finding == "", "hotel_id IN ($hotels)")
	where.AndIf(filter.Finding != "", inScope)
	return s.list(ctx, h.Scope(), where, filter, page)
}

// ListOfDestination pages through a destination's deliveries, newest first.
func (s *Service) ListOfDestination(
	ctx context.Context, actor account.Actor, id ident.ID, filter Filter, page store.Page,
) (store.List[Delivery], error) {
	if _, err := findDestination(ctx, s.DB, actor, account.Viewer, id); err != nil {
		return store.List[Delivery]{}, err
	}

	var where store.Where
	where.And("destination_id = ? AND "+inScope, id)
	return s.list(ctx, actor.Scope(), where, filter, page)
}

// Failures pages through the failed deliveries of all the actor's hotels, newest first.
func (s *Service) Failures(ctx context.Context, actor account.Actor, page store.Page) (store.List[Delivery], error) {
	if err := actor.Require(account.Viewer); err != nil {
		return store.List[Delivery]{}, err
	}

	where, err := s.reachedBy(ctx, actor)
	if err != nil {
		return store.List[Delivery]{}, err
	}
	return s.list(ctx, actor.Scope(), where, Filter{Status: Failed}, page)
}

func (s *Service) list(
	ctx context.Context, scope store.Scope, where store.Where, filter Filter, page store.Page,
) (store.List[Delivery], error) {
	if !slices.Contains([]Status{"", Pending, Delivered, Failed, Cancelled}, filter.Status) {
		return store.List[Delivery]{}, fault.Field("status", "must be pending, delivered, failed or cancelled")
	}

	// The status is spelt out, so that the planner can use its partial index.
	where.AndIf(filter.Status != "", "status = '"+string(filter.Status)+"'")
	where.AndIf(filter.Finding != "", "finding_id = ?", ident.Parse(filter.Finding))

	list, err := deliveries.List(ctx, s.DB, scope, where, store.Order{}, page)
	if err != nil {
		return store.List[Delivery]{}, fmt.Errorf("listing deliveries: %w", err)
	}
	return list, nil
}

// CountFailures counts the failed deliveries that a selection takes.
func (s *Service) CountFailures(ctx context.Context, actor account.Actor, which Failures) (int, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return 0, err
	}

	where, err := s.whereFailed(ctx, actor, which)
	if err != nil {
		return 0, err
	}
	count, err := store.Value[int](ctx, s.DB, actor.Scope(),
		`SELECT count(*) FROM deliveries`+where.SQL(), where.Args...)
	if err != nil {
		return 0, fmt.Errorf("counting failed deliveries: %w", err)
	}
	return count, nil
}
