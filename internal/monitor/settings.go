package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/ident"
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
func (s *Service) SetRates(ctx context.Context, actor account.Actor, day hotel.DayRates) error {
	hotels, err := s.Hotels.All(ctx, actor)
	if err != nil {
		return err
	}
	if err := s.DB.Write(ctx, func(tx *store.Tx) error { return hotel.SaveOwnRates(ctx, tx, actor.Account, day) }); err != nil {
		return err
	}
	// The rates are stored, so a caller who hangs up must not leave some hotels on the old ones.
	ctx = context.WithoutCancel(ctx)
	since := chrono.InstantOf(day.Date.Time())
	for _, h := range hotels {
		if h.ReadAt < since {
			continue
		}
		if _, err := s.change(ctx, actor, account.Member, h.ID, func(c *change) error { return c.recompare(ctx, since) }); err != nil {
			return err
		}
	}
	return nil
}

// recompare takes the coming stays that were last read since a time.
func (c *change) recompare(ctx context.Context, since chrono.Instant) error {
	return c.eachStay(ctx, c.recompareStay, `stays WHERE hotel_id = $1 AND stay_date >= $2 AND read_at >= $3`, c.hotel.ID, c.today, since)
}
