package hotel

import (
	"context"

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

	revision int64
}

var setups = store.Table[Setup]{
	Name: "hotels", Select: Table.Select + ", revision, rooms, rate_plans, taxes, " + AlertsColumns,
	Columns: func(s *Setup) []any {
		return append(append(Table.Columns(&s.Hotel), &s.revision, store.JSON(&s.Rooms), store.JSON(&s.RatePlans), store.JSON(&s.Taxes)), s.Alerts.Columns()...) //nolint:staticcheck // says whose columns
	},
}

// Setup reads one of the actor's hotels with its settings.
func (s *Service) Setup(ctx context.Context, actor account.Actor, id ident.ID) (*Setup, error) {
	return FindSetup(ctx, s.DB, actor, account.Member, id)
}

// FindSetup is Find with the hotel's settings.
func FindSetup(ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID) (*Setup, error) {
	return findSetup(ctx, q, actor, role, id, `SELECT `+setups.Select+` FROM hotels WHERE id = $1 AND account_id = $2`)
}

// LockSetup reads a hotel's setup, and makes any other transaction that locks the hotel wait for this one.
func LockSetup(ctx context.Context, tx *store.Tx, actor account.Actor, role account.Role, id ident.ID) (*Setup, error) {
	return findSetup(ctx, tx, actor, role, id, `UPDATE hotels SET revision = revision + 1 WHERE id = $1 AND account_id = $2 RETURNING `+setups.Select)
}

// LockIfUnchanged locks a hotel that was only read, unless another transaction has locked it since.
func (s *Setup) LockIfUnchanged(ctx context.Context, tx *store.Tx) (bool, error) {
	locked, err := tx.Exec(ctx, store.Unscoped, `UPDATE hotels SET revision = revision + 1 WHERE id = $1 AND revision = $2`, s.ID, s.revision)
	return locked > 0, err
}

func findSetup(ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID, query string) (*Setup, error) {
	setup, err := store.One(ctx, q, store.Unscoped, setups.Columns, query, id, actor.Account)
	if err != nil {
		return nil, store.OrMissing(err, "hotel")
	}
	return &setup, actor.Require(role)
}

// SaveSettings validates and stores a locked hotel's details, rooms, rate plans and taxes.
func (s *Setup) SaveSettings(ctx context.Context, tx *store.Tx) error {
	for _, validate := range []func() error{s.Details.Validate, s.Rooms.Validate, s.RatePlans.Validate, s.Taxes.Validate} { //nolint:staticcheck // says what is validated
		if err := validate(); err != nil {
			return err
		}
	}
	_, err := tx.Exec(ctx, store.Unscoped, `UPDATE hotels SET name = $2, currency = $3, timezone = $4, rooms = $5, rate_plans = $6, taxes = $7 WHERE id = $1`,
		s.ID, s.Name, s.Currency, s.Timezone, store.JSON(&s.Rooms), store.JSON(&s.RatePlans), store.JSON(&s.Taxes))
	return err
}

// SaveActivity stores a locked hotel's newest reading and counts of open findings.
func (s *Setup) SaveActivity(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, store.Unscoped, `UPDATE hotels SET read_at = $2, open_confirmed = $3, open_seen_twice = $4, open_seen_once = $5 WHERE id = $1`,
		s.ID, s.ReadAt, s.Open.Confirmed, s.Open.SeenTwice, s.Open.SeenOnce)
	return err
}

// Add counts findings of one trust in or, with a negative count, out.
func (c *OpenCounts) Add(trust parity.Trust, count int) {
	switch trust {
	case parity.Confirmed:
		c.Confirmed += count
	case parity.SeenTwice:
		c.SeenTwice += count
	case parity.SeenOnce:
		c.SeenOnce += count
	}
}

// Total is all open findings.
func (c OpenCounts) Total() int { return c.Confirmed + c.SeenTwice + c.SeenOnce }
