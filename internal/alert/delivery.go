package alert

import (
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Status is how far a delivery has come.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Delivered Status = "delivered"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Failure is why a delivery failed.
type Failure string

// The failures.
const (
	NoSigningKey Failure = "no_signing_key"
	Rejected     Failure = "rejected"
	Unreachable  Failure = "unreachable"
	NoWebhookSet Failure = "no_webhook_set" // or its destination was turned off
)

// Delivery is one event on its way to one receiver.
type Delivery struct {
	ID          ident.ID      `json:"id" doc:"The webhook-id."`
	Hotel       ident.ID      `json:"hotelId,omitzero" doc:"Absent for the test of a destination."`
	Destination ident.ID      `json:"destinationId,omitzero" doc:"Absent for the hotel's own webhook URL."`
	Finding     ident.ID      `json:"disparityId,omitzero" doc:"Of a disparity event."`
	Case        ident.ID      `json:"caseId,omitzero" doc:"Of a case event."`
	Event       payload.Event `json:"event" example:"disparity.opened"`

	Status     Status         `json:"status" enum:"pending,delivered,failed,cancelled"`
	Failure    Failure        `json:"failure,omitzero" enum:"no_signing_key,rejected,unreachable,no_webhook_set"`
	Attempts   int            `json:"attempts" doc:"Requests started."`
	CreatedAt  chrono.Instant `json:"createdAt"`
	NextAt     chrono.Instant `json:"nextAttemptAt,omitzero" doc:"Also of a failure that is retried by itself."`
	FinishedAt chrono.Instant `json:"finishedAt,omitzero"`
	Log        []Attempt      `json:"attemptLog" doc:"The attempts that have ended, first to last."`
}

// LastAttempt is the newest attempt that has ended, or nil.
func (d Delivery) LastAttempt() *Attempt {
	if len(d.Log) == 0 {
		return nil
	}
	return &d.Log[len(d.Log)-1]
}

var deliveries = store.Table[Delivery]{
	Name: "deliveries",
	Select: `id, coalesce(hotel_id, 0), coalesce(destination_id, 0), coalesce(finding_id, 0), coalesce(case_id, 0),
		event, status, failure, attempts, created_at, finished_at, attempt_log,
		CASE WHEN status = 'pending' AND started_at = 0 THEN due_at ELSE catch_up_at END`,
	Columns: func(d *Delivery) []any {
		return []any{
			&d.ID, &d.Hotel, &d.Destination, &d.Finding, &d.Case,
			&d.Event, &d.Status, &d.Failure, &d.Attempts, &d.CreatedAt, &d.FinishedAt, (*attemptLog)(&d.Log),
			&d.NextAt,
		}
	},
	ID: func(d *Delivery) ident.ID { return d.ID },
}

// inScope is the condition that a delivery is within a scope. The "+ 0" keeps the planner from walking a
// hotel's whole index where the query has a better one.
const inScope = `account_id = $account AND (hotel_id IS NULL OR hotel_id + 0 IN ($hotels))`
