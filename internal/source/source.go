// Package source is what every provider of prices has in common: how it describes itself, what it is
// asked, how it is reached and how it fails. Each provider is a package below this one.
package source

import (
	"context"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Provider describes one service, fully enough to build its form from.
type Provider struct {
	Name        string
	Title       string
	Reads       parity.Source  // zero for exchange rates
	Seller      parity.Channel // whose page it reads, if any
	Paid        bool           // each read, and each search by name, costs money
	Lookup      Lookup
	Credentials Fields
	Hotel       Fields

	Origin    string
	PerSecond int // requests with one key

	// Connect is nil for a provider that cannot be asked for prices.
	Connect func(client *Client, credentials Values) Connector
	// Parse is nil for a provider whose prices take more than one reply.
	Parse func(reply []byte, asked Asked) ([]parity.Reading, error)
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
	// Test proves the key at no cost. The hotel may be empty.
	Test(ctx context.Context, hotel Values) error
}

// Finder is a Connector whose provider has a Lookup.
type Finder interface {
	Hotels(ctx context.Context, search Search) ([]Listing, error)
}

// Query asks for one hotel's offers on one stay.
type Query struct {
	Hotel    Values
	Stay     parity.Stay
	Currency money.Currency
	Country  string         // to shop from, as ISO 3166 has it: DE
	Zone     *time.Location // the hotel's
	Fresh    bool           // not from the provider's cache
}

// CheckIn is the stay's first day, as YYYY-MM-DD.
func (q Query) CheckIn() string { return q.Stay.Date.String() }

// CheckOut is the morning after.
func (q Query) CheckOut() string { return (q.Stay.Date + 1).String() }

// Search looks for a hotel. Providers that list their properties ignore it.
type Search struct {
	Name    string
	Country string
}

// Stay is a stay to search with: Google wants dates, and lists most hotels a month ahead.
func (Search) Stay(now chrono.Instant) parity.Stay {
	return parity.Stay{Date: now.Date(time.UTC) + 30, Occupancy: 2}
}

// Listing is a hotel as a provider knows it, for a person to confirm.
type Listing struct {
	Hotel  Values // ready for a Query
	Name   string
	Detail string // such as its address or web site
}

// HotelIDField is the field that holds a hotel's reference, at every provider.
const HotelIDField = "id"

// Values are the contents of fields, by name.
type Values map[string]string

// Field is one thing that a user fills in.
type Field struct {
	Name   string
	Label  string
	Help   string
	Secret bool // never shown again

	// Tidy, if set, refuses a wrong value and gives a right one the form to store.
	Tidy func(string) (string, error)
}

// Fields are a form.
type Fields []Field

// Clean gives the values to store, trimmed and without unknown names, or names the first wrong field.
func (fields Fields) Clean(typed Values) (Values, error) {
	clean := Values{}
	for _, field := range fields {
		value := strings.TrimSpace(typed[field.Name])
		if field.Tidy != nil && value != "" {
			var err error
			if value, err = field.Tidy(value); err != nil {
				return nil, fault.Field(field.Name, "%v", err)
			}
		}
		if err := fault.CheckName(field.Name, value); err != nil {
			return nil, err
		}
		clean[field.Name] = value
	}
	return clean, nil
}
