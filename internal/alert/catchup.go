package alert

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	firstCatchUpWait = 15 * time.Minute
	catchUpFor       = 3 * 24 * time.Hour

	// catchUpsAtOnce keeps the transaction short. The next poll takes the rest.
	catchUpsAtOnce = 1000
)

// failedForNow is the outcome of a failure that is likely to pass. The delivery shows as failed, and gets a
// new series by itself: after 15 minutes, then at doubling waits, and for the last time after three days.
func failedForNow(d *dueDelivery, failure Failure, now, notBefore chrono.Instant) outcome {
	result := outcome{status: Failed, failure: failure, dueAt: max(now, notBefore), failingSince: d.failingSince}
	if result.failingSince == 0 {
		result.failingSince = now
	}

	lastChance := result.failingSince.Add(catchUpFor)
	if d.event == payload.WebhookTest || result.dueAt >= lastChance {
		return result
	}

	// This doubles the wait: 15, 30, 60 minutes are each 15 more than the time that has passed.
	wait := now.Sub(result.failingSince) + firstCatchUpWait
	result.catchUpAt = min(max(now.Add(wait), notBefore), lastChance)
	return result
}

// bringFailuresForward is for receivers that have just accepted a delivery, and so are back. Their failed
// deliveries are sent again at once, or as soon as a Retry-After allows.
func bringFailuresForward(ctx context.Context, tx *store.Tx, receivers []ident.ID) error {
	if len(receivers) == 0 {
		return nil
	}

	_, err := tx.Exec(ctx, store.Unscoped, `
		UPDATE deliveries SET catch_up_at = due_at
		WHERE receiver_id = ANY($1) AND catch_up_at > 0 AND catch_up_at > due_at`, store.AnyOf(receivers))
	if err != nil {
		return fmt.Errorf("bringing failed deliveries forward: %w", err)
	}
	return nil
}

// startCatchingUp gives a new series to the failures whose time has come. It writes only if there are any.
func (s *Sender) startCatchingUp(ctx context.Context) error {
	now := s.Now()
	due, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped,
		`SELECT id FROM deliveries WHERE catch_up_at > 0 AND catch_up_at <= $1 LIMIT $2`, now, catchUpsAtOnce)
	if err != nil {
		return fmt.Errorf("looking for failures to catch up: %w", err)
	}
	if len(due) == 0 {
		return nil
	}

	_, err = s.DB.Exec(ctx, store.Unscoped, `
		UPDATE deliveries SET `+newSeries+`, due_at = $2
		WHERE id = ANY($1) AND status = 'failed' AND catch_up_at BETWEEN 1 AND $2`, store.AnyOf(due), now)
	if err != nil {
		return fmt.Errorf("catching up: %w", err)
	}
	return nil
}
