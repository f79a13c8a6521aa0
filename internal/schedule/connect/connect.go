// Package connect connects an account to the providers of prices. It holds the keys and their budgets, and each
// hotel's links and schedule, and it is the only way to make a request that costs money.
package connect

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Service is the operations on keys, links and schedules.
type Service struct {
	DB      *store.DB
	Box     *secret.Box
	Monitor *monitor.Service
	Network *source.Network
	Now     chrono.Clock
}

// change is a transaction on an account's keys, links or plans. Its budgets are allocated anew afterwards.
func (s *Service) change(ctx context.Context, accountID ident.ID, work func(*store.Tx) error) error {
	scope := store.AccountScope(accountID)

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := lockKeys(ctx, tx, scope); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, scope, `UPDATE provider_keys SET allocate_at = 0 WHERE account_id = $account`)
		if err != nil {
			return fmt.Errorf("marking the budgets for allocation: %w", err)
		}
		return work(tx)
	})
}

// Reallocate allocates an account's budgets anew, after a change in what its hotels can read.
func (s *Service) Reallocate(ctx context.Context, accountID ident.ID) error {
	if err := s.change(ctx, accountID, func(*store.Tx) error { return nil }); err != nil {
		return err
	}
	return s.allocateIfDue(ctx, accountID)
}

// changeHotel is change for one of the actor's hotels. It also makes the hotel due, so that it is planned anew.
func (s *Service) changeHotel(
	ctx context.Context, actor account.Actor, hotelID ident.ID, work func(*store.Tx, hotel.Hotel) error,
) error {
	return s.change(ctx, actor.Account, func(tx *store.Tx) error {
		h, err := hotel.Find(ctx, tx, actor, account.Member, hotelID)
		if err != nil {
			return err
		}
		if err := addSchedule(ctx, tx, h); err != nil {
			return err
		}
		if err := work(tx, h); err != nil {
			return err
		}
		return MakeDue(ctx, tx, h.Scope(), s.Now())
	})
}
