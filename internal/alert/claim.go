package alert

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// maxGathered is how many deliveries one message to people stands for. The rest share the next.
const maxGathered = 500

// dueDelivery is a delivery that a claim has locked, with what it is about.
type dueDelivery struct {
	id           ident.ID
	event        payload.Event
	hotel        payload.Subject
	findingID    ident.ID
	caseID       ident.ID
	attempts     int            // started so far; once it is claimed, this one too
	retriedAt    int            // how many there had been when the present series began
	startedAt    chrono.Instant // of an attempt whose answer was never stored
	failingSince chrono.Instant

	finding    *finding.Finding // of a disparity event
	caseIsOpen bool             // of a case event
}

func (d *dueDelivery) attemptsInSeries() int { return d.attempts - d.retriedAt }

// queue is one receiver's due deliveries.
type queue struct {
	vacancy
	destination *storedDestination // nil for a hotel's webhook URL
	receiver    *receiver          // nil if its hotel has just been deleted
	due         []dueDelivery
	mayHaveMore bool
}

// request is one attempt: for one delivery or, where people read it, for all that have gathered.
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
			if err := c.take(ctx, q); err != nil {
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

// lockQueues locks the due deliveries that fit the vacancies, and leaves out receivers that have none.
func (c *claim) lockQueues(ctx context.Context, vacancies []vacancy) ([]*queue, error) {
	var destinationIDs []ident.ID
	for _, v := range vacancies {
		if v.isDestination {
			destinationIDs = append(destinationIDs, v.id)
		}
	}
	destinationsByID, err := loadDestinations(ctx, c.tx, destinationIDs)
	if err != nil {
		return nil, err
	}

	var queues []*queue
	for _, v := range vacancies {
		q := &queue{vacancy: v, destination: destinationsByID[v.id]}
		limit := v.free
		if q.destination != nil && q.destination.Kind != Webhook {
			limit = maxGathered
		}

		if q.due, err = c.lockDue(ctx, v.id, limit); err != nil {
			return nil, err
		}
		if len(q.due) > 0 {
			q.mayHaveMore = len(q.due) == limit
			queues = append(queues, q)
		}
	}
	return queues, nil
}

func (c *claim) lockDue(ctx context.Context, receiverID ident.ID, limit int) ([]dueDelivery, error) {
	columns := func(d *dueDelivery) []any {
		return []any{
			&d.id, &d.event, &d.hotel.ID, &d.findingID, &d.caseID,
			&d.attempts, &d.retriedAt, &d.startedAt, &d.failingSince,
		}
	}

	due, err := store.All(ctx, c.tx, store.Unscoped, columns, `
		SELECT id, event, coalesce(hotel_id, 0), coalesce(finding_id, 0), coalesce(case_id, 0),
			attempts, retried_at, started_at, failing_since
		FROM deliveries
		WHERE receiver_id = $1 AND status = 'pending' AND due_at <= $2 AND started_at <= $3
		ORDER BY due_at LIMIT $4 FOR UPDATE SKIP LOCKED`, receiverID, c.now, c.now.Add(-lease), limit)
	if err != nil {
		return nil, fmt.Errorf("locking due deliveries: %w", err)
	}
	return due, nil
}

// loadReceivers gives each queue its receiver, and each delivery its hotel's name.
func (c *claim) loadReceivers(ctx context.Context, queues []*queue) error {
	var accountIDs, hotelIDs []ident.ID
	for _, q := range queues {
		accountIDs = append(accountIDs, q.account)
		for i, d := range q.due {
			if i == 0 || d.hotel.ID != q.due[i-1].hotel.ID {
				hotelIDs = append(hotelIDs, d.hotel.ID)
			}
		}
	}

	keys, err := loadSigningKeys(ctx, c.tx, accountIDs)
	if err != nil {
		return err
	}
	setups, err := hotel.AlertSetups(ctx, c.tx, hotelIDs)
	if err != nil {
		return err
	}
	hotels := byID(setups, func(h *hotel.AlertSetup) ident.ID { return h.ID })

	for _, q := range queues {
		if q.destination != nil {
			q.receiver = c.sender.destinationReceiver(q.destination, keys[q.account])
		} else if h := hotels[q.id]; h != nil {
			q.receiver = c.sender.webhookReceiver(h, keys[q.account])
		}

		for i := range q.due {
			if h := hotels[q.due[i].hotel.ID]; h != nil {
				q.due[i].hotel.Name = h.Name
			}
		}
	}
	return nil
}

// loadSubjects gives each delivery its finding, or says whether its case is open.
func (c *claim) loadSubjects(ctx context.Context, queues []*queue) error {
	var aboutFindings, aboutCases []*dueDelivery
	var findingIDs, caseIDs []ident.ID
	for _, q := range queues {
		for i := range q.due {
			d := &q.due[i]
			if d.findingID != 0 {
				aboutFindings, findingIDs = append(aboutFindings, d), append(findingIDs, d.findingID)
			}
			if d.caseID != 0 {
				aboutCases, caseIDs = append(aboutCases, d), append(caseIDs, d.caseID)
			}
		}
	}

	if len(findingIDs) > 0 {
		findings, err := finding.ByIDs(ctx, c.tx, store.Unscoped, findingIDs)
		if err != nil {
			return err
		}
		findingsByID := byID(findings, func(f *finding.Finding) ident.ID { return f.ID })
		for _, d := range aboutFindings {
			d.finding = findingsByID[d.findingID]
		}
	}

	if len(caseIDs) > 0 {
		open, err := casesStillOpen(ctx, c.tx, store.Unscoped, caseIDs)
		if err != nil {
			return err
		}
		isOpen := setOf(open)
		for _, d := range aboutCases {
			d.caseIsOpen = isOpen[d.caseID]
		}
	}
	return nil
}

// take makes requests of those of a queue's deliveries that may go out now.
func (c *claim) take(ctx context.Context, q *queue) error {
	to := q.receiver
	if to == nil {
		return nil
	}

	var ready []*dueDelivery
	for i := range q.due {
		d := &q.due[i]
		goes, err := c.decide(ctx, to, d)
		if err != nil {
			return err
		}

		switch {
		case goes && to.gathers() && d.event == payload.WebhookTest:
			c.start(to, d) // someone is waiting for it, and it must not delay real news
		case goes:
			ready = append(ready, d)
		}
	}

	if to.pace > 0 && len(ready) > 0 {
		return c.startAtPace(ctx, to, ready)
	}
	for _, d := range ready {
		c.start(to, d)
	}
	if q.mayHaveMore {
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
		cutShort := Attempt{Number: d.attempts, StartedAt: d.startedAt, Problem: "interrupted before its answer was stored"}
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
		`UPDATE deliveries SET attempts = attempts + 1, started_at = $2 WHERE id = ANY($1)`, store.AnyOf(started), c.now)
	if err != nil {
		return fmt.Errorf("counting the attempts: %w", err)
	}
	return nil
}
