package connect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

const (
	failuresToWait       = 3 // one night can fail on its own
	emptyRepliesToWait   = 7 // two closed nights give three each
	repliesWithoutDirect = 5 // one reply can lack the hotel, and so can a few sold-out nights
)

// health is how a link's last reads went.
type health struct {
	failures      int // in a row: all of them empty replies, or none
	lastFailure   source.Cause
	waitUntil     chrono.Instant
	withoutDirect int // replies in a row that lacked the hotel's own price
}

// isFailing reports more failures in a row than chance explains.
func (h health) isFailing() bool {
	if h.lastFailure == source.NoPrices {
		return h.failures >= emptyRepliesToWait
	}
	return h.failures >= failuresToWait
}

func (h health) afterSuccess(readings []parity.Reading) health {
	if OwnPrice(readings) != 0 {
		return health{}
	}
	return health{withoutDirect: min(h.withoutDirect+1, repliesWithoutDirect)}
}

// afterFailure makes a link that keeps failing wait, for longer each time, so that a wrong one costs few reads.
func (h health) afterFailure(failure *source.Error, now chrono.Instant) health {
	const firstWait, longestWait, longestAsked = 5 * time.Minute, 6 * time.Hour, 24 * time.Hour

	// An empty reply shows that the provider answers, and a failure says nothing of what is on sale.
	if (failure.Cause == source.NoPrices) != (h.lastFailure == source.NoPrices) {
		h.failures = 0
	}

	wait := min(firstWait<<min(h.failures, 7), longestWait)
	if failure.Cause == source.NoPrices {
		wait = min(wait, time.Hour) // a hotel may be closed for weeks, with open nights beyond
	}
	wait = max(wait, min(failure.RetryAfter, longestAsked))

	h.failures++
	h.lastFailure = failure.Cause
	if failure.Cause.Temporary() || h.isFailing() {
		h.waitUntil = now.Add(wait)
	}
	return h
}

func (s *Service) recordHealth(
	ctx context.Context, h *Hotel, link *Link, readings []parity.Reading, readErr error,
) error {
	before := link.health
	failure, failed := errors.AsType[*source.Error](readErr)
	switch {
	case readErr == nil:
		link.health = before.afterSuccess(readings)
	case failed && !IsKeyProblem(failure.Cause):
		link.health = before.afterFailure(failure, s.Now())
	}
	if link.health == before {
		return nil
	}

	// The time of linking tells this link from one that has replaced it during the read.
	_, err := s.DB.Exec(ctx, h.Scope(), `
		UPDATE source_links SET failures = $3, last_failure = $4, rest_until = $5, without_direct = $6
		WHERE hotel_id IN ($hotels) AND provider = $1 AND linked_at = $2`,
		link.ProviderName, link.LinkedAt, link.failures, link.lastFailure, link.waitUntil, link.withoutDirect)
	if err != nil {
		return fmt.Errorf("saving a link's health: %w", err)
	}
	return nil
}
