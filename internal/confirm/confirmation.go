package confirm

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxConfirmations is how many one finding may have.
const MaxConfirmations = 20

// Confirmation is what a user saw, and when.
type Confirmation struct {
	ID     ident.ID       `json:"id"`
	At     chrono.Instant `json:"at"`
	Author string         `json:"author"`
	Prices
	Screenshots []ident.ID `json:"screenshotIds"`
}

func (c *Confirmation) columns() []any { return []any{&c.ID, &c.At, &c.Author, store.JSON(&c.Prices)} }

func (c Confirmation) insert(ctx context.Context, tx *store.Tx, of finding.Finding) error {
	added, err := tx.Insert(ctx, `
		INSERT INTO confirmations (id, hotel_id, finding_id, at, author, seen)
		SELECT $1, $2, $3, $4, $5, $6
		WHERE (SELECT count(*) FROM confirmations WHERE finding_id = $3) < $7`,
		c.ID, of.Hotel, of.ID, c.At, c.Author, store.JSON(&c.Prices), MaxConfirmations)
	if err != nil {
		return fmt.Errorf("storing a confirmation: %w", err)
	}
	if added == 0 {
		return fault.New(fault.Invalid, "a finding may have at most %d confirmations", MaxConfirmations)
	}
	return nil
}

// List is a finding's confirmations, newest first.
func (s *Service) List(ctx context.Context, actor account.Actor, findingID ident.ID) ([]Confirmation, error) {
	f, err := s.Findings.Get(ctx, actor, findingID)
	if err != nil {
		return nil, err
	}
	scope := store.HotelsScope(actor.Account, f.Hotel)

	all, err := store.All(ctx, s.DB, scope, (*Confirmation).columns, `
		SELECT id, at, author, seen FROM confirmations
		WHERE finding_id = $1 AND hotel_id IN ($hotels)
		ORDER BY id DESC`,
		findingID)
	if err != nil {
		return nil, fmt.Errorf("listing a finding's confirmations: %w", err)
	}
	if len(all) == 0 {
		return nil, nil
	}

	screenshots, err := s.screenshotIDs(ctx, scope, findingID)
	if err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Screenshots = screenshots[all[i].ID]
	}
	return all, nil
}

// Remove deletes a confirmation with its screenshots, and takes its prices out of the comparisons.
func (s *Service) Remove(ctx context.Context, actor account.Actor, id ident.ID) (monitor.Result, error) {
	type row struct {
		Confirmation
		hotel, finding ident.ID
	}
	columns := func(r *row) []any { return append(r.columns(), &r.hotel, &r.finding) }

	removed, err := store.One(ctx, s.DB, actor.Scope(), columns,
		`SELECT id, at, author, seen, hotel_id, finding_id FROM confirmations WHERE id = $1 AND hotel_id IN ($hotels)`,
		id)
	if err != nil {
		return monitor.Result{}, store.OrMissing(fmt.Errorf("loading a confirmation: %w", err), "confirmation")
	}
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, removed.hotel)
	if err != nil {
		return monitor.Result{}, err
	}
	f, err := s.Findings.Get(ctx, actor, removed.finding)
	if err != nil {
		return monitor.Result{}, err
	}

	// The prices go first: if the rest fails, the confirmation is still there to be removed again.
	result, err := s.Monitor.TakeBackManualCheck(ctx, actor, h.ID, originOf(id), f.Stay, removed.At)
	if err != nil {
		return monitor.Result{}, err
	}

	return result, s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, h.Scope(), `DELETE FROM confirmations WHERE id = $1 AND hotel_id IN ($hotels)`, id)
		if err != nil {
			return fmt.Errorf("deleting a confirmation: %w", err)
		}
		return actor.AuditHotel(ctx, tx, s.Now(), h.ID, "confirmation.removed", "%s: %s at %s against %s, by %s",
			h.Name, removed.Room, removed.Seller(), removed.Direct(), removed.Author)
	})
}
