package plan

import (
	"maps"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Memory is what the planner remembers of a hotel's coming stays. It is stored as CBOR.
type Memory [routeCount]routeMemory

type routeMemory struct {
	Reads   map[stayKey]lastRead `cbor:"1,keyasint,omitempty"`
	PacedAt chrono.Instant       `cbor:"2,keyasint,omitempty"` // the last of the evenly spread reads
}

// lastRead is when a stay was last read on a route, and how often that has failed since.
type lastRead struct {
	_        struct{} `cbor:",toarray"`
	At       chrono.Instant
	RetryAt  chrono.Instant
	Failures int
}

// stayKey is a stay as one number, which takes little room to store.
type stayKey int64

const keysPerDate = parity.MaxGuests + 1

func keyOf(stay parity.Stay) stayKey {
	return stayKey(stay.Date)*keysPerDate + stayKey(stay.Occupancy)
}

func (k stayKey) date() chrono.Date { return chrono.Date(k / keysPerDate) }

// PacedAt is when the hotel last had one of a route's evenly spread reads.
func (m *Memory) PacedAt(route Route) chrono.Instant { return m[route].PacedAt }

func (h *Hotel) lastRead(route Route, stay parity.Stay) lastRead {
	last := h.Memory[route].Reads[keyOf(stay)]
	if last.At < h.Allowances[route].LinkedAt {
		last.At = 0
	}
	return last
}

// RecordRead remembers a task that was done.
func (h *Hotel) RecordRead(task Task, now chrono.Instant) {
	h.remember(task, now, lastRead{At: now})
	if task.paced {
		h.Memory[task.Route].PacedAt = now
	}
}

// retryWaits grow with each failure, so that a stay that cannot be read does not drain the budget.
var retryWaits = []time.Duration{15 * time.Minute, time.Hour, 4 * time.Hour, 16 * time.Hour, 64 * time.Hour}

// RecordFailure remembers a task that failed.
func (h *Hotel) RecordFailure(task Task, now chrono.Instant) {
	last := h.lastRead(task.Route, task.Stay)
	last.RetryAt = now.Add(retryWaits[min(last.Failures, len(retryWaits)-1)])
	last.Failures++
	h.remember(task, now, last)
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
	h.remember(task, now, last)
	return true
}

func (h *Hotel) remember(task Task, now chrono.Instant, last lastRead) {
	memory := &h.Memory[task.Route]
	if memory.Reads == nil {
		memory.Reads = map[stayKey]lastRead{}
	}

	today := now.Date(h.Zone)
	maps.DeleteFunc(memory.Reads, func(key stayKey, _ lastRead) bool { return key.date() < today })
	memory.Reads[keyOf(task.Stay)] = last
}
