package providers

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/ecb"
	"github.com/stayparity/stayparity/internal/source/frankfurter"
)

// FetchRates gives the published rates in force on the wanted days, each under the day it was published.
// Frankfurter is asked only for what the ECB did not give. With an error come the rates that were found.
func FetchRates(ctx context.Context, network *source.Network, wanted []money.RateKey) (source.Rates, error) {
	found := source.Rates{}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(key money.RateKey) bool { return key.Currency == money.EUR })
	if len(missing) == 0 {
		return found, nil
	}
	slices.SortFunc(missing, func(a, b money.RateKey) int { return cmp.Compare(a.Day, b.Day) })
	take := func(published source.Rates) {
		missing = slices.DeleteFunc(missing, func(key money.RateKey) bool {
			for earliest := key.Day - money.RateDays; key.Day >= earliest; key.Day-- {
				if rate, ok := published[key]; ok {
					found[key] = rate
					return true
				}
			}
			return false
		})
	}
	published, err := ecb.Fetch(ctx, network.Client(ecb.Provider), missing[0].Day)
	take(published)
	failure := ecb.Provider.CleanError(err, nil)

	days := map[money.Currency][]chrono.Date{}
	for _, key := range missing {
		days[key.Currency] = append(days[key.Currency], key.Day)
	}
	client := network.Client(frankfurter.Provider)
	for _, currency := range slices.Sorted(maps.Keys(days)) {
		published, err := frankfurter.Fetch(ctx, client, currency, slices.Min(days[currency])-money.RateDays, slices.Max(days[currency]))
		take(published)
		failure = cmp.Or(failure, frankfurter.Provider.CleanError(err, nil))
	}
	if len(missing) == 0 {
		return found, nil
	}
	return found, cmp.Or(failure, error(source.Fail(source.NoPrices, "no rate is published for %s on %s", missing[0].Currency, missing[0].Day)))
}
