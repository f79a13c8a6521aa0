package alert

import (
	"context"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// receiver is where a hotel's deliveries go, as of one claim.
type receiver struct {
	lane
	name      string
	alerts    hotel.Alerts
	sealedKey []byte

	to     egress.Target
	signer *standardwebhooks.Webhook
	barred Failure // why nothing can be sent there

	more     bool          // every free slot was filled, so more may be due
	pacedOut bool          // its limit of events a minute allows no more now
	pause    time.Duration // until that limit allows the next
}

func (c *claim) receivers(ctx context.Context, vacancies []vacancy) (map[ident.ID]*receiver, error) {
	ids := make([]ident.ID, len(vacancies))
	for i, v := range vacancies {
		ids[i] = v.hotel
	}
	rows, err := store.All(ctx, c.tx, store.Unscoped, func(r *receiver) []any {
		return append([]any{&r.hotel, &r.account, &r.name, &r.sealedKey}, r.alerts.Columns()...)
	}, `SELECT h.id, a.id, h.name, a.signing_key, `+hotel.AlertsColumns+`
		FROM hotels h JOIN accounts a ON a.id = h.account_id WHERE h.id = ANY($1)`, store.AnyOf(ids))
	receivers := make(map[ident.ID]*receiver, len(rows))
	for i := range rows {
		r := &rows[i]
		receivers[r.hotel] = r
		var damage error
		if r.barred, damage = c.unseal(r); damage != nil {
			c.Log.Error("a webhook URL or signing key cannot be read; set it again", "hotel", r.hotel, "error", damage)
		}
	}
	return receivers, err
}

func (c *claim) unseal(r *receiver) (Failure, error) {
	url, err := c.Box.Open(r.alerts.SealedURL)
	if err != nil || url == "" {
		return NoWebhookSet, err
	}
	key, err := c.Box.Open(r.sealedKey)
	if err != nil || key == "" {
		return NoSigningKey, err
	}
	var refusal error
	if r.to, refusal = c.Egress.Check(url); refusal != nil {
		return Rejected, nil //nolint:nilerr // the delivery fails, not the claim
	}
	if r.signer, err = standardwebhooks.NewWebhook(key); err != nil {
		return NoSigningKey, err
	}
	return "", nil
}

// keepPace reports whether a request may start now under the hotel's limit of events a minute. The limit
// is kept when sending, in the database, so that it holds after an outage and across nodes.
func (c *claim) keepPace(ctx context.Context, r *receiver) (bool, error) {
	perMinute := r.alerts.Rule().MaxEventsPerMinute
	if perMinute == 0 || r.pacedOut {
		return !r.pacedOut, nil
	}
	r.pacedOut = true
	pause := (time.Minute / time.Duration(perMinute)).Truncate(time.Millisecond) + time.Millisecond
	taken, err := c.tx.Insert(ctx, `INSERT INTO delivery_paces (hotel_id, next_at) VALUES ($1, $2)
		ON CONFLICT (hotel_id) DO UPDATE SET next_at = $2 WHERE delivery_paces.next_at <= $3`, r.hotel, c.now.Add(pause), c.now)
	if taken > 0 {
		r.pause = pause
	}
	return taken > 0, err
}
