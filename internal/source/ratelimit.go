package source

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// rateLimit spaces out the requests that are made with one key.
type rateLimit interface {
	// reserve takes the next free moment, and says how far off it is.
	reserve(ctx context.Context) (time.Duration, error)
}

// localLimit holds within this process.
type localLimit struct{ limiter *rate.Limiter }

func newLocalLimit(perSecond int) localLimit {
	return localLimit{limiter: rate.NewLimiter(rate.Limit(perSecond), 1)}
}

func (l localLimit) reserve(context.Context) (time.Duration, error) {
	return l.limiter.Reserve().Delay(), nil
}

// sharedLimit holds across all nodes: the database has the moment of each key's latest request, made or reserved.
type sharedLimit struct {
	db       *store.DB
	keyHash  string
	interval time.Duration
}

// idleKeyLife is how long the row of a key outlasts its last request.
const idleKeyLife = 24 * time.Hour

func (l sharedLimit) reserve(ctx context.Context) (time.Duration, error) {
	var reserved chrono.Instant
	err := l.db.Write(ctx, func(tx *store.Tx) (err error) {
		// The provider counts real seconds, whatever the server's clock is set to.
		reserved, err = l.advance(ctx, tx, chrono.Now())
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("reserving a request within the provider's rate limit: %w", err)
	}
	return max(0, reserved.Sub(chrono.Now())), nil
}

func (l sharedLimit) advance(ctx context.Context, tx *store.Tx, now chrono.Instant) (chrono.Instant, error) {
	idleSince := now.Add(-idleKeyLife)
	_, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM provider_rate_limits WHERE reserved_at < $1`, idleSince)
	if err != nil {
		return 0, err
	}

	return store.Value[chrono.Instant](ctx, tx, store.Unscoped, `
		INSERT INTO provider_rate_limits AS latest (key_hash, reserved_at) VALUES ($1, $2)
		ON CONFLICT (key_hash) DO UPDATE
		SET reserved_at = CASE WHEN latest.reserved_at + $3 > $2 THEN latest.reserved_at + $3 ELSE $2 END
		RETURNING reserved_at`,
		l.keyHash, now, l.interval.Milliseconds())
}
