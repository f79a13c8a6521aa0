package exchange

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// awaitedDays is how long a rate that nobody publishes is asked for.
	awaitedDays = 30

	// firstRetryAfter leaves time to store the check that lacked the rate, so that it is compared again.
	firstRetryAfter = time.Minute

	// retryTimeout is how long a publisher may take when no check is waiting.
	retryTimeout = time.Minute
)

// Arrival is the rates that an account's checks went without, and that are there now.
type Arrival struct {
	Account  ident.ID
	FirstDay chrono.Date

	rates []money.RateKey
}

func (s *Service) await(ctx context.Context, scope store.Scope, missing []money.RateKey) error {
	if len(missing) == 0 {
		return nil
	}

	var batch store.Batch
	for _, key := range missing {
		batch.Add(scope.Account(), key.Currency, key.Day, s.Now().Add(firstRetryAfter))
	}

	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx, `
			INSERT INTO awaited_rates (account_id, currency, day, retry_at) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`,
			batch)
	})
	if err != nil {
		return fmt.Errorf("noting awaited exchange rates: %w", err)
	}
	return nil
}

// FetchAwaited asks again for the rates that checks went without, and lists those that have arrived. An arrival
// is listed until StopAwaiting is called with it, so a crash loses none. One account's failure does not hold up
// the others: there may be arrivals beside an error.
func (s *Service) FetchAwaited(ctx context.Context) ([]Arrival, error) {
	// Another account's check may have fetched a rate before its retry is due.
	accounts, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `
		SELECT DISTINCT account_id FROM awaited_rates a
		WHERE retry_at <= $1 OR EXISTS (
			SELECT 1 FROM published_rates p
			WHERE p.currency = a.currency AND p.day BETWEEN a.day - $2 AND a.day)`,
		s.Now(), money.RateDays)
	if err != nil {
		return nil, fmt.Errorf("finding awaited exchange rates: %w", err)
	}

	var arrivals []Arrival
	var failures []error
	for _, accountID := range accounts {
		arrived, err := s.fetchAwaitedBy(ctx, store.AccountScope(accountID))
		failures = append(failures, err)
		if len(arrived) > 0 {
			arrivals = append(arrivals, Arrival{Account: accountID, FirstDay: needsOf(arrived).First, rates: arrived})
		}
	}
	return arrivals, errors.Join(failures...)
}

func (s *Service) fetchAwaitedBy(ctx context.Context, scope store.Scope) ([]money.RateKey, error) {
	awaited, err := s.postponeAwaited(ctx, scope)
	if err != nil {
		return nil, err
	}

	_, missing, err := s.splitByArrival(ctx, scope, awaited)
	if err != nil {
		return nil, err
	}
	if err := s.fetch(ctx, missing, retryTimeout); err != nil {
		return nil, err
	}

	arrived, _, err := s.splitByArrival(ctx, scope, awaited)
	return arrived, err
}

// postponeAwaited gives up on an account's oldest awaited rates, and lists the rest with their next retry set.
func (s *Service) postponeAwaited(ctx context.Context, scope store.Scope) (awaited []money.RateKey, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, scope,
			`DELETE FROM awaited_rates WHERE account_id = $account AND day < $1`, s.oldestAwaitedDay())
		if err != nil {
			return err
		}

		awaited, err = store.All(ctx, tx, scope, keyColumns,
			`UPDATE awaited_rates SET retry_at = $1 WHERE account_id = $account RETURNING currency, day`,
			s.Now().Add(retryAfter))
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("postponing awaited exchange rates: %w", err)
	}
	return awaited, nil
}

func (s *Service) splitByArrival(
	ctx context.Context, scope store.Scope, awaited []money.RateKey,
) (arrived, missing []money.RateKey, err error) {
	rates, err := Load(ctx, s.DB, scope, needsOf(awaited))
	if err != nil {
		return nil, nil, err
	}

	for _, key := range awaited {
		own := latestWithin(rates.Own, key, money.RateDays)
		published := latestWithin(rates.Published, key, money.RateDays)

		if own == "" && published == "" {
			missing = append(missing, key)
		} else {
			arrived = append(arrived, key)
		}
	}
	return arrived, missing, nil
}

func needsOf(keys []money.RateKey) Needs {
	var needs Needs
	for _, key := range keys {
		needs.Add(key.Currency, key.Day)
	}
	return needs
}

// StopAwaiting forgets rates that have arrived, once the comparisons that lacked them are made.
func (s *Service) StopAwaiting(ctx context.Context, arrival Arrival) error {
	var batch store.Batch
	for _, key := range arrival.rates {
		batch.Add(arrival.Account, key.Currency, key.Day)
	}

	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx,
			`DELETE FROM awaited_rates WHERE account_id = $1 AND currency = $2 AND day = $3`, batch)
	})
	if err != nil {
		return fmt.Errorf("removing awaited exchange rates: %w", err)
	}
	return nil
}

// Missing lists the rates that the account's checks went without and that no stored rate stands in for yet,
// oldest first. A rate serves for a week, so entering the first often settles the next ones too.
func (s *Service) Missing(ctx context.Context, actor account.Actor) ([]money.RateKey, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return nil, err
	}

	awaited, err := store.All(ctx, s.DB, actor.Scope(), keyColumns,
		`SELECT currency, day FROM awaited_rates WHERE account_id = $account AND day >= $1 ORDER BY day, currency`,
		s.oldestAwaitedDay())
	if err != nil {
		return nil, fmt.Errorf("listing awaited exchange rates: %w", err)
	}

	_, missing, err := s.splitByArrival(ctx, actor.Scope(), awaited)
	return missing, err
}

func keyColumns(key *money.RateKey) []any { return []any{&key.Currency, &key.Day} }

func (s *Service) oldestAwaitedDay() chrono.Date { return s.Now().Date(time.UTC) - awaitedDays }
