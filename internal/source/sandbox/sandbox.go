// Package sandbox stands in for every provider: it speaks their protocols over an invented market.
// Each protocol also sends what its connector must leave out, such as rates that cannot be booked.
package sandbox

import (
	"net/http"
	"sync"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
)

// Key is the one secret that every provider here accepts.
const Key = "sandbox-key"

// Sandbox is an http.Handler that serves each provider under /NAME.
type Sandbox struct {
	*http.ServeMux
	market Market

	mutex        sync.Mutex
	failures     map[string]source.Cause // by provider
	paidReads    map[string]int          // by provider
	serpAPICache map[string]cachedSearch // by query
}

// New starts with no failures and nothing paid.
func New(market Market) *Sandbox {
	s := &Sandbox{
		ServeMux:     http.NewServeMux(),
		market:       market,
		failures:     map[string]source.Cause{},
		paidReads:    map[string]int{},
		serpAPICache: map[string]cachedSearch{},
	}

	s.serveSerpAPI()
	s.serveSearchAPI()
	s.serveDataForSEO()
	s.serveApaleo()
	s.serveMews()
	s.serveCloudbeds()
	s.serveSiteMinder()
	s.servePrevio()
	s.serveApify()
	s.serveExchangeRates()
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

// Fail makes a provider fail as it would for this cause, until it is given an empty one. It knows
// BadKey, QuotaUsedUp (where reads are paid), RateLimited, Unavailable and BadReply.
func (s *Sandbox) Fail(provider string, cause source.Cause) {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	s.failures[provider] = cause
}

func (s *Sandbox) failure(provider string) source.Cause {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	return s.failures[provider]
}

// PaidReads counts the reads and searches that a provider has billed.
func (s *Sandbox) PaidReads(provider string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	return s.paidReads[provider]
}

func (s *Sandbox) bill(provider string, reads int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	s.paidReads[provider] += reads
}
