// Package exchange fetches published exchange rates when a check needs one.
package exchange

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	longestWait = 4 * time.Second // of a check
	retryAfter  = time.Hour
	oldestDay   = 400 // days back; older readings are of nights that have passed
)

// Service keeps the table of published rates.
type Service struct {
	DB      *store.DB
	Monitor *monitor.Service
	Network *source.Network
	Now     chrono.Clock
	Log     *slog.Logger

	mutex sync.Mutex
	asked map[money.RateKey]*attempt
}

type attempt struct {
	at   chrono.Instant
	done chan struct{}
}

// Provide is the monitor's FetchRates. What it cannot get in a few seconds is left to Settle.
func (s *Service) Provide(ctx context.Context, accountID ident.ID, needs hotel.RateNeeds) {
	if err := s.provide(ctx, accountID, needs); err != nil && ctx.Err() == nil {
		s.Log.ErrorContext(ctx, "storing exchange rates failed", "error", err)
	}
}

func (s *Service) provide(ctx context.Context, accountID ident.ID, needs hotel.RateNeeds) error {
	stale, missing, err := s.survey(ctx, accountID, needs)
	if err != nil || len(stale) == 0 {
		return err
	}
	mine, others, done := s.claim(stale)
	err = s.fetch(ctx, mine, longestWait)
	done()
	if err != nil || len(missing) == 0 {
		return err
	}
	for _, other := range others {
		<-other.done
	}
	if _, missing, err = s.survey(ctx, accountID, needs); err != nil || len(missing) == 0 {
		return err
	}
	var batch store.Batch
	for _, key := range missing {
		batch.Add(accountID, key.Currency, key.Day, s.Now().Add(time.Minute)) // by when the check is stored
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx, `INSERT INTO awaited_rates (account_id, currency, day, retry_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, batch)
	})
}

// survey lists the needs that a newer rate might serve better, and those of them that no rate serves at all.
func (s *Service) survey(ctx context.Context, accountID ident.ID, needs hotel.RateNeeds) (stale, missing []money.RateKey, err error) {
	today := s.Now().Date(time.UTC)
	needs.First = max(needs.First, today-oldestDay)
	rates, err := hotel.LoadRates(ctx, s.DB, accountID, needs)
	for _, currency := range needs.Currencies {
		for day := needs.First; day <= needs.Last; day++ {
			key, recent := money.RateKey{Currency: currency, Day: day}, chrono.Date(1)
			if day < today {
				recent = 4 // no rate will come any more for a weekend or a holiday
			}
			if within(rates.Own, key, money.RateDays) || within(rates.Published, key, recent) {
				continue
			}
			if stale = append(stale, key); !within(rates.Published, key, money.RateDays) {
				missing = append(missing, key)
			}
		}
	}
	return stale, missing, err
}

func within(rates map[money.RateKey]money.Rate, key money.RateKey, days chrono.Date) bool {
	for earliest := key.Day - days; key.Day >= earliest; key.Day-- {
		if rates[key] != "" {
			return true
		}
	}
	return false
}

// claim takes the rates that nobody has asked for lately, and gives the attempts at the rest.
func (s *Service) claim(wanted []money.RateKey) (mine []money.RateKey, others []*attempt, done func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	own := &attempt{s.Now(), make(chan struct{})}
	if s.asked == nil {
		s.asked = map[money.RateKey]*attempt{}
	}
	maps.DeleteFunc(s.asked, func(_ money.RateKey, a *attempt) bool { return own.at.Sub(a.at) >= retryAfter })
	for _, key := range wanted {
		if other := s.asked[key]; other != nil {
			others = append(others, other)
		} else {
			mine, s.asked[key] = append(mine, key), own
		}
	}
	return mine, others, func() { close(own.done) }
}

// fetch stores what it can get. A provider's failure is only logged.
func (s *Service) fetch(ctx context.Context, wanted []money.RateKey, patience time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	found, err := providers.FetchRates(limited, s.Network, wanted)
	if err != nil {
		s.Log.WarnContext(ctx, "an exchange rate could not be fetched", "error", err)
	}
	if len(found) == 0 {
		return nil
	}
	var batch store.Batch // in one order, so that two nodes cannot wait for each other's rows
	for _, key := range slices.SortedFunc(maps.Keys(found), func(a, b money.RateKey) int {
		return cmp.Or(cmp.Compare(a.Currency, b.Currency), cmp.Compare(a.Day, b.Day))
	}) {
		batch.Add(key.Currency, key.Day, found[key])
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx, `INSERT INTO published_rates (currency, day, rate) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, batch)
	})
}
