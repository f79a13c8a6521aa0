package alert

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// maxGathered is how many deliveries one e-mail or chat message sums up. The rest go into the next.
const maxGathered = 500

// dueDelivery is a delivery that a claim has locked, with what it is about.
type dueDelivery struct {
	id           ident.ID
	event        payload.Event
	hotel        payload.Subject
	findingID    ident.ID
	caseID       ident.ID
	attempts     int            // started so far; once it is claimed, this one too
	beforeSeries int            // the attempts made before the present series began
	startedAt    chrono.Instant // of an attempt whose answer was never stored
	failingSince chrono.Instant

	finding    *finding.Finding // of a disparity event
	caseIsOpen bool             // of a case event
}

func (d *dueDelivery) attemptsInSeries() int { return d.attempts - d.beforeSeries }

// queue is one receiver's due deliveries.
type queue struct {
	vacancy
	destination *storedDestination // nil for a hotel's webhook URL
	receiver    *receiver          // nil if its hotel has just been deleted
	due         []dueDelivery
}

// limit is how many of the receiver's deliveries one claim takes.
func (q *queue) limit() int {
	if q.destination != nil && q.destination.Kind != Webhook {
		return maxGathered
	}
	return q.free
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

	queues := make([]*queue, len(vacancies))
	for i, v := range vacancies {
		queues[i] = &queue{vacancy: v, destination: destinationsByID[v.id]}
	}
	if err := c.lockDue(ctx, queues); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(queues, func(q *queue) bool { return len(q.due) == 0 }), nil
}

func (c *claim) lockDue(ctx context.Context, queues []*queue) error {
	columns := func(d *dueDelivery) []any {
		return []any{
			&d.id, &d.event, &d.hotel.ID, &d.findingID, &d.caseID,
			&d.attempts, &d.beforeSeries, &d.startedAt, &d.failingSince,
		}
	}

	var receivers store.Batch
	for _, q := range queues {
		receivers.Add(q.id, c.now, c.now.Add(-lease), q.limit())
	}

	due, err := store.AllOfBatch(ctx, c.tx, columns, `
		SELECT id, event, coalesce(hotel_id, 0), coalesce(finding_id, 0), coalesce(case_id, 0),
			attempts, retried_at, started_at, failing_since
		FROM deliveries
		WHERE receiver_id = $1 AND status = 'pending' AND due_at <= $2 AND started_at <= $3
		ORDER BY due_at LIMIT $4 FOR UPDATE SKIP LOCKED`, receivers)
	if err != nil {
		return fmt.Errorf("locking due deliveries: %w", err)
	}

	for i, q := range queues {
		q.due = due[i]
	}
	return nil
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
				aboutFindings = append(aboutFindings, d)
				findingIDs = append(findingIDs, d.findingID)
			}
			if d.caseID != 0 {
				aboutCases = append(aboutCases, d)
				caseIDs = append(caseIDs, d.caseID)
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
