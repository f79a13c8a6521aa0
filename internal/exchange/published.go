package exchange

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// checkTimeout is how long a check waits for a publisher.
	checkTimeout = 4 * time.Second

	// retryAfter is how long a rate is not asked for again.
	retryAfter = time.Hour

	// maxDaysBack is the age of the oldest rate that is fetched. Older readings are of nights that have passed.
	maxDaysBack = 400

	// longestBankHoliday is how many days in a row may never get a rate, as at Easter.
	longestBankHoliday = 4
)

// FetchFor stores the published rates that a check is about to need. It never fails the check: a rate that it
// cannot get in a few seconds is awaited, and FetchAwaited asks for it again.
func (s *Service) FetchFor(ctx context.Context, scope store.Scope, needs Needs) {
	if len(needs.Currencies) == 0 {
		return
	}
	if err := s.fetchOrAwait(ctx, scope, needs); err != nil && ctx.Err() == nil {
		s.Log.ErrorContext(ctx, "storing exchange rates failed", "error", err)
	}
}

func (s *Service) fetchOrAwait(ctx context.Context, scope store.Scope, needs Needs) error {
	stale, missing, err := s.findGaps(ctx, scope, needs)
	if err != nil || len(stale) == 0 {
		return err
	}

	own, others := s.fetches.start(stale, s.Now())
	err = s.fetch(ctx, own.rates, checkTimeout)
	close(own.done)
	if err != nil || len(missing) == 0 {
		return err
	}

	// Another check may be fetching a rate that this one cannot do without.
	for _, other := range others {
		<-other.done
	}

	_, missing, err = s.findGaps(ctx, scope, needs)
	if err != nil {
		return err
	}
	return s.await(ctx, scope, missing)
}

// findGaps lists the needs that a newer rate might serve better, and those of them that no rate serves at all.
func (s *Service) findGaps(
	ctx context.Context, scope store.Scope, needs Needs,
) (stale, missing []money.RateKey, err error) {
	today := s.Now().Date(time.UTC)
	needs.First = max(needs.First, today-maxDaysBack)

	rates, err := Load(ctx, s.DB, scope, needs)
	if err != nil {
		return nil, nil, err
	}

	for _, currency := range needs.Currencies {
		for day := needs.First; day <= needs.Last; day++ {
			key := money.RateKey{Currency: currency, Day: day}

			freshDays := chrono.Date(1) // today's rate comes in the afternoon
			if day < today {
				freshDays = longestBankHoliday
			}
			if latestWithin(rates.Own, key, money.RateDays) != "" ||
				latestWithin(rates.Published, key, freshDays) != "" {
				continue
			}

			stale = append(stale, key)
			if latestWithin(rates.Published, key, money.RateDays) == "" {
				missing = append(missing, key)
			}
		}
	}
	return stale, missing, nil
}

// latestWithin is the rate of the key's day, or the latest of so many days before. It is empty if there is none.
func latestWithin(rates map[money.RateKey]money.Rate, key money.RateKey, days chrono.Date) money.Rate {
	for day := key.Day; day >= key.Day-days; day-- {
		if rate := rates[money.RateKey{Currency: key.Currency, Day: day}]; rate != "" {
			return rate
		}
	}
	return ""
}

// fetch stores what it can get. A publisher's failure is only logged.
func (s *Service) fetch(ctx context.Context, wanted []money.RateKey, timeout time.Duration) error {
	if s.Offline || len(wanted) == 0 {
		return nil
	}

	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	found, err := providers.FetchRates(limited, s.Network, wanted)
	if err != nil {
		s.Log.WarnContext(ctx, "an exchange rate could not be fetched", "error", err)
	}
	if len(found) == 0 {
		return nil
	}

	// Rows go in in one order, so that two nodes cannot wait for each other's.
	var batch store.Batch
	for _, key := range slices.SortedFunc(maps.Keys(found), compareKeys) {
		batch.Add(key.Currency, key.Day, found[key])
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx,
			`INSERT INTO published_rates (currency, day, rate) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, batch)
	})
	if err != nil {
		return fmt.Errorf("storing published exchange rates: %w", err)
	}
	return nil
}

func compareKeys(a, b money.RateKey) int {
	return cmp.Or(cmp.Compare(a.Currency, b.Currency), cmp.Compare(a.Day, b.Day))
}

// recentFetches keeps a node from asking for one rate with every check.
type recentFetches struct {
	mutex  sync.Mutex
	byRate map[money.RateKey]*fetchAttempt
}

type fetchAttempt struct {
	rates     []money.RateKey
	startedAt chrono.Instant
	done      chan struct{}
}

// start gives the caller the rates that nobody has asked for lately, and lists the attempts at the rest.
func (r *recentFetches) start(wanted []money.RateKey, now chrono.Instant) (own *fetchAttempt, others []*fetchAttempt) {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	if r.byRate == nil {
		r.byRate = map[money.RateKey]*fetchAttempt{}
	}
	maps.DeleteFunc(r.byRate, func(_ money.RateKey, attempt *fetchAttempt) bool {
		return now.Sub(attempt.startedAt) >= retryAfter
	})

	own = &fetchAttempt{startedAt: now, done: make(chan struct{})}
	for _, key := range wanted {
		if other := r.byRate[key]; other != nil {
			others = append(others, other)
			continue
		}
		own.rates = append(own.rates, key)
		r.byRate[key] = own
	}
	return own, others
}
