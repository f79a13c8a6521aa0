package connect

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// slotsPerAccount is how many of an account's hotels are checked at a time.
const slotsPerAccount = 8

// Slot is some of an account's hotels, which are checked one after another. A hotel never leaves its slot.
type Slot struct {
	Account ident.ID
	Number  int
}

// addSchedule gives a hotel the default plan and the next slot, unless it has a schedule already.
func addSchedule(ctx context.Context, tx *store.Tx, h hotel.Hotel) error {
	others, err := store.Value[int](ctx, tx, h.Scope(), `SELECT count(*) FROM schedules WHERE account_id = $account`)
	if err != nil {
		return fmt.Errorf("counting an account's schedules: %w", err)
	}

	_, err = tx.Insert(ctx, `
		INSERT INTO schedules (hotel_id, account_id, plan, due_at, slot) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`,
		h.ID, h.Account, store.JSON(new(defaultPlan())), plan.Never, others%slotsPerAccount)
	if err != nil {
		return fmt.Errorf("adding a hotel's schedule: %w", err)
	}
	return nil
}

const makeDue = `
	UPDATE schedules SET due_at = CASE WHEN due_at < $1 THEN due_at ELSE $1 END, revision = revision + 1 `

// MakeDue has hotels planned anew no later than a time. The earlier the time, the earlier their turn in a slot.
func MakeDue(ctx context.Context, tx *store.Tx, scope store.Scope, at chrono.Instant) error {
	_, err := tx.Exec(ctx, scope, makeDue+`WHERE hotel_id IN ($hotels)`, at)
	if err != nil {
		return fmt.Errorf("making hotels due: %w", err)
	}
	return nil
}

// MakeHotelsDue is MakeDue, now, for hotels of any accounts.
func (s *Service) MakeHotelsDue(ctx context.Context, hotelIDs []ident.ID) error {
	_, err := s.DB.Exec(ctx, store.Unscoped, makeDue+`WHERE hotel_id = ANY($2)`, s.Now(), store.AnyOf(hotelIDs))
	if err != nil {
		return fmt.Errorf("making hotels due: %w", err)
	}
	return nil
}

// DueSlots lists the slots, of all accounts, in which a hotel is due.
func (s *Service) DueSlots(ctx context.Context) ([]Slot, error) {
	columns := func(slot *Slot) []any { return []any{&slot.Account, &slot.Number} }

	slots, err := store.All(ctx, s.DB, store.Unscoped, columns,
		`SELECT DISTINCT account_id, slot FROM schedules WHERE due_at <= $1`, s.Now())
	if err != nil {
		return nil, fmt.Errorf("finding the slots that are due: %w", err)
	}
	return slots, nil
}

// FirstDue is the earliest due time of all hotels, or plan.Never.
func (s *Service) FirstDue(ctx context.Context) (chrono.Instant, error) {
	first, err := store.Value[chrono.Instant](ctx, s.DB, store.Unscoped,
		`SELECT coalesce(min(due_at), $1) FROM schedules`, plan.Never)
	if err != nil {
		return 0, fmt.Errorf("finding the first due time: %w", err)
	}
	return first, nil
}

// Due is a hotel that is due.
type Due struct {
	Hotel    ident.ID
	account  ident.ID
	revision int64
}

// LongestDue finds the hotel in a slot that has been due for longest, if any is.
func (s *Service) LongestDue(ctx context.Context, slot Slot) (due Due, found bool, err error) {
	columns := func(d *Due) []any { return []any{&d.Hotel, &d.account, &d.revision} }

	due, err = store.One(ctx, s.DB, store.AccountScope(slot.Account), columns, `
		SELECT hotel_id, account_id, revision FROM schedules
		WHERE account_id = $account AND slot = $1 AND due_at <= $2
		ORDER BY due_at LIMIT 1`,
		slot.Number, s.Now())
	if errors.Is(err, sql.ErrNoRows) {
		return Due{}, false, nil
	}
	if err != nil {
		return Due{}, false, fmt.Errorf("finding a hotel that is due: %w", err)
	}
	return due, true, nil
}

// Postpone sets when a hotel is next due. It stays due if something has changed since it was found.
func (s *Service) Postpone(ctx context.Context, due Due, until chrono.Instant) error {
	_, err := s.DB.Exec(ctx, store.HotelsScope(due.account, due.Hotel),
		`UPDATE schedules SET due_at = $1 WHERE hotel_id IN ($hotels) AND revision = $2`, until, due.revision)
	if err != nil {
		return fmt.Errorf("saving when a hotel is due: %w", err)
	}
	return nil
}
