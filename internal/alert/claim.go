package alert

import (
	"context"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// attempt is a delivery that is due.
type attempt struct {
	*receiver
	id, findingID ident.ID
	event         Event
	number        int // of requests started, this one included once it is claimed
	retriedAt     int
	startedAt     chrono.Instant
	finding       *finding.Finding
}

func (a *attempt) numberInSeries() int { return a.number - a.retriedAt }

// claim is one transaction that takes due deliveries for free slots.
type claim struct {
	*Sender
	tx               *store.Tx
	now              chrono.Instant
	claimed          []*attempt
	ends, waits, cut store.Batch
}

// claim reads the URL, the key and the finding afresh for each attempt. It counts the attempt before the
// request is made, so that no crash or failure to store an answer can lead to more than five.
func (s *Sender) claim(ctx context.Context) ([]*attempt, error) {
	c := claim{Sender: s}
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		c.tx, c.now = tx, s.Now()
		// Slots are counted only now: more have come free during the wait for the writer.
		vacancies := s.slots.offer()
		if len(vacancies) == 0 {
			return nil
		}
		due, err := c.lockDue(ctx, vacancies)
		if err != nil {
			return err
		}
		for _, a := range due {
			if err := c.decide(ctx, a); err != nil {
				return err
			}
		}
		return c.save(ctx)
	})
	if err != nil {
		return nil, err
	}
	return c.claimed, nil
}

func (c *claim) lockDue(ctx context.Context, vacancies []vacancy) ([]*attempt, error) {
	receivers, err := c.receivers(ctx, vacancies)
	if err != nil {
		return nil, err
	}
	var due []*attempt
	var findingIDs []ident.ID
	for _, v := range vacancies {
		to := receivers[v.hotel]
		if to == nil {
			continue // the hotel was deleted
		}
		rows, err := store.All(ctx, c.tx, store.Unscoped, func(a *attempt) []any {
			return []any{&a.id, &a.findingID, &a.event, &a.number, &a.retriedAt, &a.startedAt}
		}, `SELECT id, coalesce(finding_id, 0), event, attempts, retried_at, started_at FROM deliveries
			WHERE hotel_id = $1 AND status = 'pending' AND due_at <= $2 AND started_at <= $3 ORDER BY due_at LIMIT $4 FOR UPDATE SKIP LOCKED`,
			v.hotel, c.now, c.now.Add(-lease), v.free)
		if err != nil {
			return nil, err
		}
		for i := range rows {
			rows[i].receiver = to
			due, findingIDs = append(due, &rows[i]), append(findingIDs, rows[i].findingID)
		}
		to.more = len(rows) == v.free
	}
	findings, err := finding.Table.All(ctx, c.tx, store.Unscoped, `WHERE id = ANY($1)`, store.AnyOf(findingIDs))
	byID := make(map[ident.ID]*finding.Finding, len(findings))
	for i := range findings {
		byID[findings[i].ID] = &findings[i]
	}
	for _, a := range due {
		a.finding = byID[a.findingID]
	}
	c.tx.AfterCommit(func() { c.wakeAgain(receivers) })
	return due, err
}

// wakeAgain comes back to the hotels that may have more due: at once, or when their pace allows.
func (c *claim) wakeAgain(receivers map[ident.ID]*receiver) {
	for _, r := range receivers {
		if r.pause > 0 {
			time.AfterFunc(r.pause, func() { c.slots.wake(r.lane) })
		} else if r.more && !r.pacedOut {
			c.slots.wake(r.lane)
		}
	}
}

func (c *claim) decide(ctx context.Context, a *attempt) error {
	status, failure := Pending, Failure("")
	switch {
	case a.event == DisparityOpened && a.finding.Status != parity.Open:
		status = Cancelled
	case a.event == DisparityClosed:
		var wait bool
		var err error
		if status, wait, err = c.followOpening(ctx, a); wait || err != nil {
			return err
		}
	}
	if status == Pending {
		if failure = a.obstacle(); failure != "" {
			status = Failed
		}
	}
	if status == Pending {
		if allowed, err := c.keepPace(ctx, a.receiver); !allowed {
			return err
		}
	}
	if a.startedAt != 0 {
		c.cut.Add(a.id, Attempt{Number: a.number, StartedAt: a.startedAt, Problem: "interrupted before its answer was stored"}.line())
	}
	if status != Pending {
		c.ends.Add(a.id, status, failure, c.now)
		return nil
	}
	a.number, a.startedAt = a.number+1, c.now
	c.claimed = append(c.claimed, a)
	return nil
}

func (a *attempt) obstacle() Failure {
	switch {
	case a.event != WebhookTest && !a.alerts.Sending():
		return NoWebhookSet
	case a.barred != "":
		return a.barred
	case a.numberInSeries() >= maxAttempts:
		return Unreachable
	}
	return ""
}

// followOpening keeps a closing event behind the opening one, and cancels it if that never went out.
func (c *claim) followOpening(ctx context.Context, a *attempt) (status Status, wait bool, err error) {
	opening, err := deliveries.One(ctx, c.tx, store.Unscoped, `WHERE finding_id = $1 AND event = $2`, a.findingID, DisparityOpened)
	switch {
	case err != nil:
		return "", false, err
	case opening.Status == Pending:
		c.waits.Add(a.id, c.now.Add(time.Second))
		return Pending, true, nil
	case !slices.ContainsFunc(opening.Log, Attempt.mayHaveArrived):
		return Cancelled, false, nil
	}
	return Pending, false, nil
}

func (c *claim) save(ctx context.Context) error {
	for _, step := range []struct {
		query string
		batch store.Batch
	}{
		{`UPDATE deliveries SET status = $2, failure = $3, started_at = 0, finished_at = $4 WHERE id = $1`, c.ends},
		{`UPDATE deliveries SET due_at = $2 WHERE id = $1`, c.waits},
		{`UPDATE deliveries SET attempt_log = attempt_log || $2 WHERE id = $1`, c.cut},
	} {
		if err := c.tx.ExecBatch(ctx, step.query, step.batch); err != nil {
			return err
		}
	}
	started := make([]ident.ID, len(c.claimed))
	for i, a := range c.claimed {
		started[i] = a.id
	}
	_, err := c.tx.Exec(ctx, store.Unscoped, `UPDATE deliveries SET attempts = attempts + 1, started_at = $2 WHERE id = ANY($1)`, store.AnyOf(started), c.now)
	return err
}
