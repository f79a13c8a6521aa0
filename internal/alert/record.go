package alert

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// recordPause lets answers gather under load: many in one commit cost little more than one.
const recordPause = 50 * time.Millisecond

// recordTries rides out a short loss of the database. Past it, the leases end and the deliveries go out again.
const recordTries = 10

// recordAnswers stores answers until their channel closes, as many in one transaction as have come in.
func (s *Sender) recordAnswers(ctx context.Context) {
	for first := range s.answers {
		group := []answer{first}
		for range len(s.answers) {
			group = append(group, <-s.answers)
		}

		for range recordTries {
			err := s.DB.Write(ctx, func(tx *store.Tx) error { return saveAnswers(ctx, tx, group) })
			if err == nil {
				break
			}
			s.logDatabaseError(ctx, err)
			time.Sleep(s.Timing.Poll)
		}

		s.logFailures(group)
		time.Sleep(min(recordPause, s.Timing.Poll))
	}
}

func saveAnswers(ctx context.Context, tx *store.Tx, group []answer) error {
	if err := saveFailures(ctx, tx, group); err != nil {
		return fmt.Errorf("storing failed attempts: %w", err)
	}
	if err := saveSuccesses(ctx, tx, group); err != nil {
		return fmt.Errorf("storing successful attempts: %w", err)
	}

	accepting := map[ident.ID]bool{}
	for _, a := range group {
		if a.succeeded() {
			accepting[a.to.id] = true
		}
	}
	return bringFailuresForward(ctx, tx, slices.Collect(maps.Keys(accepting)))
}

func saveFailures(ctx context.Context, tx *store.Tx, group []answer) error {
	var batch store.Batch
	for _, a := range group {
		if a.succeeded() {
			continue
		}

		for _, d := range a.deliveries {
			result, finishedAt := a.outcomeFor(d), a.endedAt()
			if result.status == Pending {
				finishedAt = 0
			}
			batch.Add(d.id, a.attemptOf(d).line(), finishedAt, d.attempts,
				result.status, result.failure, result.dueAt, result.failingSince, result.catchUpAt)
		}
	}

	// The conditions keep a node that stalled past its lease from undoing what a later attempt achieved.
	return tx.ExecBatch(ctx, `
		UPDATE deliveries
		SET attempt_log = attempt_log || $2, started_at = 0, finished_at = $3,
			status = $5, failure = $6, due_at = $7, failing_since = $8, catch_up_at = $9
		WHERE id = $1 AND attempts = $4 AND started_at <> 0`, batch)
}

// saveSuccesses takes one statement for the deliveries whose attempts went alike, as those of one claim often do.
func saveSuccesses(ctx context.Context, tx *store.Tx, group []answer) error {
	type success struct {
		attempt Attempt
		endedAt chrono.Instant
	}

	alike := map[success][]ident.ID{}
	for _, a := range group {
		if !a.succeeded() {
			continue
		}

		for _, d := range a.deliveries {
			key := success{attempt: a.attemptOf(d), endedAt: a.endedAt()}
			alike[key] = append(alike[key], d.id)
		}
	}

	var batch store.Batch
	for key, ids := range alike {
		batch.Add(store.AnyOf(ids), key.attempt.line(), key.endedAt)
	}
	return tx.ExecBatch(ctx, `
		UPDATE deliveries
		SET attempt_log = attempt_log || $2, started_at = 0, finished_at = $3,
			status = 'delivered', failure = '', catch_up_at = 0
		WHERE id = ANY($1)`, batch)
}

func (s *Sender) logFailures(group []answer) {
	for _, a := range group {
		if a.succeeded() {
			continue
		}
		for _, d := range a.deliveries {
			if result := a.outcomeFor(d); result.status == Failed {
				s.Log.Warn("a delivery failed", "delivery", d.id, "hotel", d.hotel.ID,
					"failure", result.failure, "status", a.statusCode, "problem", a.problem())
			}
		}
	}
}
