package alert

import (
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// outbox collects the deliveries that one transaction adds.
type outbox struct {
	draft *store.Draft
	hotel ident.ID // that they are about; zero for the test of a destination
	now   chrono.Instant

	rows      store.Batch
	receivers []receiverKey
}

// eventSubject is what an event is about: a finding, a case or, for a test event, neither.
type eventSubject struct {
	findingID, caseID ident.ID
}

// add queues an event, and returns the delivery's id.
func (o *outbox) add(to receiverKey, event payload.Event, about eventSubject) ident.ID {
	if !slices.Contains(o.receivers, to) {
		o.receivers = append(o.receivers, to)
	}

	id := o.draft.NewID()
	o.rows.Add(id, to.account, to.id, nullIfZero(o.hotel), nullIfZero(to.destination()),
		nullIfZero(about.findingID), nullIfZero(about.caseID), event, o.now, o.now)
	return id
}

// save adds the deliveries to the draft, and wakes the sender once they are committed.
func (o *outbox) save(slots *slots) error {
	if len(o.rows) == 0 {
		return nil
	}

	err := o.draft.AddBatch(`
		INSERT INTO deliveries (
			id, account_id, receiver_id, hotel_id, destination_id, finding_id, case_id, event, created_at, due_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`, o.rows)
	if err != nil {
		return fmt.Errorf("queueing deliveries: %w", err)
	}

	o.draft.AfterCommit(func() { slots.wake(o.receivers...) })
	return nil
}

func nullIfZero(id ident.ID) any {
	if id == 0 {
		return nil
	}
	return id
}
