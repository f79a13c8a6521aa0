// Package confirm turns what a user saw on the hotel's page and the seller's into a check, and keeps it
// with their screenshots.
package confirm

import (
	"cmp"
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxConfirmations is how many one finding may have.
const MaxConfirmations = 20

// Service is the operations on confirmations.
type Service struct {
	DB       *store.DB
	Findings *finding.Service
	Monitor  *monitor.Service
	Now      chrono.Clock
}

// Prices is one room, on the same terms on both pages.
type Prices struct {
	Room         string              `json:"room" maxLength:"200"`
	Board        parity.Board        `json:"board"`
	Cancellation parity.Cancellation `json:"cancellation" enum:"free,no_free_cancellation"`
	Currency     money.Currency      `json:"currency" example:"EUR"`
	DirectPrice  money.Minor         `json:"directPriceMinor" doc:"The hotel's price for the night, with all taxes."`
	SellerPrice  money.Minor         `json:"otaPriceMinor" doc:"The seller's, likewise."`
	Cheapest     bool                `json:"cheapest,omitzero" doc:"It is the seller's cheapest offer for the stay. Needed to close a finding that names no room."`
}

func (s Prices) validate() error {
	price := func(field string, price money.Minor) error {
		if price <= 0 || price > money.MaxMinor {
			return fault.Field(field, "must be a price above zero")
		}
		return nil
	}
	switch {
	case s.Board == parity.BoardUnknown:
		return fault.Field("board", "is required")
	case s.Cancellation == parity.CancellationUnknown:
		return fault.Field("cancellation", "is required")
	case !s.Currency.Valid():
		return fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	case parity.LabelKey(s.Room) == "":
		return fault.Field("room", "must name the room")
	}
	return cmp.Or(fault.CheckName("room", s.Room), price("directPriceMinor", s.DirectPrice), price("otaPriceMinor", s.SellerPrice))
}

// Confirmation is what a user saw, and when.
type Confirmation struct {
	ID     ident.ID       `json:"id"`
	At     chrono.Instant `json:"at"`
	Author string         `json:"author"`
	Prices
	Screenshots []ident.ID `json:"screenshotIds"`
}

// Confirm makes an ordinary check of what a user saw of an open finding, so it can confirm, close and send.
func (s *Service) Confirm(ctx context.Context, actor account.Actor, findingID ident.ID, seen Prices, screenshots [][]byte) (monitor.Result, error) {
	f, err := s.Findings.Get(ctx, actor, findingID)
	if err := cmp.Or(err, seen.validate(), checkScreenshots(screenshots)); err != nil {
		return monitor.Result{}, err
	}
	confirmation := Confirmation{ID: s.DB.NewID(), At: s.Now(), Author: actor.Name, Prices: seen}
	check := parity.ManualCheck{
		Finding: f.ID,
		At: confirmation.At,
		Origin: &parity.Origin{Kind: parity.TypedIn, ID: confirmation.ID},
		Room: seen.Room,
		Board: seen.Board,
		Cancellation: seen.Cancellation,
		Direct: seen.Currency.Amount(seen.DirectPrice),
		Seller: seen.Currency.Amount(seen.SellerPrice),
		DirectLink: f.Latest.Direct.Link,
		SellerLink: f.Latest.Seller.Link,
		Cheapest: seen.Cheapest,
	}
	return s.Monitor.CheckByHand(ctx, actor, f.Hotel, f.Stay, f.Seller, check,
		func(ctx context.Context, tx *store.Tx, _ []*parity.Finding) error {
			return confirmation.save(ctx, tx, f, screenshots)
		})
}

// save is part of the check's transaction, so that no event goes out without its evidence.
func (c *Confirmation) save(ctx context.Context, tx *store.Tx, of finding.Finding, screenshots [][]byte) error {
	added, err := tx.Insert(ctx, `INSERT INTO confirmations (id, hotel_id, finding_id, at, author, seen)
		SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT count(*) FROM confirmations WHERE finding_id = $3) < $7`,
		c.ID, of.Hotel, of.ID, c.At, c.Author, store.JSON(&c.Prices), MaxConfirmations)
	if added == 0 {
		return cmp.Or(err, fault.New(fault.Invalid, "a finding may have at most %d confirmations", MaxConfirmations))
	}
	return saveScreenshots(ctx, tx, c.ID, screenshots)
}

// List is a finding's confirmations, newest first.
func (s *Service) List(ctx context.Context, actor account.Actor, findingID ident.ID) ([]Confirmation, error) {
	if _, err := s.Findings.Get(ctx, actor, findingID); err != nil {
		return nil, err
	}
	type row struct {
		Confirmation
		screenshot ident.ID
	}
	rows, err := store.All(ctx, s.DB, store.Unscoped, func(r *row) []any { return []any{&r.ID, &r.At, &r.Author, store.JSON(&r.Prices), &r.screenshot} },
		`SELECT c.id, at, author, seen, coalesce(s.id, 0) FROM confirmations c LEFT JOIN screenshots s ON s.confirmation_id = c.id
		WHERE finding_id = $1 ORDER BY c.id DESC, s.id`, findingID)
	var all []Confirmation
	for _, r := range rows {
		if len(all) == 0 || all[len(all)-1].ID != r.ID {
			all = append(all, r.Confirmation)
		}
		if last := &all[len(all)-1]; r.screenshot != 0 {
			last.Screenshots = append(last.Screenshots, r.screenshot)
		}
	}
	return all, err
}
