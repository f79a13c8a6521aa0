// Package providers lists every provider, and does what takes more than one of them.
package providers

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/apaleo"
	"github.com/stayparity/stayparity/internal/source/apify"
	"github.com/stayparity/stayparity/internal/source/booking"
	"github.com/stayparity/stayparity/internal/source/cloudbeds"
	"github.com/stayparity/stayparity/internal/source/dataforseo"
	"github.com/stayparity/stayparity/internal/source/ecb"
	"github.com/stayparity/stayparity/internal/source/frankfurter"
	"github.com/stayparity/stayparity/internal/source/mews"
	"github.com/stayparity/stayparity/internal/source/previo"
	"github.com/stayparity/stayparity/internal/source/searchapi"
	"github.com/stayparity/stayparity/internal/source/serpapi"
	"github.com/stayparity/stayparity/internal/source/siteminder"
)

// All is every provider, in the order to offer them in.
var All = []*source.Provider{
	serpapi.Provider,
	dataforseo.Provider,
	searchapi.Provider,

	apaleo.Provider,
	mews.Provider,
	cloudbeds.Provider,
	siteminder.Provider,
	previo.Provider,

	apify.Provider,
	booking.SavedPageProvider,

	ecb.Provider,
	frankfurter.Provider,
}

// Named is nil if there is no such provider.
func Named(name string) *source.Provider {
	for _, provider := range All {
		if provider.Name == name {
			return provider
		}
	}
	return nil
}

// namedAmong finds a provider among those that fit, or lists them.
func namedAmong(name string, fits func(*source.Provider) bool) (*source.Provider, error) {
	var names []string
	for _, provider := range All {
		if !fits(provider) {
			continue
		}
		if provider.Name == name {
			return provider, nil
		}
		names = append(names, provider.Name)
	}
	return nil, fault.New(fault.Invalid, "%.40q is not one of %s", name, strings.Join(names, ", "))
}

// CheckURLs refuses addresses, by provider name, that source.Options could not use.
func CheckURLs(urls map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(urls)) {
		if _, err := namedAmong(name, func(p *source.Provider) bool { return p.Origin != "" }); err != nil {
			return err
		}
		if !parity.IsWebLink(urls[name]) || strings.ContainsAny(urls[name], "?#") {
			return fault.Field(name, "must be an http or https address without a query")
		}
	}
	return nil
}

// ReadSaved reads a provider's reply from a file, with no clock and no network.
// A reply without prices gives no readings.
func ReadSaved(name string, reply io.Reader) ([]parity.Reading, error) {
	provider, err := namedAmong(name, func(p *source.Provider) bool { return p.Parse != nil })
	if err != nil {
		return nil, err
	}

	body, err := source.ReadReply(reply)
	if err != nil {
		return nil, provider.CleanError(err, nil)
	}

	readings, err := provider.Parse(body, source.Saved())
	if source.CauseOf(err) == source.NoPrices {
		return nil, nil
	}
	return readings, provider.CleanError(err, nil)
}
