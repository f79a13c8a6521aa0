package plan

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// listIsNewFor is how long after a price list a seller's page needs no witness, less the time to read the page.
const listIsNewFor = 20 * time.Minute

// ListedNight is a night in the hotel's price list.
type ListedNight struct {
	Price     money.Minor // the cheapest; zero if the night is not on sale
	MinNights int
	At        chrono.Instant // of its read
}

// PriceListAt is when the last price list that the planner was told of was stored.
func (m *Memory) PriceListAt() chrono.Instant { return m.Learnt.PriceListAt }

// listedAt is the time of the price list's own entry for a stay, or else of the oldest of its nights'.
// It is zero if the list does not price the stay.
func (h *Hotel) listedAt(stay parity.Stay) chrono.Instant {
	listed := h.Memory.Learnt.ListedAt

	oldestNight := Never
	for night := stay.Date; night < stay.Departure(); night++ {
		oldestNight = min(oldestNight, listed[keyOf(parity.NewStay(night, 1, stay.Occupancy))])
	}
	return max(listed[keyOf(stay)], oldestNight)
}

// listIsNew reports that a stay's page, read now, can be confirmed by the price list alone.
func (h *Hotel) listIsNew(stay parity.Stay, now chrono.Instant) bool {
	return now < h.listedAt(stay).Add(listIsNewFor)
}

// newListAwaitsPage reports that a stay's list is new, and that its page has not been read since.
func (c *choice) newListAwaitsPage(stay parity.Stay) bool {
	return c.listIsNew(stay, c.now) && c.ReadAt(Page, stay) < c.listedAt(stay)
}

// witnessServesFor is how long a read of Google can vouch for the price list, less the time to read the page.
const witnessServesFor = 20 * time.Minute

// WithWitness gives the tasks of one check: the task itself, after a read of Google if its page needs a witness.
func (h *Hotel) WithWitness(task Task, now chrono.Instant) []Task {
	allowance := h.Allowances[Google]
	needed := task.Route == Page && h.PageNeedsWitness && !h.listIsNew(task.Stay, now) &&
		now > h.ReadAt(Google, task.Stay).Add(witnessServesFor)
	possible := allowance.Left > 0 && allowance.NotBefore <= now && h.canRead(Google, task.Stay, now)

	if needed && possible {
		return []Task{{Stay: task.Stay, Route: Google, Reason: task.Reason}, task}
	}
	return []Task{task}
}

// RecordPriceList remembers the whole price list after a change: what it prices, its minimum stays, and its price
// of each stay in range.
func (h *Hotel) RecordPriceList(list map[parity.Stay]ListedNight, storedAt, now chrono.Instant) {
	h.Memory.Learnt.PriceListAt = storedAt
	h.Memory.Learnt.ListedAt = nil

	for stay, listed := range list {
		if listed.Price != 0 {
			// A list's own time may be minutes ahead, and no page read before then would count as later.
			put(&h.Memory.Learnt.ListedAt, keyOf(stay), min(listed.At, storedAt))
		}

		if listed.MinNights > stay.Nights {
			h.RecordNotOnSale(stay, listed.MinNights, now)
		} else if listed.Price != 0 {
			h.RecordOnSale(stay, now)
		}
	}
	for _, stay := range h.Stays(now) {
		h.RecordOwnPrice(stay, listedPrice(list, stay), now)
	}
}

// listedPrice is a stay's own entry or else the sum of its nights. It is zero if one is missing.
func listedPrice(list map[parity.Stay]ListedNight, stay parity.Stay) money.Minor {
	if listed, found := list[stay]; found {
		return listed.Price
	}

	var sum money.Minor
	for _, night := range stay.SingleNights() {
		if list[night].Price == 0 {
			return 0
		}
		sum += list[night].Price
	}
	return sum
}

// considerNewPriceList considers the page of each stay that a new list prices, those that have changed first.
func (c *choice) considerNewPriceList() {
	if c.route != Page || c.now >= c.Memory.PriceListAt().Add(listIsNewFor) {
		return
	}

	for _, stay := range c.Stays(c.now) {
		if !c.newListAwaitsPage(stay) {
			continue
		}

		rank := float64(urgencyOfNewList)
		if c.leadOn(stay).At > c.ReadAt(Page, stay) {
			rank = urgencyOfChange
		}
		c.consider(stay, NewPriceList, 0, c.nearestFirst(rank, stay))
	}
}
