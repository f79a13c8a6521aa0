package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// RetryRange is which failures to retry.
type RetryRange struct {
	Since chrono.Instant `json:"since" required:"false" doc:"Only those that failed at or after this time."`
}

type deliveryQuery struct {
	ByID
	alert.Filter
	store.Page
}

type failureQuery struct {
	Status string `query:"status" enum:"failed" doc:"Across hotels, only failures are listed."`
	store.Page
}

type deliveryList = store.List[alert.Delivery]

func addDeliveryListRoutes(g group, alerts *alert.Service) {
	handle(g, route{
		pattern: "GET /deliveries",
		id:      "listFailedDeliveries",
		summary: "List the failed deliveries of all hotels and destinations",
	}, func(ctx context.Context, actor account.Actor, in *failureQuery) (deliveryList, error) {
		return alerts.Failures(ctx, actor, in.Page)
	})

	handle(g, route{
		pattern: "GET /hotels/{id}/deliveries",
		id:      "listDeliveries",
		summary: "List the deliveries about a hotel",
	}, func(ctx context.Context, actor account.Actor, in *deliveryQuery) (deliveryList, error) {
		return alerts.List(ctx, actor, in.ID, in.Filter, in.Page)
	})

	handle(g, route{
		pattern: "GET /destinations/{id}/deliveries",
		id:      "listDestinationDeliveries",
		summary: "List a destination's deliveries",
	}, func(ctx context.Context, actor account.Actor, in *deliveryQuery) (deliveryList, error) {
		return alerts.ListOfDestination(ctx, actor, in.ID, in.Filter, in.Page)
	})

	handle(g, route{
		pattern: "GET /deliveries/{id}",
		id:      "getDelivery",
		summary: "Read a delivery",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
		return alerts.Get(ctx, actor, in.ID)
	})
}

func addRetryRoutes(g group, alerts *alert.Service) {
	handle(g, route{
		pattern: "POST /deliveries/{id}/retry",
		id:      "retryDelivery",
		summary: "Send a failed delivery again with the same id, or cancel it if its finding or case has closed",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
		return alerts.Retry(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "POST /hotels/{id}/deliveries/retry",
		id:      "retryDeliveries",
		summary: "Retry a hotel's failures",
	}, func(ctx context.Context, actor account.Actor, in *withBody[RetryRange]) (alert.Retried, error) {
		return alerts.RetryHotel(ctx, actor, in.ID, in.Body.Since)
	})

	handle(g, route{
		pattern: "POST /deliveries/retry",
		id:      "retryAllDeliveries",
		summary: "Retry the failures of all hotels and destinations",
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body RetryRange }) (alert.Retried, error) {
		return alerts.RetryAll(ctx, actor, alert.Failures{Since: in.Body.Since})
	})
}
