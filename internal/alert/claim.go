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

// request is one attempt. A webhook's is for one delivery; an e-mail or chat message sums up all that are due.
type request struct {
	to         *receiver
	deliveries []*dueDelivery
	startedAt  chrono.Instant
}

// claim is one transaction that takes due deliveries for free slots.
type claim struct {
	sender *Sender
	tx     *store.Tx
	now    chrono.Instant

	requests []*request

	// The updates that save makes.
	ended, postponed, interrupted, restarted store.Batch
}

// claim reads the URL, the key and the finding afresh for each attempt. It counts the attempt before the
// request is made, so that no crash or failure to store an answer can lead to more than five.
func (s *Sender) claim(ctx context.Context) ([]*request, error) {
	var requests []*request
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		c := claim{sender: s, tx: tx, now: s.Now()}

		// Slots are counted only now: more have come free during the wait for the writer.
		queues, err := c.lockQueues(ctx, s.slots.takeVacancies(time.Now()))
		if err != nil || len(queues) == 0 {
			return err
		}
		if err := c.loadReceivers(ctx, queues); err != nil {
			return err
		}
		if err := c.loadSubjects(ctx, queues); err != nil {
			return err
		}

		for _, q := range queues {
			if err := c.startQueue(ctx, q); err != nil {
				return err
			}
		}
		requests = c.requests
		return c.save(ctx)
	})
	if err != nil {
		return nil, fmt.Errorf("claiming deliveries: %w", err)
	}
	return requests, nil
}

// startQueue starts a request for each of a queue's deliveries that may go out now.
func (c *claim) startQueue(ctx context.Context, q *queue) error {
	to := q.receiver
	if to == nil {
		return nil
	}

	var ready []*dueDelivery
	for i := range q.due {
		d := &q.due[i]
		mayGo, err := c.decide(ctx, to, d)
		if err != nil {
			return err
		}

		switch {
		case mayGo && to.gathers() && d.event == payload.WebhookTest:
			c.start(to, d) // someone is waiting for it, and it must not delay real news
		case mayGo:
			ready = append(ready, d)
		}
	}

	if to.pace > 0 && len(ready) > 0 {
		return c.startAtPace(ctx, to, ready)
	}
	for _, d := range ready {
		c.start(to, d)
	}
	if mayHaveMore := len(q.due) == q.limit(); mayHaveMore {
		c.tx.AfterCommit(func() { c.sender.slots.wake(to.receiverKey) })
	}
	return nil
}

// startAtPace starts one request, if the receiver's pace allows it. The pace is kept in the database, so that
// it holds after an outage and across nodes.
func (c *claim) startAtPace(ctx context.Context, to *receiver, ready []*dueDelivery) error {
	allowed, err := c.tx.Insert(ctx, `
		INSERT INTO delivery_paces (receiver_id, next_at) VALUES ($1, $2)
		ON CONFLICT (receiver_id) DO UPDATE SET next_at = $2 WHERE delivery_paces.next_at <= $3`,
		to.id, c.now.Add(to.pace), c.now)
	if err != nil {
		return fmt.Errorf("keeping a receiver's pace: %w", err)
	}
	if allowed == 0 {
		return nil
	}

	if to.gathers() {
		c.start(to, ready...)
	} else {
		c.start(to, ready[0])
	}

	// A pace can be quicker than the poll.
	slots, key := c.sender.slots, to.receiverKey
	c.tx.AfterCommit(func() { time.AfterFunc(to.pace, func() { slots.wake(key) }) })
	return nil
}

func (c *claim) start(to *receiver, deliveries ...*dueDelivery) {
	for _, d := range deliveries {
		c.noteInterruption(d)
		d.attempts++
	}
	c.requests = append(c.requests, &request{to: to, deliveries: deliveries, startedAt: c.now})
}

// noteInterruption logs an earlier attempt whose node died or stalled.
func (c *claim) noteInterruption(d *dueDelivery) {
	if d.startedAt != 0 {
		const problem = "interrupted before its answer was stored"
		cutShort := Attempt{Number: d.attempts, StartedAt: d.startedAt, Problem: problem}
		c.interrupted.Add(d.id, cutShort.line())
	}
}

func (c *claim) save(ctx context.Context) error {
	updates := []struct {
		query string
		batch store.Batch
	}{
		{query: `UPDATE deliveries SET attempt_log = attempt_log || $2 WHERE id = $1`, batch: c.interrupted},
		{query: `UPDATE deliveries SET due_at = $2 WHERE id = $1`, batch: c.postponed},
		{query: `UPDATE deliveries SET ` + newSeries + ` WHERE id = $1 AND status = 'failed'`, batch: c.restarted},
		{
			query: `UPDATE deliveries
				SET status = $2, failure = $3, started_at = 0, finished_at = $4, failing_since = $5, catch_up_at = $6
				WHERE id = $1`,
			batch: c.ended,
		},
	}
	for _, update := range updates {
		if err := c.tx.ExecBatch(ctx, update.query, update.batch); err != nil {
			return fmt.Errorf("storing what was decided: %w", err)
		}
	}

	var started []ident.ID
	for _, r := range c.requests {
		for _, d := range r.deliveries {
			started = append(started, d.id)
		}
	}
	_, err := c.tx.Exec(ctx, store.Unscoped,
		`UPDATE deliveries SET attempts = attempts + 1, started_at = $2 WHERE id = ANY($1)`,
		store.AnyOf(started), c.now)
	if err != nil {
		return fmt.Errorf("counting the attempts: %w", err)
	}
	return nil
}
