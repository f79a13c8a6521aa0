package exchange

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// awaitedDays is how long a rate that nobody publishes is asked for.
const awaitedDays = 30

// Settle asks again for the rates that checks went without, and makes their comparisons once they are there.
func (s *Service) Settle(ctx context.Context) error {
	accounts, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `
		SELECT DISTINCT account_id FROM awaited_rates a WHERE retry_at <= $1
			OR EXISTS (SELECT 1 FROM published_rates p WHERE p.currency = a.currency AND p.day BETWEEN a.day - $2 AND a.day)`, s.Now(), money.RateDays)
	for _, accountID := range accounts {
		err = errors.Join(err, s.settle(ctx, accountID))
	}
	return err
}

func (s *Service) settle(ctx context.Context, accountID ident.ID) error {
	var awaited []money.RateKey
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM awaited_rates WHERE account_id = $1 AND day < $2`, accountID, s.Now().Date(time.UTC)-awaitedDays)
		if err == nil {
			awaited, err = store.All(ctx, tx, store.Unscoped, func(k *money.RateKey) []any { return []any{&k.Currency, &k.Day} },
				`UPDATE awaited_rates SET retry_at = $2 WHERE account_id = $1 RETURNING currency, day`, accountID, s.Now().Add(retryAfter))
		}
		return err
	})
	if err != nil {
		return err
	}
	missing, err := s.stillMissing(ctx, accountID, awaited)
	if err != nil {
		return err
	}
	if err := s.fetch(ctx, slices.Collect(maps.Keys(missing)), time.Minute); err != nil {
		return err
	}
	if missing, err = s.stillMissing(ctx, accountID, awaited); err != nil {
		return err
	}
	var arrived store.Batch
	var days hotel.RateNeeds
	for _, key := range awaited {
		if !missing[key] {
			arrived.Add(accountID, key.Currency, key.Day)
			days.Add(key.Currency, key.Day)
		}
	}
	if len(arrived) == 0 {
		return nil
	}
	if err := s.Monitor.RecompareSince(ctx, accountID, days.First); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx, `DELETE FROM awaited_rates WHERE account_id = $1 AND currency = $2 AND day = $3`, arrived)
	})
}

func (s *Service) stillMissing(ctx context.Context, accountID ident.ID, awaited []money.RateKey) (map[money.RateKey]bool, error) {
	var needs hotel.RateNeeds
	for _, key := range awaited {
		needs.Add(key.Currency, key.Day)
	}
	rates, err := hotel.LoadRates(ctx, s.DB, accountID, needs)
	missing := map[money.RateKey]bool{}
	for _, key := range awaited {
		if _, known := rates.CentsPerMinor(key.Currency, key.Day); !known {
			missing[key] = true
		}
	}
	return missing, err
}
