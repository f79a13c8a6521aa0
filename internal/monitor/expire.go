package monitor

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Expire closes the findings whose arrival has passed at their hotel, and ends the dismissals of cases whose last
// day has. It is safe to run at any time, on any number of nodes.
func (s *Service) Expire(ctx context.Context) error {
	return errors.Join(s.expireFindings(ctx), s.endDismissals(ctx))
}

func (s *Service) expireFindings(ctx context.Context) error {
	firstArrivals, err := finding.FirstOpenNights(ctx, s.DB, store.Unscoped)
	if err != nil {
		return err
	}

	// No time zone is more than a day ahead of UTC, so most hotels need not even be loaded.
	latestToday := s.Now().Date(time.UTC) + 1
	maps.DeleteFunc(firstArrivals, func(_ ident.ID, arrival chrono.Date) bool { return arrival >= latestToday })

	return s.eachHotel(ctx, slices.Collect(maps.Keys(firstArrivals)), func(h hotel.Hotel) error {
		if firstArrivals[h.ID] >= h.Today(s.Now()) {
			return nil
		}
		return s.changeAsSystem(ctx, h, func(c *change) error { return c.expire(ctx) })
	})
}

func (c *change) expire(ctx context.Context) error {
	stays, err := finding.OpenStaysBefore(ctx, c.tx, c.hotel.Scope(), c.today())
	if err != nil {
		return err
	}
	return c.eachStay(ctx, stays, func(state *parity.StayState) { c.record(state.Stay, c.rules.Expire(state)) })
}

func (s *Service) endDismissals(ctx context.Context) error {
	dismissed, err := finding.DismissedCases(ctx, s.DB, store.Unscoped)
	if err != nil {
		return err
	}

	byHotel := map[ident.ID][]finding.Case{}
	for _, c := range dismissed {
		byHotel[c.Hotel] = append(byHotel[c.Hotel], c)
	}

	return s.eachHotel(ctx, slices.Collect(maps.Keys(byHotel)), func(h hotel.Hotel) error {
		var failures []error
		for _, c := range byHotel[h.ID] {
			if c.Dismissal.Until < h.Today(s.Now()) {
				_, err := s.ResumeCase(ctx, account.System(h.Account), c.ID)
				failures = append(failures, err)
			}
		}
		return errors.Join(failures...)
	})
}

// eachHotel works on hotels of any account. One hotel's failure does not hold up the others.
func (s *Service) eachHotel(ctx context.Context, ids []ident.ID, work func(hotel.Hotel) error) error {
	const hotelsAtATime = 100 // each comes with all its settings

	var failures []error
	for some := range slices.Chunk(ids, hotelsAtATime) {
		setups, err := hotel.Setups(ctx, s.DB, store.Unscoped, some)
		if err != nil {
			return err
		}
		for i := range setups {
			failures = append(failures, work(setups[i].Hotel))
		}
	}
	return errors.Join(failures...)
}
