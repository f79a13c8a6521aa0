package plan

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// lead is a sign that a night's prices have moved. It makes the night due, and proves nothing.
type lead struct {
	_      struct{} `cbor:",toarray"`
	At     chrono.Instant
	Reason Reason
}

// leadOn is the latest lead on any night of a stay.
func (h *Hotel) leadOn(stay parity.Stay) lead {
	var latest lead
	for night := stay.Date; night < stay.Departure(); night++ {
		if l := h.Memory.Learnt.Leads[night]; l.At > latest.At {
			latest = l
		}
	}
	return latest
}

// ownPrice is the hotel's cheapest price for a stay, from two sides that may differ in what taxes they include.
type ownPrice struct {
	_        struct{}    `cbor:",toarray"`
	Price    money.Minor // at its engine or in its price list; zero if there was none
	ReadAt   chrono.Instant
	OnGoogle money.Minor // zero if unknown
}

// RecordOwnPrice remembers the cheapest price of a stay at the hotel's engine or in its price list, or zero if
// there is none. A change makes the stay due: a seller may not have followed it.
func (h *Hotel) RecordOwnPrice(stay parity.Stay, price money.Minor, now chrono.Instant) {
	own := h.Memory.Learnt.OwnPrices[keyOf(stay)]
	if own.ReadAt != 0 && price != 0 && price != own.Price {
		put(&h.Memory.Learnt.Leads, stay.Date, lead{At: now, Reason: PriceChanged})
		own.OnGoogle = 0
	}

	own.Price = price
	own.ReadAt = now
	put(&h.Memory.Learnt.OwnPrices, keyOf(stay), own)
}

// RecordUnanswered remembers that the engine could not say a stay's price, so that the others come first.
func (h *Hotel) RecordUnanswered(stay parity.Stay, now chrono.Instant) {
	h.RecordOwnPrice(stay, h.Memory.Learnt.OwnPrices[keyOf(stay)].Price, now)
}

// HasOwnPrice reports that the hotel's engine or price list has a price for a stay.
func (h *Hotel) HasOwnPrice(stay parity.Stay) bool {
	return h.Memory.Learnt.OwnPrices[keyOf(stay)].Price != 0
}

// RecordOfficialPrice remembers the hotel's own price for a stay on Google, to hold the price calendar against.
func (h *Hotel) RecordOfficialPrice(stay parity.Stay, price money.Minor) {
	own := h.Memory.Learnt.OwnPrices[keyOf(stay)]
	own.OnGoogle = price
	put(&h.Memory.Learnt.OwnPrices, keyOf(stay), own)
}

// engineInterval is how often the booking engine, which is free, is asked whether a stay's price has changed.
const engineInterval = day

// StaysToWatch lists the stays whose own price is due to be read again, and says when the next of the others is.
func (h *Hotel) StaysToWatch(now chrono.Instant) (due []parity.Stay, next chrono.Instant) {
	next = Never
	for _, stay := range h.Stays(now) {
		at := h.Memory.Learnt.OwnPrices[keyOf(stay)].ReadAt.Add(engineInterval)
		if at <= now {
			due = append(due, stay)
		} else {
			next = min(next, at)
		}
	}
	return due, next
}
