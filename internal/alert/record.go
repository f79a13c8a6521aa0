package alert

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/stayparity/stayparity/internal/store"
)

// recordRest lets answers gather under load: many in one commit cost little more than one.
const recordRest = 50 * time.Millisecond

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
		time.Sleep(min(recordRest, s.Timing.Poll))
	}
}

func (s *Sender) saveAnswers(ctx context.Context, tx *store.Tx, group []answer) error {
	var delivered, undelivered store.Batch
	for _, a := range group {
		ended := a.startedAt.Add(a.duration)
		line := Attempt{a.number, a.startedAt, int(a.duration.Milliseconds()), a.statusCode, a.problem()}.line()
		switch status, failure := a.verdict(); status {
		case Delivered:
			delivered.Add(a.id, line, ended)
		case Pending:
			undelivered.Add(a.id, line, 0, a.number, status, failure, ended.Add(waitAfter(a.numberInSeries())))
		default:
			undelivered.Add(a.id, line, ended, a.number, status, failure, ended)
		}
	}
	const end = `UPDATE deliveries SET attempt_log = attempt_log || $2, started_at = 0, finished_at = $3, `
	if err := tx.ExecBatch(ctx, end+`status = 'delivered', failure = '' WHERE id = $1`, delivered); err != nil {
		return err
	}
	// A node that stalled past its lease must not undo what a later attempt achieved.
	return tx.ExecBatch(ctx, end+`status = $5, failure = $6, due_at = $7 WHERE id = $1 AND attempts = $4 AND started_at <> 0`, undelivered)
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
