package monitor

import (
	"context"
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Configure lets edit change a hotel's details, rooms, rate plans or taxes, and stores them if they are valid.
// If the rules read what changed, each seller's last comparisons are made again.
func (s *Service) Configure(
	ctx context.Context, actor account.Actor, hotelID ident.ID, edit func(*hotel.Setup),
) (*hotel.Setup, error) {
	var setup *hotel.Setup
	isDone := true

	_, err := s.change(ctx, actor, account.Member, hotelID, func(c *change) (err error) {
		setup = c.hotel
		before := comparedSettingsOf(setup)

		if err := setup.ChangeSettings(ctx, c.tx, actor, s.Now(), edit); err != nil {
			return err
		}

		why, hasChanged := before.changeTo(comparedSettingsOf(setup))
		if !hasChanged {
			return nil
		}
		isDone, err = c.startRecomparison(ctx, why, 0)
		return err
	})
	if err != nil || isDone {
		return setup, err
	}
	return setup, s.finishRecomparison(ctx, setup.Hotel)
}

// comparedSettings is a copy of the settings that the rules read.
type comparedSettings struct {
	currency money.Currency
	rooms    parity.Rooms
	plans    parity.RatePlans
	taxRules []parity.TaxRule
}

func comparedSettingsOf(setup *hotel.Setup) comparedSettings {
	return comparedSettings{
		currency: setup.Currency,
		rooms: parity.Rooms{
			RoomTypes: slices.Clone(setup.Rooms.RoomTypes),
			Mappings:  slices.Clone(setup.Rooms.Mappings),
		},
		plans: parity.RatePlans{
			RatePlans:      slices.Clone(setup.RatePlans.RatePlans),
			Mappings:       slices.Clone(setup.RatePlans.Mappings),
			MemberDiscount: setup.RatePlans.MemberDiscount,
		},
		taxRules: slices.Clone(setup.Taxes.Rules),
	}
}

// changeTo names the first setting that differs.
func (s comparedSettings) changeTo(after comparedSettings) (why parity.Withdrawal, hasChanged bool) {
	switch {
	case s.currency != after.currency:
		return parity.CurrencyChanged, true
	case !slices.Equal(s.rooms.RoomTypes, after.rooms.RoomTypes),
		!slices.Equal(s.rooms.Mappings, after.rooms.Mappings):
		return parity.RoomsChanged, true
	case !slices.Equal(s.plans.RatePlans, after.plans.RatePlans),
		!slices.Equal(s.plans.Mappings, after.plans.Mappings),
		s.plans.MemberDiscount != after.plans.MemberDiscount:
		return parity.RatePlansChanged, true
	case !slices.Equal(s.taxRules, after.taxRules):
		return parity.TaxesChanged, true
	}
	return "", false
}

// SetRates replaces the account's own exchange rates of one day; with none, it deletes them.
// Each hotel's last comparisons from that day on are made again.
func (s *Service) SetRates(ctx context.Context, actor account.Actor, day exchange.DayRates) error {
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := s.Exchange.SaveOwnRates(ctx, tx, actor, day); err != nil {
			return err
		}
		return queueRecomparisons(ctx, tx, actor.Scope(), parity.RatesChanged, chrono.InstantOf(day.Date.Time()))
	})
	if err != nil {
		return err
	}

	// The rates are stored, so the work goes on even if the caller hangs up.
	return s.recompareAccount(context.WithoutCancel(ctx), actor.Account, day.Date)
}

// RecompareArrivedRates makes the comparisons that lacked an exchange rate, once it has been published.
func (s *Service) RecompareArrivedRates(ctx context.Context) error {
	arrivals, err := s.Exchange.FetchAwaited(ctx)
	failures := []error{err}

	for _, arrival := range arrivals {
		err := s.recompareAccount(ctx, arrival.Account, arrival.FirstDay)
		if err == nil {
			err = s.Exchange.StopAwaiting(ctx, arrival)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// recompareAccount follows a change in the exchange rates of a day.
func (s *Service) recompareAccount(ctx context.Context, accountID ident.ID, day chrono.Date) error {
	hotels, err := hotel.All(ctx, s.DB, store.AccountScope(accountID))
	if err != nil {
		return err
	}

	since := chrono.InstantOf(day.Time())
	for _, h := range hotels {
		isDone := true

		// Even a hotel with no such readings is locked: a check that was worked out with the old rates
		// may be about to store some.
		err := s.changeAsSystem(ctx, h, func(c *change) (err error) {
			if c.hotel.ReadAt >= since {
				isDone, err = c.startRecomparison(ctx, parity.RatesChanged, since)
			}
			return err
		})
		if err == nil && !isDone {
			err = s.finishRecomparison(ctx, h)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
