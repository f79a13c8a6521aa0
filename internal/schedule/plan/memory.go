package plan

import (
	"maps"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Memory is what the planner remembers of a hotel's coming stays. Each part is stored as CBOR.
type Memory struct {
	Routes [routeCount]routeMemory
	Learnt learnt
}

// learnt is what earlier reads have shown, on whichever route.
type learnt struct {
	Lengths   map[stayKey]length   `cbor:"1,keyasint,omitempty"` // by the stay of one night
	OwnPrices map[stayKey]ownPrice `cbor:"2,keyasint,omitempty"`
	Leads     map[chrono.Date]lead `cbor:"3,keyasint,omitempty"`

	Calendar   map[chrono.Date]calendarNight `cbor:"4,keyasint,omitempty"`
	CalendarAt chrono.Instant                `cbor:"5,keyasint,omitempty"`

	// PriceListAt is when a price list was last stored. ListedAt is the list's own time for each stay that it prices:
	// a list may be handed in late, or replace only some nights.
	PriceListAt chrono.Instant             `cbor:"6,keyasint,omitempty"`
	ListedAt    map[stayKey]chrono.Instant `cbor:"7,keyasint,omitempty"`
}

// put sets an entry of a map that may be nil, as one is that was stored empty.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// ForgetPast drops what is remembered of the nights before today.
func (m *Memory) ForgetPast(today chrono.Date) {
	for _, route := range m.Routes {
		maps.DeleteFunc(route.Reads, func(key stayKey, _ lastRead) bool { return key.date() < today })
	}
	maps.DeleteFunc(m.Learnt.Lengths, func(key stayKey, _ length) bool { return key.date() < today })
	maps.DeleteFunc(m.Learnt.OwnPrices, func(key stayKey, _ ownPrice) bool { return key.date() < today })
	maps.DeleteFunc(m.Learnt.ListedAt, func(key stayKey, _ chrono.Instant) bool { return key.date() < today })
	maps.DeleteFunc(m.Learnt.Leads, func(night chrono.Date, _ lead) bool { return night < today })
}

type routeMemory struct {
	Reads   map[stayKey]lastRead `cbor:"1,keyasint,omitempty"`
	PacedAt chrono.Instant       `cbor:"2,keyasint,omitempty"` // the last of the evenly spread reads
}

// ForgetLearnt drops what reads have shown, as when they were of the wrong hotel.
func (m *Memory) ForgetLearnt() { m.Learnt = learnt{} }

// lastRead is when a stay was last read on a route, and how often that has failed since.
type lastRead struct {
	_        struct{} `cbor:",toarray"`
	At       chrono.Instant
	RetryAt  chrono.Instant
	Failures int
}

// stayKey is a stay as one number, which takes little room to store.
type stayKey int64

const (
	keysPerDate   = parity.MaxGuests + 1
	keysPerLength = 1 << 32
)

func keyOf(stay parity.Stay) stayKey {
	return stayKey(stay.Nights-1)*keysPerLength + stayKey(stay.Date)*keysPerDate + stayKey(stay.Occupancy)
}

func (k stayKey) date() chrono.Date { return chrono.Date(k % keysPerLength / keysPerDate) }

// PacedAt is when the hotel last had one of a route's evenly spread reads.
func (m *Memory) PacedAt(route Route) chrono.Instant { return m.Routes[route].PacedAt }

func (h *Hotel) lastRead(route Route, stay parity.Stay) lastRead {
	last := h.Memory.Routes[route].Reads[keyOf(stay)]
	if last.At < h.Allowances[route].LinkedAt {
		last.At = 0
	}
	return last
}

// ReadAt is when a stay was last read on a route, or zero.
func (h *Hotel) ReadAt(route Route, stay parity.Stay) chrono.Instant {
	return h.lastRead(route, stay).At
}

// RecordRead remembers a task that was done.
func (h *Hotel) RecordRead(task Task, now chrono.Instant) {
	h.remember(task, lastRead{At: now})
	if task.paced {
		h.Memory.Routes[task.Route].PacedAt = now
	}
}

// retryWaits grow with each failure, so that a stay that cannot be read does not drain the budget.
var retryWaits = []time.Duration{15 * time.Minute, time.Hour, 4 * time.Hour, 16 * time.Hour, 64 * time.Hour}

// RecordFailure remembers a task that failed.
func (h *Hotel) RecordFailure(task Task, now chrono.Instant) {
	last := h.lastRead(task.Route, task.Stay)
	last.RetryAt = now.Add(retryWaits[min(last.Failures, len(retryWaits)-1)])
	last.Failures++
	h.remember(task, last)
}

// RecordCrash remembers a task that was cut short. It is due again at once, unless it has failed before:
// the task may be what crashes the server.
func (h *Hotel) RecordCrash(task Task, now chrono.Instant) (dueAgain bool) {
	last := h.lastRead(task.Route, task.Stay)
	if last.Failures > 0 {
		h.RecordFailure(task, now)
		return false
	}

	last.Failures = 1
	h.remember(task, last)
	return true
}

func (h *Hotel) remember(task Task, last lastRead) {
	put(&h.Memory.Routes[task.Route].Reads, keyOf(task.Stay), last)
}
