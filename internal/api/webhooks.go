package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
)

// SigningKey is a new key, shown this once.
type SigningKey struct {
	Key string `json:"key" doc:"whsec_ and 32 bytes in base64."`
}

// Webhooks adds the routes of the signing key, of destinations and of deliveries, and describes the events.
func (a *API) Webhooks(alerts *alert.Service) {
	g := a.group("Webhooks", "The signing key, and the log of deliveries.")
	addSigningKeyRoutes(g, alerts)
	addDeliveryListRoutes(g, alerts)
	addRetryRoutes(g, alerts)

	handle(g, route{
		pattern: "POST /hotels/{id}/test-event",
		id:      "sendTestEvent",
		summary: "Send a signed webhook.test event to a hotel's webhook URL",
		status:  http.StatusAccepted,
	}, func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
		return alerts.SendTest(ctx, actor, in.ID)
	})

	a.addDestinationRoutes(alerts)
	a.describeEvents()
}

func addSigningKeyRoutes(g group, alerts *alert.Service) {
	handle(g, route{
		pattern: "POST /signing-key",
		id:      "createSigningKey",
		summary: "Create or replace the signing key",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) (SigningKey, error) {
		key, err := alerts.NewKey(ctx, actor)
		return SigningKey{Key: key}, err
	})

	handle(g, route{
		pattern: "GET /signing-key",
		id:      "getSigningKey",
		summary: "Ask whether there is a signing key",
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) (alert.KeyState, error) {
		return alerts.Key(ctx, actor)
	})

	handleEmpty(g, route{
		pattern: "DELETE /signing-key",
		id:      "deleteSigningKey",
		summary: "Delete the signing key",
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) error {
		return alerts.DeleteKey(ctx, actor)
	})
}
