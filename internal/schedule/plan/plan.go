// Package plan decides what to read next at a hotel, and when. It knows no database, clock or network.
package plan

import (
	"math"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Never is later than any due time.
const Never chrono.Instant = math.MaxInt64

const day = 24 * time.Hour

// Route is a way to read a stay. Each costs one paid read.
type Route uint8

// The routes.
const (
	Google Route = iota
	Pages        // the booking engine and the seller's page, back to back
	routes
)

// Reason is why a stay is read.
type Reason string

// The reasons. Users bring the last two.
const (
	FirstRead    Reason = "first_read"
	Sweep        Reason = "sweep"
	Neighbour    Reason = "neighbour"
	SecondLook   Reason = "second_look"
	Confirmation Reason = "confirmation"
	Recheck      Reason = "recheck"
	Requested    Reason = "requested"
	Uploaded     Reason = "uploaded"
)

var reasonWords = map[Reason]string{
	FirstRead: "First read of this night", Sweep: "Routine check", Neighbour: "Next to a night with an undercut",
	SecondLook: "Second look at an undercut", Confirmation: "Confirming an undercut", Recheck: "Is the undercut still there?",
	Requested: "Check now", Uploaded: "Saved page",
}

// Words says the reason for users.
func (r Reason) Words() string { return reasonWords[r] }

// Hotel is all that the planner knows of one.
type Hotel struct {
	Zone       *time.Location
	Nights     int // from tonight on
	PartySizes []int
	Lanes      [routes]Lane
	Seller     parity.Channel // whose page can be read
	Findings   []Finding      // the open ones
	Memory     *Memory
}

// Lane is a hotel's means on one route. The zero value reads nothing.
type Lane struct {
	Left      int            // its paid reads for the rest of the month
	Share     int            // and for a whole one
	Since     chrono.Instant // earlier reads were of another link, and do not count
	NotBefore chrono.Instant
}

// Finding is an open finding.
type Finding struct {
	Stay               parity.Stay
	Seller             parity.Channel
	Trust              parity.Trust
	Route              Route // of its latest evidence
	DetectedAt, ReadAt chrono.Instant
}

// Task is one stay to read.
type Task struct {
	Stay   parity.Stay
	Route  Route
	Reason Reason
	Due    chrono.Instant

	paced   bool
	urgency float64
}

// Memory is when each coming stay was last read.
type Memory [routes]struct {
	Visits  map[stayKey]visit `cbor:"1,keyasint,omitempty"`
	PacedAt chrono.Instant    `cbor:"2,keyasint,omitempty"`
}

type stayKey int32

const keysPerNight = parity.MaxGuests + 1

func keyOf(stay parity.Stay) stayKey {
	return stayKey(stay.Date)*keysPerNight + stayKey(stay.Occupancy)
}

type visit struct {
	_           struct{} `cbor:",toarray"`
	At, RetryAt chrono.Instant
	Failures    int // since At
}

func (h *Hotel) visit(route Route, stay parity.Stay) visit {
	v := h.Memory[route].Visits[keyOf(stay)]
	if v.At < h.Lanes[route].Since {
		v.At = 0
	}
	return v
}

// Note remembers a task. One that failed waits longer each time, so that it cannot drain the budget.
func (h *Hotel) Note(task Task, now chrono.Instant, read bool) {
	trail, tonight := &h.Memory[task.Route], keyOf(parity.Stay{Date: now.Date(h.Zone)})
	if trail.Visits == nil {
		trail.Visits = map[stayKey]visit{}
	}
	for key := range trail.Visits {
		if key < tonight {
			delete(trail.Visits, key)
		}
	}
	v := visit{At: now}
	if !read {
		v = trail.Visits[keyOf(task.Stay)]
		v.RetryAt = now.Add(15 * time.Minute << (2 * min(v.Failures, 4)))
		v.Failures++
	}
	trail.Visits[keyOf(task.Stay)] = v
	if task.paced && read {
		trail.PacedAt = now
	}
}

// CutShort remembers a task that a crash ended. It is due again at once, unless it has failed before: the
// task may be what crashes.
func (h *Hotel) CutShort(task Task, now chrono.Instant) (again bool) {
	again = h.visit(task.Route, task.Stay).Failures == 0
	if h.Note(task, now, false); again {
		v := h.Memory[task.Route].Visits[keyOf(task.Stay)]
		v.RetryAt = 0
		h.Memory[task.Route].Visits[keyOf(task.Stay)] = v
	}
	return again
}
