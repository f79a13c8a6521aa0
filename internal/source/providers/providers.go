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
	"github.com/stayparity/stayparity/internal/source/bookingpage"
	"github.com/stayparity/stayparity/internal/source/cloudbeds"
	"github.com/stayparity/stayparity/internal/source/dataforseo"
	"github.com/stayparity/stayparity/internal/source/ecb"
	"github.com/stayparity/stayparity/internal/source/frankfurter"
	"github.com/stayparity/stayparity/internal/source/mews"
	"github.com/stayparity/stayparity/internal/source/searchapi"
	"github.com/stayparity/stayparity/internal/source/serpapi"
)

// All is every provider, in the order to offer them in.
var All = []*source.Provider{
	serpapi.Provider, dataforseo.Provider, searchapi.Provider,
	apaleo.Provider, mews.Provider, cloudbeds.Provider,
	apify.Provider, bookingpage.Provider,
	ecb.Provider, frankfurter.Provider,
}

// Named is nil if there is no such provider.
func Named(name string) *source.Provider {
	if i := slices.IndexFunc(All, func(p *source.Provider) bool { return p.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

func names(fits func(*source.Provider) bool) string {
	var names []string
	for _, p := range All {
		if fits(p) {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, ", ")
}

// CheckURLs refuses addresses, by provider name, that source.Options could not use.
func CheckURLs(urls map[string]string) error {
	reached := func(p *source.Provider) bool { return p != nil && p.Origin != "" }
	for _, name := range slices.Sorted(maps.Keys(urls)) {
		if !reached(Named(name)) {
			return fault.New(fault.Invalid, "%.40q is not one of %s", name, names(reached))
		}
		if !parity.IsWebLink(urls[name]) || strings.ContainsAny(urls[name], "?#") {
			return fault.Field(name, "must be an http or https address without a query")
		}
	}
	return nil
}

// ReadSaved reads a provider's reply from a file, with no clock and no network. The nightly price stands
// for a longer stay. A reply without prices gives no readings.
func ReadSaved(provider string, reply io.Reader) ([]parity.Reading, error) {
	parses := func(p *source.Provider) bool { return p != nil && p.Parse != nil }
	p := Named(provider)
	if !parses(p) {
		return nil, fault.New(fault.Invalid, "%.40q is not one of %s", provider, names(parses))
	}
	body, err := source.ReadReply(reply)
	if err != nil {
		return nil, p.CleanError(err, nil)
	}
	readings, err := p.Parse(body, source.Saved())
	if source.CauseOf(err) == source.NoPrices {
		return nil, nil
	}
	return readings, p.CleanError(err, nil)
}
