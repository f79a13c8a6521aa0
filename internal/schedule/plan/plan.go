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

// Route is a way to read a stay. Each has a budget of its own, and costs one paid read.
type Route uint8

// The routes.
const (
	Google Route = iota
	Page         // the seller's page, after the hotel's engine if it has one
	routeCount
)

// Reason is why a stay is read.
type Reason string

// The reasons. The last two come from users, not from the planner.
const (
	FirstRead    Reason = "first_read"
	Sweep        Reason = "sweep"
	Neighbour    Reason = "neighbour"
	Calendar     Reason = "price_calendar"
	PriceChanged Reason = "price_changed"
	NewPriceList Reason = "new_price_list"
	SecondLook   Reason = "second_look"
	Confirmation Reason = "confirmation"
	Recheck      Reason = "recheck"
	Requested    Reason = "requested"
	Uploaded     Reason = "uploaded"
)

// Hotel is all that the planner knows of one.
type Hotel struct {
	Zone        *time.Location
	NightsAhead int // from tonight on
	PartySizes  []int
	StayLengths []int // in nights
	Allowances  [routeCount]Allowance
	Seller      parity.Channel // whose page can be read
	Findings    []Finding      // the open ones
	Memory      *Memory

	// With a price list in place of an engine, the page is read only for the stays that the list prices.
	UsesPriceList bool

	// With Google linked as well, each page costs a read of that too, which shows that the list is current.
	// So the page is then read only for suspect nights, and while the list is new.
	PageNeedsWitness bool
}

// Allowance is what a hotel may read on one route. The zero value allows nothing.
type Allowance struct {
	Left      int            // paid reads for the rest of the month
	Monthly   int            // paid reads for a whole month
	LinkedAt  chrono.Instant // earlier reads were of another link, and do not count
	NotBefore chrono.Instant // the end of a pause after failures

	MaxGuests   int  // that the provider can be asked for; zero for any number
	HasCalendar bool // the provider can add a year's lowest prices to a read
}

// Finding is an open finding.
type Finding struct {
	Stay       parity.Stay
	Seller     parity.Channel
	Trust      parity.Trust
	Route      Route // of its latest evidence
	DetectedAt chrono.Instant
	ReadAt     chrono.Instant
}

// Task is one stay to read.
type Task struct {
	Stay   parity.Stay
	Route  Route
	Reason Reason
	Due    chrono.Instant

	WithCalendar bool // ask for the price calendar too, which costs one more read

	paced   bool // it is one of the reads that are spread evenly over the month
	urgency float64
}
