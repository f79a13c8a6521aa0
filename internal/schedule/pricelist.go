package schedule

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// newListWindow is how long after a price list is stored each Dispatch makes its hotel due. It allows for a slow
// transaction. A list that it misses is still noticed when the hotel is next planned.
const newListWindow = 10 * time.Second

// wakeForNewLists lets the seller's page be read while a price list is still new.
func (s *Service) wakeForNewLists(ctx context.Context) error {
	storedAt, err := s.Monitor.ListsStoredAfter(ctx, store.Unscoped, s.Now().Add(-newListWindow))
	if err != nil || len(storedAt) == 0 {
		return err
	}
	return s.Connections.MakeHotelsDue(ctx, slices.Collect(maps.Keys(storedAt)))
}

// learnNewPriceList tells the planner of a price list that it does not know yet, and reports whether there was one.
// A booking engine makes the list needless.
func (c *check) learnNewPriceList(ctx context.Context) (found bool, err error) {
	if c.hotel.Engine != nil {
		return false, nil
	}
	storedAt, err := c.Monitor.ListsStoredAfter(ctx, c.hotel.Scope(), c.hotel.Memory.PriceListAt())
	if err != nil || len(storedAt) == 0 {
		return false, err
	}

	list, err := c.currentPriceList(ctx)
	if err != nil {
		return false, err
	}
	c.planner.RecordPriceList(list, storedAt[c.hotel.ID], c.Now())
	if err := c.saveMemory(ctx); err != nil {
		return false, err
	}

	// Only a hotel with a price of its own gets a part of the page's budget.
	return true, c.Connections.Reallocate(ctx, c.hotel.Account)
}

func (c *check) currentPriceList(ctx context.Context) (map[parity.Stay]plan.ListedNight, error) {
	list := map[parity.Stay]plan.ListedNight{}
	addPage := func(current monitor.Current) error {
		for _, state := range current.Stays {
			if snapshot := state.Snapshots.Of(parity.Direct, parity.PriceList); snapshot != nil {
				list[state.Stay] = listedNight(snapshot)
			}
		}
		return nil
	}

	today := c.hotel.Today(c.Now())
	last := today + connect.MaxNightsAhead + parity.MaxNights // the calendar leads to findings beyond the plan's range
	return list, c.Monitor.EachCurrent(ctx, account.System(c.hotel.Account), c.hotel.ID, today, last, addPage)
}

func listedNight(snapshot *parity.Snapshot) plan.ListedNight {
	if snapshot.SoldOut() {
		return plan.ListedNight{MinNights: snapshot.MinNights}
	}

	cheapest := snapshot.Offers[0]
	listed := plan.ListedNight{Price: cheapest.Price, MinNights: cheapest.MinNights, At: snapshot.At}
	for _, offer := range snapshot.Offers {
		listed.MinNights = min(listed.MinNights, offer.MinNights)
	}
	return listed
}
