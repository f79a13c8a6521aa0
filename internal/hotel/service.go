package hotel

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// MaxHotels is how many hotels one account may have.
const MaxHotels = 5000

// Service is the operations on hotels. Settings that change findings are set through the monitor.
type Service struct {
	DB     *store.DB
	Box    *secret.Box
	Egress egress.Policy
	Now    chrono.Clock
}

// Create adds a hotel to the actor's account.
func (s *Service) Create(ctx context.Context, actor account.Actor, details Details) (Hotel, error) {
	// Someone who reaches only some hotels would not reach the new one.
	if err := actor.RequireAllHotels(account.Member); err != nil {
		return Hotel{}, err
	}
	if err := details.Validate(); err != nil {
		return Hotel{}, err
	}

	h := Hotel{ID: s.DB.NewID(), Account: actor.Account, Details: details}
	added, err := s.DB.Insert(ctx, `
		INSERT INTO hotels (id, account_id, name, currency, timezone)
		SELECT $1, $2, $3, $4, $5
		WHERE (SELECT count(*) FROM hotels WHERE account_id = $2) < $6`,
		h.ID, h.Account, h.Name, h.Currency, h.Timezone, MaxHotels)
	if err != nil {
		return Hotel{}, fmt.Errorf("adding a hotel: %w", err)
	}
	if added == 0 {
		return Hotel{}, fault.New(fault.Invalid, "an account may have at most %d hotels", MaxHotels)
	}
	return h, nil
}

// Get finds one of the actor's hotels.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Hotel, error) {
	return Find(ctx, s.DB, actor, account.Viewer, id)
}

// Setup reads one of the actor's hotels with its settings.
func (s *Service) Setup(ctx context.Context, actor account.Actor, id ident.ID) (*Setup, error) {
	return FindSetup(ctx, s.DB, actor, account.Viewer, id)
}

// List pages through the actor's hotels, newest first.
func (s *Service) List(ctx context.Context, actor account.Actor, page store.Page) (store.List[Hotel], error) {
	if err := actor.Require(account.Viewer); err != nil {
		return store.List[Hotel]{}, err
	}

	var where store.Where
	where.And("id IN ($hotels)")

	list, err := hotels.List(ctx, s.DB, actor.Scope(), where, store.Order{}, page)
	if err != nil {
		return list, fmt.Errorf("listing hotels: %w", err)
	}
	return list, nil
}

// All is every hotel of the actor's, by name.
func (s *Service) All(ctx context.Context, actor account.Actor) ([]Hotel, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}

	all, err := hotels.All(ctx, s.DB, actor.Scope(), `WHERE id IN ($hotels) ORDER BY lower(name), id`)
	if err != nil {
		return nil, fmt.Errorf("listing hotels by name: %w", err)
	}
	return all, nil
}

// Delete removes a hotel with its readings, findings and deliveries.
func (s *Service) Delete(ctx context.Context, actor account.Actor, id ident.ID) error {
	deleteHotel := func(tx *store.Tx) error {
		h, err := Find(ctx, tx, actor, account.Admin, id)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, h.Scope(), `DELETE FROM hotels WHERE id IN ($hotels)`); err != nil {
			return fmt.Errorf("deleting a hotel: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "hotel.deleted", "%s", h.Name)
	}
	return store.RetryDeadlocks(func() error { return s.DB.Write(ctx, deleteHotel) })
}
