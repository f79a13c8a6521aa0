package source

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Query asks for one hotel's offers on one stay.
type Query struct {
	Hotel    Values
	Stay     parity.Stay
	Currency money.Currency
	Country  string         // to shop from, as ISO 3166 has it: DE
	Zone     *time.Location // the hotel's
	Fresh    bool           // not from the provider's cache
}

// HotelID is the hotel's reference at the provider.
func (q Query) HotelID() string { return q.Hotel[HotelIDField] }

// CheckIn is the day of arrival, as YYYY-MM-DD.
func (q Query) CheckIn() string { return q.Stay.Date.String() }

// CheckOut is the day of departure, as YYYY-MM-DD.
func (q Query) CheckOut() string { return q.Stay.Departure().String() }

// Asked is what a parser needs to know of the query, for a reply that came at the given time.
func (q Query) Asked(at chrono.Instant) Asked {
	return Asked{Stay: q.Stay, At: at, Today: at.Date(q.Zone)}
}

// Search looks for a hotel. Providers that list their properties ignore it.
type Search struct {
	Name    string
	Country string
}

// Query is what to search with: Google wants dates, and lists most hotels a month ahead.
func (s Search) Query(now chrono.Instant) Query {
	stay := parity.Stay{Date: now.Date(time.UTC) + 30, Nights: 1, Occupancy: 2}
	return Query{Stay: stay, Country: s.Country}
}

// Listing is a hotel as a provider knows it, for a person to confirm.
type Listing struct {
	Hotel  Values // ready for a Query
	Name   string
	Detail string // such as its address or web site
}
