// Package sandbox stands in for every provider: it speaks their protocols over an invented market.
package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
)

// Key is the one secret that every provider here accepts.
const Key = "sandbox-key"

// Hotel is known to every provider by its name and, through Reference, its number.
type Hotel struct {
	Number   uint32
	Name     string
	Currency money.Currency
	Zone     *time.Location
}

// Market is what the providers see.
type Market struct {
	Clock  chrono.Clock
	Hotels []Hotel
	Rates  map[money.Currency]money.Rate // the same on every day

	// Offers gives each channel's offers at one source, in the hotel's currency. Only Channel and Offer
	// count, and of these only what a provider's protocol can say. It is called concurrently.
	Offers func(hotel Hotel, stay parity.Stay, at parity.Source) []parity.Reading
}

// Sandbox is an http.Handler that serves each provider under /NAME.
type Sandbox struct {
	*http.ServeMux
	market Market

	mutex    sync.Mutex
	failures map[string]source.Cause
	paid     map[string]int
	cache    map[string]cached
}

// New starts with no failures and nothing paid.
func New(market Market) *Sandbox {
	s := &Sandbox{ServeMux: http.NewServeMux(), market: market, failures: map[string]source.Cause{}, paid: map[string]int{}, cache: map[string]cached{}}
	for _, serve := range []func(){s.serpAPI, s.searchAPI, s.dataForSEO, s.apaleo, s.mews, s.cloudbeds, s.apify, s.exchangeRates} {
		serve()
	}
	return s
}

// URLs are for source.Options, given where the sandbox is served.
func URLs(base string) map[string]string {
	urls := map[string]string{}
	for _, provider := range providers.All {
		if provider.Origin != "" {
			urls[provider.Name] = base + "/" + provider.Name
		}
	}
	return urls
}

// Credentials are those that a provider here accepts.
func Credentials(provider *source.Provider) source.Values {
	credentials := source.Values{}
	for _, field := range provider.Credentials {
		credentials[field.Name] = Key
	}
	return credentials
}

// Reference fills in a provider's fields for the hotel.
func (h Hotel) Reference(provider string) source.Values {
	shape := map[string]string{"mews": "00000000-0000-4000-8000-%012d", "apify": "https://www.booking.com/hotel/xx/sandbox-%d.en-gb.html"}
	return source.Values{source.HotelIDField: fmt.Sprintf(cmp.Or(shape[provider], "%d"), h.Number)}
}

// Fail makes a provider fail as it would for this cause, until it is given an empty one. It knows
// BadKey, QuotaUsedUp (where reads are paid), RateLimited, Unavailable and BadReply.
func (s *Sandbox) Fail(provider string, cause source.Cause) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.failures[provider] = cause
}

// PaidReads counts the reads and searches that a provider has billed.
func (s *Sandbox) PaidReads(provider string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.paid[provider]
}

func (s *Sandbox) bill(provider string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.paid[provider]++
}

func (s *Sandbox) hotel(provider, id string) (Hotel, bool) {
	for _, hotel := range s.market.Hotels {
		if hotel.Reference(provider)[source.HotelIDField] == id {
			return hotel, true
		}
	}
	return Hotel{}, false
}

// list describes the hotels whose name holds the words.
func (s *Sandbox) list(words, idField, nameField string) []object {
	var found []object
	for _, hotel := range s.market.Hotels {
		if strings.Contains(parity.Fold(hotel.Name), parity.Fold(words)) {
			found = append(found, object{idField: hotel.Reference("")[source.HotelIDField], nameField: hotel.Name})
		}
	}
	return found
}

func (s *Sandbox) offers(hotel Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
	return slices.DeleteFunc(slices.Clone(s.market.Offers(hotel, stay, at)), func(r parity.Reading) bool { return r.SoldOut })
}

func stayOf(date, adults string) parity.Stay {
	return parity.Stay{Date: source.DateIn(date), Occupancy: source.Number(adults).Int()}
}

func (h Hotel) exact(price money.Minor) jsontext.Value {
	return jsontext.Value(h.Currency.Decimal(price))
}

// whole is a price as Google rounds it.
func (h Hotel) whole(price money.Minor) money.Minor {
	return (price + h.Currency.Unit()/2) / h.Currency.Unit()
}

// preTax is the price itself where the market names no other.
func preTax(r parity.Reading) money.Minor { return cmp.Or(r.PreTaxPrice, r.Price) }
