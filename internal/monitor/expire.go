package monitor

import (
	"context"
	"errors"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Expire closes the findings whose night has passed at their hotel, and ends the dismissals of cases
// whose last day has. It is safe to run at any time, on any number of nodes.
func (s *Service) Expire(ctx context.Context) error {
	type candidate struct {
		hotel.Hotel
		firstNight, firstDismissalEnd chrono.Date
	}
	hotels, err := store.All(ctx, s.DB, store.Unscoped, func(c *candidate) []any {
		return append(hotel.Table.Columns(&c.Hotel), &c.firstNight, &c.firstDismissalEnd)
	}, `
		SELECT `+hotel.Table.Select+`,
			coalesce((SELECT min(stay_date) FROM findings WHERE hotel_id = hotels.id AND status = 'open'), 0),
			coalesce((SELECT min(dismissed_until) FROM cases WHERE hotel_id = hotels.id AND `+finding.IsLive+` AND dismissed_until > 0), 0)
		FROM hotels`)
	for _, h := range hotels {
		today := h.Today(s.Now())
		if h.firstNight != 0 && h.firstNight < today {
			err = errors.Join(err, s.expireNights(ctx, h.Hotel))
		}
		if h.firstDismissalEnd != 0 && h.firstDismissalEnd < today {
			err = errors.Join(err, s.endDismissals(ctx, h.Hotel, today))
		}
	}
	return err
}

func (s *Service) expireNights(ctx context.Context, h hotel.Hotel) error {
	_, err := s.change(ctx, account.System(h.Account), account.Admin, h.ID, func(c *change) error {
		// On a night that has passed, the rules close everything and open nothing.
		return c.eachStay(ctx, c.recompareStay, `findings WHERE hotel_id = $1 AND status = 'open' AND stay_date < $2`, h.ID, c.today)
	})
	return err
}

func (s *Service) endDismissals(ctx context.Context, h hotel.Hotel, today chrono.Date) error {
	ids, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT id FROM cases WHERE hotel_id = $1 AND dismissed_until BETWEEN 1 AND $2`, h.ID, today-1)
	for _, id := range ids {
		_, resumeErr := s.ResumeCase(ctx, account.System(h.Account), id)
		err = errors.Join(err, resumeErr)
	}
	return err
}
