package alert

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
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
	NoWebhookSet Failure = "no_webhook_set"
)

// Delivery is one event on its way to one URL.
type Delivery struct {
	ID         ident.ID       `json:"id" doc:"The webhook-id."`
	Hotel      ident.ID       `json:"hotelId"`
	Finding    ident.ID       `json:"disparityId,omitzero" doc:"Absent for a test event."`
	Event      Event          `json:"event" enum:"disparity.opened,disparity.closed,webhook.test"`
	Status     Status         `json:"status" enum:"pending,delivered,failed,cancelled"`
	Failure    Failure        `json:"failure,omitzero" enum:"no_signing_key,rejected,unreachable,no_webhook_set"`
	Attempts   int            `json:"attempts" doc:"Requests started."`
	CreatedAt  chrono.Instant `json:"createdAt"`
	NextAt     chrono.Instant `json:"nextAttemptAt,omitzero" doc:"While it waits for an attempt."`
	FinishedAt chrono.Instant `json:"finishedAt,omitzero"`
	Log        []Attempt      `json:"attemptLog" doc:"The attempts that have ended, first to last."`
}

var deliveries = store.Table[Delivery]{
	Name: "deliveries",
	Select: `id, hotel_id, coalesce(finding_id, 0), event, status, failure, attempts, created_at, finished_at, attempt_log,
		CASE WHEN status = 'pending' AND started_at = 0 THEN due_at ELSE 0 END`,
	Columns: func(d *Delivery) []any {
		return []any{&d.ID, &d.Hotel, &d.Finding, &d.Event, &d.Status, &d.Failure, &d.Attempts, &d.CreatedAt, &d.FinishedAt, (*attemptLog)(&d.Log), &d.NextAt}
	},
	ID: func(d *Delivery) ident.ID { return d.ID },
}

// Service is what users do with keys and deliveries.
type Service struct {
	DB     *store.DB
	Box    *secret.Box
	Sender *Sender
	Now    chrono.Clock
}

// Filter narrows a list of deliveries. A zero field does not.
type Filter struct {
	Status  Status `query:"status" enum:"pending,delivered,failed,cancelled"`
	Finding string `query:"disparityId"`
}

// List pages through a hotel's deliveries, newest first.
func (s *Service) List(ctx context.Context, actor account.Actor, hotelID ident.ID, filter Filter, page store.Page) (store.List[Delivery], error) {
	if _, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID); err != nil {
		return store.List[Delivery]{}, err
	}
	if !slices.Contains([]Status{"", Pending, Delivered, Failed, Cancelled}, filter.Status) {
		return store.List[Delivery]{}, fault.Field("status", "must be pending, delivered, failed or cancelled")
	}
	var where store.Where
	where.And("hotel_id = ?", hotelID)
	// Spelt out, so that the planner can use the index of that status.
	where.AndIf(filter.Status != "", "status = '"+string(filter.Status)+"'")
	where.AndIf(filter.Finding != "", "finding_id = ?", ident.Parse(filter.Finding))
	return deliveries.List(ctx, s.DB, store.Unscoped, where, store.Order{}, page)
}

// Get finds one of the actor's deliveries.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Delivery, error) {
	delivery, err := deliveries.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND `+finding.InAccount, id, actor.Account)
	if err != nil {
		return Delivery{}, store.OrMissing(err, "delivery")
	}
	return delivery, actor.Require(account.Member)
}
