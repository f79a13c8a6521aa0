package webhook

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/secret"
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

// Attempt is one request in a delivery's log.
type Attempt struct {
	Number     int            `json:"number"`
	StartedAt  chrono.Instant `json:"startedAt"`
	DurationMs int            `json:"durationMs"`
	StatusCode int            `json:"statusCode,omitzero" doc:"The receiver's HTTP status, if it gave one."`
	Problem    string         `json:"problem,omitzero" doc:"Why it gave none."`
}

var deliveries = store.Table[Delivery]{
	Name: "deliveries",
	Select: `id, hotel_id, coalesce(finding_id, 0), event, status, failure, attempts, created_at, finished_at,
		CASE WHEN status = 'pending' AND started_at = 0 THEN due_at ELSE 0 END`,
	Columns: func(d *Delivery) []any {
		return []any{&d.ID, &d.Hotel, &d.Finding, &d.Event, &d.Status, &d.Failure, &d.Attempts, &d.CreatedAt, &d.FinishedAt, &d.NextAt}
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
	list, err := deliveries.List(ctx, s.DB, where, store.Order{}, page)
	if err != nil {
		return list, err
	}
	return list, s.addLogs(ctx, list.Items)
}

// Get finds one of the actor's deliveries.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Delivery, error) {
	found, err := deliveries.All(ctx, s.DB, `WHERE id = $1 AND `+finding.InAccount, id, actor.Account)
	switch {
	case err != nil:
		return Delivery{}, err
	case len(found) == 0:
		return Delivery{}, fault.Missing("delivery")
	}
	if err := actor.Require(account.Member); err != nil {
		return Delivery{}, err
	}
	err = s.addLogs(ctx, found)
	return found[0], err
}

func (s *Service) addLogs(ctx context.Context, to []Delivery) error {
	ids, byID := make([]ident.ID, len(to)), make(map[ident.ID]*Delivery, len(to))
	for i := range to {
		ids[i], byID[to[i].ID] = to[i].ID, &to[i]
	}
	type row struct {
		delivery ident.ID
		Attempt
	}
	rows, err := store.All(ctx, s.DB, func(r *row) []any {
		return []any{&r.delivery, &r.Number, &r.StartedAt, &r.DurationMs, &r.StatusCode, &r.Problem}
	}, `SELECT delivery_id, number, started_at, duration_ms, status_code, problem FROM attempts
		WHERE delivery_id = ANY($1) ORDER BY delivery_id, number`, store.AnyOf(ids))
	for _, r := range rows {
		byID[r.delivery].Log = append(byID[r.delivery].Log, r.Attempt)
	}
	return err
}
