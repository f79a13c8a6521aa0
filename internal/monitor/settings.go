package monitor

import (
	"context"
	"errors"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Configure lets edit change a hotel's details, rooms, rate plans or taxes, stores them if they are valid,
// and makes each seller's last comparisons again.
func (s *Service) Configure(ctx context.Context, actor account.Actor, hotelID ident.ID, edit func(*hotel.Setup)) (*hotel.Setup, error) {
	var setup *hotel.Setup
	_, err := s.change(ctx, actor, account.Member, hotelID, func(c *change) error {
		setup = c.hotel
		edit(setup)
		if err := setup.SaveSettings(ctx, c.tx); err != nil {
			return err
		}
		c.today = setup.Today(s.Now())
		return c.recompare(ctx, 0)
	})
	return setup, err
}

// SetRates replaces the account's own exchange rates of one day; with none, it deletes them. Each hotel's
// last comparisons from that day on are made again.
func (s *Service) SetRates(ctx context.Context, actor account.Actor, day exchange.DayRates) error {
	if err := s.Exchange.SaveOwnRates(ctx, actor, day); err != nil {
		return err
	}
	// The rates are stored, so a caller who hangs up must not leave some hotels on the old ones.
	return s.recompareSince(context.WithoutCancel(ctx), actor.Account, day.Date)
}

// RecompareArrivedRates makes the comparisons that lacked an exchange rate, once it has been published.
func (s *Service) RecompareArrivedRates(ctx context.Context) error {
	arrivals, err := s.Exchange.FetchAwaited(ctx)
	failures := []error{err}

	for _, arrival := range arrivals {
		err := s.recompareSince(ctx, arrival.Account, arrival.FirstDay)
		if err == nil {
			err = s.Exchange.StopAwaiting(ctx, arrival)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// recompareSince makes an account's last comparisons from a day on again, as when an exchange rate has arrived.
func (s *Service) recompareSince(ctx context.Context, accountID ident.ID, day chrono.Date) error {
	since := chrono.InstantOf(day.Time())
	// Even a hotel with no such reads is locked: a check worked out with the old rates may be about to store some.
	hotels, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT id FROM hotels WHERE account_id = $1`, accountID)
	for i := 0; i < len(hotels) && err == nil; i++ {
		_, err = s.change(ctx, account.System(accountID), account.Member, hotels[i], func(c *change) error {
			if c.hotel.ReadAt < since {
				return nil
			}
			return c.recompare(ctx, since)
		})
		if fault.Is(err, fault.NotFound) { // deleted meanwhile
			err = nil
		}
	}
	return err
}

// recompare takes the coming stays that were last read since a time.
func (c *change) recompare(ctx context.Context, since chrono.Instant) error {
	return c.eachStay(ctx, c.recompareStay, `stays WHERE hotel_id = $1 AND stay_date >= $2 AND read_at >= $3`, c.hotel.ID, c.today, since)
}
