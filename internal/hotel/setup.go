package hotel

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Setup is a hotel with all its settings.
type Setup struct {
	Hotel
	Rooms     parity.Rooms
	RatePlans parity.RatePlans
	Taxes     parity.TaxRules
	Alerts

	revision int64 // how often the hotel had been locked when it was read
}

var setups = store.Table[Setup]{
	Name:   "hotels",
	Select: hotels.Select + ", revision, rooms, rate_plans, taxes, " + alertColumns,
	Columns: func(s *Setup) []any {
		settings := []any{&s.revision, store.JSON(&s.Rooms), store.JSON(&s.RatePlans), store.JSON(&s.Taxes)}
		return slices.Concat(hotels.Columns(&s.Hotel), settings, s.columns())
	},
}

// FindSetup is Find with the hotel's settings.
func FindSetup(
	ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID,
) (*Setup, error) {
	setup, err := setups.One(ctx, q, scopeOfOne(actor, id), `WHERE id IN ($hotels) AND account_id = $account`)
	if err != nil {
		return nil, store.OrMissing(fmt.Errorf("loading a hotel's settings: %w", err), "hotel")
	}
	return &setup, actor.Require(role)
}

// Setups reads some hotels with their settings, oldest first. It leaves out those that are not in the scope.
func Setups(ctx context.Context, q store.Querier, scope store.Scope, ids []ident.ID) ([]Setup, error) {
	all, err := setups.All(ctx, q, store.Unscoped, `WHERE id = ANY($1) ORDER BY id`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading hotels' settings: %w", err)
	}
	return slices.DeleteFunc(all, func(s Setup) bool { return !scope.Reaches(s.Account, s.ID) }), nil
}

// LockSetup is FindSetup that makes any other transaction that locks the hotel wait for this one.
func LockSetup(ctx context.Context, tx *store.Tx, actor account.Actor, role account.Role, id ident.ID) (*Setup, error) {
	setup, err := store.One(ctx, tx, scopeOfOne(actor, id), setups.Columns, `
		UPDATE hotels SET revision = revision + 1
		WHERE id IN ($hotels) AND account_id = $account
		RETURNING `+setups.Select)
	if err != nil {
		return nil, store.OrMissing(fmt.Errorf("locking a hotel: %w", err), "hotel")
	}
	return &setup, actor.Require(role)
}

// LockIfUnchanged locks a hotel that was only read, unless another transaction has locked it since.
func (s *Setup) LockIfUnchanged(ctx context.Context, tx *store.Tx) (bool, error) {
	locked, err := tx.Exec(ctx, s.Scope(),
		`UPDATE hotels SET revision = revision + 1 WHERE id IN ($hotels) AND revision = $1`, s.revision)
	if err != nil {
		return false, fmt.Errorf("locking a hotel: %w", err)
	}
	return locked > 0, nil
}

// saveSettings validates and stores a locked hotel's details, rooms, rate plans and taxes.
func (s *Setup) saveSettings(ctx context.Context, tx *store.Tx) error {
	if err := s.validateSettings(); err != nil {
		return err
	}

	_, err := tx.Exec(ctx, s.Scope(), `
		UPDATE hotels SET name = $1, currency = $2, timezone = $3, rooms = $4, rate_plans = $5, taxes = $6
		WHERE id IN ($hotels)`,
		s.Name, s.Currency, s.Timezone, store.JSON(&s.Rooms), store.JSON(&s.RatePlans), store.JSON(&s.Taxes))
	if err != nil {
		return fmt.Errorf("storing a hotel's settings: %w", err)
	}
	return nil
}

func (s *Setup) validateSettings() error {
	if err := s.Validate(); err != nil {
		return err
	}
	if err := s.Rooms.Validate(); err != nil {
		return err
	}
	if err := s.RatePlans.Validate(); err != nil {
		return err
	}
	return s.Taxes.Validate()
}

// SaveActivity stores a locked hotel's newest reading and counts of open findings.
func (s *Setup) SaveActivity(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, s.Scope(), `
		UPDATE hotels SET read_at = $1, open_confirmed = $2, open_seen_twice = $3, open_seen_once = $4
		WHERE id IN ($hotels)`,
		s.ReadAt, s.Open.Confirmed, s.Open.SeenTwice, s.Open.SeenOnce)
	if err != nil {
		return fmt.Errorf("storing a hotel's counts of findings: %w", err)
	}
	return nil
}
