// Package source is what every provider of prices has in common: how it describes itself, what it is
// asked, how it is reached and how it fails. Each provider is a package below this one.
package source

import (
	"context"

	"github.com/stayparity/stayparity/internal/parity"
)

// Provider describes one service, fully enough to build its form from.
type Provider struct {
	Name   string
	Title  string
	Reads  parity.Source  // zero for exchange rates
	Seller parity.Channel // whose page it reads, if any

	Paid        bool // each read, and each search by name, costs money
	HasCalendar bool // its Connector is a CalendarReader
	MaxGuests   int  // zero if it has no limit of its own

	Credentials    Fields
	Hotel          Fields
	Lookup         Lookup
	TestNeedsHotel bool // it has no call that proves a key without naming a hotel

	Origin    string
	PerSecond int // requests with one key

	// StrictLimit is set where going over PerSecond is punished. All nodes then share the limit, through the database.
	StrictLimit bool

	// Connect is nil for a provider that cannot be asked for prices.
	Connect func(client *Client, credentials Values) Connector

	// Parse reads a saved reply. It is nil for booking engines and for publishers of exchange rates.
	Parse func(reply []byte, asked Asked) ([]parity.Reading, error)
}

// CheckStay refuses a stay that the provider cannot be asked about, with the cause Unsupported.
func (p *Provider) CheckStay(stay parity.Stay) error {
	if p.MaxGuests == 0 || stay.Occupancy <= p.MaxGuests {
		return nil
	}
	return p.CleanError(Fail(Unsupported, "it takes at most %d guests", p.MaxGuests), nil)
}

// Lookup is how a hotel finds its reference at a provider.
type Lookup string

// The lookups.
const (
	Typed    Lookup = ""       // the user types it
	Searched Lookup = "search" // by the hotel's name
	Listed   Lookup = "list"   // among the properties that the key covers
)

// Connector speaks one provider's protocol with one key. Callers get it as a Connection.
type Connector interface {
	// Read gives all offers for a stay. It makes at most one request that can be billed.
	Read(ctx context.Context, query Query) ([]parity.Reading, error)

	// Test proves the key at no cost. The hotel is empty unless one is linked.
	Test(ctx context.Context, hotel Values) error
}

// Finder is a Connector whose provider has a Lookup.
type Finder interface {
	Hotels(ctx context.Context, search Search) ([]Listing, error)
}
