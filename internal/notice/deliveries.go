package notice

import (
	"context"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

var failureWords = map[alert.Failure]string{
	alert.NoSigningKey: "the account has no signing key, and nothing is sent unsigned",
	alert.Rejected:     "the receiver rejected the event, or its URL is no longer allowed",
	alert.Unreachable:  "the receiver did not take the event in five attempts",
}

// FailingDeliveries finds the hotels that send webhooks and have delivered no event later than their last failure.
// A test event that fails is no trouble, since its sender is watching; one that arrives shows a recovery.
func FailingDeliveries(db *store.DB, portal mail.Links) Finder {
	type failing struct {
		hotel, account ident.ID
		name           string
		failure        alert.Failure
		hotel.Alerts
	}
	return func(ctx context.Context) (troubles []Trouble, err error) {
		rows, err := store.All(ctx, db, store.Unscoped, func(f *failing) []any {
			return append([]any{&f.hotel, &f.account, &f.name, &f.failure}, f.Columns()...)
		}, `
			SELECT h.id, h.account_id, h.name, failed.failure, `+hotel.AlertsColumns+`
			FROM hotels h JOIN deliveries failed ON failed.id = (
				SELECT id FROM deliveries WHERE hotel_id = h.id AND status = 'failed' AND event <> $1 AND failure <> $2 ORDER BY id DESC LIMIT 1)
			WHERE NOT EXISTS (SELECT 1 FROM deliveries WHERE hotel_id = h.id AND id > failed.id AND status = 'delivered')
			ORDER BY h.name`, alert.WebhookTest, alert.NoWebhookSet)
		for _, f := range rows {
			if f.Sending() {
				// A group's hotels mostly share a receiver, so they share the key.
				troubles = append(troubles, Trouble{Account: f.account, Key: "deliveries", Title: "Webhook deliveries are failing",
					Detail: f.name + ": " + failureWords[f.failure], Link: portal.Deliveries(f.hotel)})
			}
		}
		return troubles, err
	}
}
