package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/ident"
)

// RecompareSince makes an account's last comparisons from a day on again, as when an exchange rate has arrived.
func (s *Service) RecompareSince(ctx context.Context, accountID ident.ID, day chrono.Date) error {
	since := chrono.InstantOf(day.Time())
	hotels, err := hotel.Table.All(ctx, s.DB, `WHERE account_id = $1 AND read_at >= $2`, accountID, since)
	for i := 0; i < len(hotels) && err == nil; i++ {
		_, err = s.change(ctx, account.System(accountID), account.Member, hotels[i].ID, func(c *change) error { return c.recompare(ctx, since) })
	}
	return err
}
