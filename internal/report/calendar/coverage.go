package calendar

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Coverage is what a hotel's sources bring.
type Coverage struct {
	Sellers []parity.Channel
	Reach   parity.Trust // the highest that such prices can give a finding; zero with no prices
}

// Coverage looks at the current reads of the next two months. What users typed in is no source, and is left out.
func (s *Service) Coverage(ctx context.Context, actor account.Actor, h hotel.Hotel) (coverage Coverage, err error) {
	today := h.Today(s.Monitor.Now())
	current, err := s.Monitor.Current(ctx, actor, h.ID, today, today+60)
	if err != nil {
		return coverage, err
	}
	typed, err := store.Values[chrono.Instant](ctx, s.Monitor.DB, store.Unscoped, `SELECT at FROM confirmations WHERE hotel_id = $1 ORDER BY at DESC LIMIT 1000`, h.ID)
	for _, stay := range current.Stays {
		for i := range stay.Snapshots {
			read := &stay.Snapshots[i]
			if read.Channel == parity.Direct || slices.Contains(typed, read.At) {
				continue
			}
			coverage.Reach = max(coverage.Reach, reach(stay, read))
			if !slices.Contains(coverage.Sellers, read.Channel) {
				coverage.Sellers = append(coverage.Sellers, read.Channel)
			}
		}
	}
	slices.Sort(coverage.Sellers)
	return coverage, err
}

func reach(stay *parity.StayState, seller *parity.Snapshot) parity.Trust {
	has := func(read *parity.Snapshot, test func(parity.Offer) bool) bool {
		return read != nil && slices.ContainsFunc(read.Offers, test)
	}
	namesRoom := func(o parity.Offer) bool { return o.RoomLabel != "" || o.RoomRef != "" }
	organic := func(o parity.Offer) bool { return o.Placement == parity.Organic }
	switch {
	case seller.Source == parity.SellerPage && has(seller, namesRoom) && has(stay.Snapshots.Of(parity.Direct, parity.BookingEngine), namesRoom):
		return parity.Confirmed
	case seller.Source == parity.Google && has(stay.Snapshots.Of(parity.Direct, parity.Google), organic):
		return parity.SeenTwice
	}
	return parity.SeenOnce
}
