package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// SigningKey is a new key, shown this once.
type SigningKey struct {
	Key string `json:"key" doc:"whsec_ and 32 bytes in base64."`
}

// RetryRange is which failures to retry.
type RetryRange struct {
	Since chrono.Instant `json:"since" doc:"Those that failed at or after this time."`
}

// Retried counts the deliveries that were started again.
type Retried struct {
	Retried int64 `json:"retried"`
}

// Webhooks adds the routes of the signing key and of deliveries, and describes the events.
func (a *API) Webhooks(webhooks *alert.Service) {
	g := a.group("Webhooks", "The signing key, and the log of deliveries.")
	handle(g, route{pattern: "POST /signing-key", id: "createSigningKey", summary: "Create or replace the signing key", status: http.StatusCreated},
		func(ctx context.Context, actor account.Actor, _ *struct{}) (SigningKey, error) {
			key, err := webhooks.NewKey(ctx, actor)
			return SigningKey{key}, err
		})
	handle(g, route{pattern: "GET /signing-key", id: "getSigningKey", summary: "Ask whether there is a signing key"},
		func(ctx context.Context, actor account.Actor, _ *struct{}) (alert.KeyState, error) {
			return webhooks.Key(ctx, actor)
		})
	handleEmpty(g, route{pattern: "DELETE /signing-key", id: "deleteSigningKey", summary: "Delete the signing key"},
		func(ctx context.Context, actor account.Actor, _ *struct{}) error {
			return webhooks.DeleteKey(ctx, actor)
		})
	handle(g, route{pattern: "GET /hotels/{id}/deliveries", id: "listDeliveries", summary: "List a hotel's deliveries"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			alert.Filter
			store.Page
		}) (store.List[alert.Delivery], error) {
			return webhooks.List(ctx, actor, in.ID, in.Filter, in.Page)
		})
	handle(g, route{pattern: "GET /deliveries/{id}", id: "getDelivery", summary: "Read a delivery"},
		func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
			return webhooks.Get(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "POST /deliveries/{id}/retry", id: "retryDelivery", summary: "Send a failed delivery again, with the same id"},
		func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
			return webhooks.Retry(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "POST /hotels/{id}/deliveries/retry", id: "retryDeliveries", summary: "Retry all of a hotel's failures since a time"},
		func(ctx context.Context, actor account.Actor, in *withBody[RetryRange]) (Retried, error) {
			count, err := webhooks.RetrySince(ctx, actor, in.ID, in.Body.Since)
			return Retried{count}, err
		})
	handle(g, route{pattern: "POST /hotels/{id}/test-event", id: "sendTestEvent", summary: "Send a signed webhook.test event", status: http.StatusAccepted},
		func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
			return webhooks.SendTest(ctx, actor, in.ID)
		})
	a.describeEvents()
}
