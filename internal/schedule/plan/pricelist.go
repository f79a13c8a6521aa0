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
}

// PriceListAt is the time of the last price list that the planner was told of.
func (m *Memory) PriceListAt() chrono.Instant { return m.Learnt.PriceListAt }

// PriceListIsNew reports that a page read now can be confirmed by the price list alone.
func (h *Hotel) PriceListIsNew(now chrono.Instant) bool {
	return now < h.Memory.PriceListAt().Add(listIsNewFor)
}

// witnessServesFor is how long a read of Google can vouch for the price list, less the time to read the page.
const witnessServesFor = 20 * time.Minute

// WithWitness gives the tasks of one check: the task itself, after a read of Google if its page needs a witness.
func (h *Hotel) WithWitness(task Task, now chrono.Instant) []Task {
	allowance := h.Allowances[Google]
	needed := task.Route == Page && h.PageNeedsWitness && !h.PriceListIsNew(now) &&
		now > h.ReadAt(Google, task.Stay).Add(witnessServesFor)
	possible := allowance.Left > 0 && allowance.NotBefore <= now && h.canAsk(Google, task.Stay)

	if needed && possible {
		return []Task{{Stay: task.Stay, Route: Google, Reason: task.Reason}, task}
	}
	return []Task{task}
}

// RecordPriceList remembers a new price list: its minimum stays, and its price of each stay in range.
func (h *Hotel) RecordPriceList(list map[parity.Stay]ListedNight, listAt, now chrono.Instant) {
	h.Memory.Learnt.PriceListAt = listAt

	for stay, listed := range list {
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
	if c.route != Page || !c.PriceListIsNew(c.now) {
		return
	}

	for _, stay := range c.Stays(c.now) {
		readAt := c.ReadAt(Page, stay)
		if readAt >= c.Memory.PriceListAt() || !c.HasOwnPrice(stay) {
			continue
		}

		rank := float64(urgencyOfNewList)
		if c.leadOn(stay).At > readAt {
			rank = urgencyOfChange
		}
		c.consider(stay, NewPriceList, 0, c.nearestFirst(rank, stay))
	}
}
