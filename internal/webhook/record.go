package webhook

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/stayparity/stayparity/internal/store"
)

// recordTries rides out a short loss of the database. Past it, the leases end and the deliveries go out again.
const recordTries = 10

// record stores answers until the channel closes, as many in one transaction as have come in.
func (s *Sender) record(ctx context.Context, answers <-chan answer) {
	for first := range answers {
		group := []answer{first}
		for range len(answers) {
			group = append(group, <-answers)
		}
		for range recordTries {
			err := s.DB.Write(ctx, func(tx *store.Tx) error { return s.saveAnswers(ctx, tx, group) })
			if err == nil {
				break
			}
			s.report(ctx, err)
			time.Sleep(s.Timing.Poll)
		}
		s.logFailures(group)
	}
}

func (s *Sender) saveAnswers(ctx context.Context, tx *store.Tx, group []answer) error {
	var delivered, undelivered, log store.Batch
	for _, a := range group {
		ended := a.startedAt.Add(a.duration)
		switch status, failure := a.verdict(); status {
		case Delivered:
			delivered.Add(a.id, ended)
		case Pending:
			undelivered.Add(a.id, a.number, status, failure, ended.Add(waitAfter(a.numberInSeries())), 0)
		default:
			undelivered.Add(a.id, a.number, status, failure, ended, ended)
		}
		log.Add(a.id, a.number, a.startedAt, a.duration.Milliseconds(), a.statusCode, a.problem())
	}
	if err := tx.ExecBatch(ctx, `UPDATE deliveries SET status = 'delivered', failure = '', started_at = 0, finished_at = $2 WHERE id = $1`, delivered); err != nil {
		return err
	}
	// A node that stalled past its lease must not undo what a later attempt achieved.
	if err := tx.ExecBatch(ctx, `UPDATE deliveries SET status = $3, failure = $4, started_at = 0, due_at = $5, finished_at = $6
		WHERE id = $1 AND attempts = $2 AND status = 'pending' AND started_at <> 0`, undelivered); err != nil {
		return err
	}
	// Selecting the delivery skips one whose hotel has been deleted since.
	return tx.ExecBatch(ctx, `INSERT INTO attempts (delivery_id, number, started_at, duration_ms, status_code, problem)
		SELECT id, $2, $3, $4, $5, $6 FROM deliveries WHERE id = $1
		ON CONFLICT (delivery_id, number) DO UPDATE SET duration_ms = excluded.duration_ms, status_code = excluded.status_code, problem = excluded.problem`, log)
}

// waitAfter is 10, 20, 40 and 80 seconds, each varied by up to half, so that retries do not come in step.
func waitAfter(attempt int) time.Duration {
	wait := firstWait << (attempt - 1)
	return wait/2 + rand.N(wait)
}

func (s *Sender) logFailures(group []answer) {
	for _, a := range group {
		if status, failure := a.verdict(); status == Failed {
			s.Log.Warn("a delivery failed", "delivery", a.id, "hotel", a.hotel, "failure", failure, "status", a.statusCode, "problem", a.problem())
		}
	}
}
