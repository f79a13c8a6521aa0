package providers

import (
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
	search := rateSearch{found: source.Rates{}}
	for _, key := range wanted {
		if key.Currency != money.EUR {
			search.missing = append(search.missing, key)
		}
	}
	if len(search.missing) == 0 {
		return search.found, nil
	}

	published, err := ecb.Fetch(ctx, network.Client(ecb.Provider), search.earliestMissing().Day)
	search.take(published, ecb.Provider.CleanError(err, nil))

	client := network.Client(frankfurter.Provider)
	missingDays := search.missingDaysByCurrency()
	for _, currency := range slices.Sorted(maps.Keys(missingDays)) {
		days := missingDays[currency]
		published, err := frankfurter.Fetch(ctx, client, currency, slices.Min(days)-money.RateDays, slices.Max(days))
		search.take(published, frankfurter.Provider.CleanError(err, nil))
	}

	switch {
	case len(search.missing) == 0:
		return search.found, nil
	case search.firstFailure != nil:
		return search.found, search.firstFailure
	default:
		key := search.earliestMissing()
		return search.found, source.Fail(source.NoPrices, "no rate is published for %s on %s", key.Currency, key.Day)
	}
}

// rateSearch keeps track of which wanted rates have been found.
type rateSearch struct {
	found        source.Rates
	missing      []money.RateKey
	firstFailure error
}

// take notes what one provider answered.
func (s *rateSearch) take(published source.Rates, failure error) {
	if s.firstFailure == nil {
		s.firstFailure = failure
	}

	var stillMissing []money.RateKey
	for _, wanted := range s.missing {
		if key, ok := inForce(published, wanted); ok {
			s.found[key] = published[key]
		} else {
			stillMissing = append(stillMissing, wanted)
		}
	}
	s.missing = stillMissing
}

// inForce finds the rate of the wanted day, or the latest of the days before on which one still holds.
func inForce(published source.Rates, wanted money.RateKey) (money.RateKey, bool) {
	for key := wanted; key.Day >= wanted.Day-money.RateDays; key.Day-- {
		if _, ok := published[key]; ok {
			return key, true
		}
	}
	return money.RateKey{}, false
}

func (s *rateSearch) earliestMissing() money.RateKey {
	return slices.MinFunc(s.missing, func(a, b money.RateKey) int { return int(a.Day - b.Day) })
}

func (s *rateSearch) missingDaysByCurrency() map[money.Currency][]chrono.Date {
	days := map[money.Currency][]chrono.Date{}
	for _, key := range s.missing {
		days[key.Currency] = append(days[key.Currency], key.Day)
	}
	return days
}
