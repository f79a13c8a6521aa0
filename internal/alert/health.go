package alert

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Backlog is the deliveries of all accounts that have not got through.
type Backlog struct {
	Pending  int64
	Failed   int64
	FirstDue chrono.Instant // of the pending ones that are not in flight; zero if there is none
}

// LoadBacklog is for the operator's metrics.
func LoadBacklog(ctx context.Context, q store.Querier) (Backlog, error) {
	columns := func(b *Backlog) []any { return []any{&b.Pending, &b.Failed, &b.FirstDue} }

	backlog, err := store.One(ctx, q, store.Unscoped, columns, `SELECT
		(SELECT count(*) FROM deliveries WHERE status = 'pending'),
		(SELECT count(*) FROM deliveries WHERE status = 'failed'),
		(SELECT coalesce(min(due_at), 0) FROM deliveries WHERE status = 'pending' AND started_at = 0)`)
	if err != nil {
		return Backlog{}, fmt.Errorf("counting the backlog of deliveries: %w", err)
	}
	return backlog, nil
}

// FailingReceiver is a receiver that is turned on, and has taken no event later than its last failure.
type FailingReceiver struct {
	Account     ident.ID
	Hotel       ident.ID // of the failed delivery
	Destination ident.ID // zero for the hotel's webhook URL
	Name        string
	Failure     Failure
}

// FailingReceivers lists those of all accounts. A test that fails does not count, since its sender is
// watching; one that arrives shows a recovery.
func FailingReceivers(ctx context.Context, q store.Querier) ([]FailingReceiver, error) {
	columns := func(f *FailingReceiver) []any { return []any{&f.Account, &f.Hotel, &f.Destination, &f.Failure} }

	candidates, err := store.All(ctx, q, store.Unscoped, columns, `
		SELECT account_id, hotel_id, coalesce(destination_id, 0), failure FROM deliveries failed
		WHERE id IN (
				SELECT max(id) FROM deliveries
				WHERE status = 'failed' AND event <> $1 AND failure <> $2 GROUP BY receiver_id)
			AND NOT EXISTS (
				SELECT 1 FROM deliveries
				WHERE hotel_id = failed.receiver_id AND id > failed.id AND status = 'delivered'
					AND destination_id IS NULL)
			AND NOT EXISTS (
				SELECT 1 FROM deliveries
				WHERE destination_id = failed.receiver_id AND id > failed.id AND status = 'delivered')`,
		payload.WebhookTest, NoWebhookSet)
	if err != nil {
		return nil, fmt.Errorf("looking for receivers that fail: %w", err)
	}
	return nameThoseTurnedOn(ctx, q, candidates)
}

func nameThoseTurnedOn(ctx context.Context, q store.Querier, candidates []FailingReceiver) ([]FailingReceiver, error) {
	var hotelIDs, destinationIDs []ident.ID
	for _, f := range candidates {
		hotelIDs = append(hotelIDs, f.Hotel)
		destinationIDs = append(destinationIDs, f.Destination)
	}

	setups, err := hotel.AlertSetups(ctx, q, hotelIDs)
	if err != nil {
		return nil, err
	}
	hotels := byID(setups, func(h *hotel.AlertSetup) ident.ID { return h.ID })
	destinationsByID, err := loadDestinations(ctx, q, destinationIDs)
	if err != nil {
		return nil, err
	}

	var failing []FailingReceiver
	for _, f := range candidates {
		d, h := destinationsByID[f.Destination], hotels[f.Hotel]
		switch {
		case d != nil && !d.Paused && !d.deleted:
			f.Name = d.Name
		case f.Destination == 0 && h != nil && h.Sending():
			f.Name = h.Name
		default:
			continue
		}
		failing = append(failing, f)
	}
	return failing, nil
}

// CountAwaitingRate counts a hotel's findings whose event waits for the exchange rate that its euro fields need.
func (s *Service) CountAwaitingRate(ctx context.Context, h hotel.Hotel) (int, error) {
	if h.Currency == money.EUR {
		return 0, nil
	}
	open, err := finding.AllOpen(ctx, s.DB, h.Scope())
	if err != nil {
		return 0, err
	}

	count := 0
	for _, f := range open {
		if f.AwaitsRate() {
			count++
		}
	}
	return count, nil
}
