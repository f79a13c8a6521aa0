package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
)

// RuleCopy is where an alert rule is copied to.
type RuleCopy struct {
	Hotels  []ident.ID `json:"hotelIds" maxItems:"5000"`
	WithURL bool       `json:"withWebhookUrl,omitzero" doc:"Copy the webhook URL too; otherwise each keeps its own."`
}

// Alerts adds the routes of alert rules.
func (a *API) Alerts(hotels *hotel.Service) {
	g := a.group("Alerts", "Which findings a hotel's digests and its webhook URL hear of.")

	handle(g, route{
		pattern: "GET /hotels/{id}/alert-rule",
		id:      "getAlertRule",
		summary: "Read a hotel's alert rule",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (hotel.AlertRule, error) {
		return hotels.AlertRule(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "PUT /hotels/{id}/alert-rule",
		id:      "setAlertRule",
		summary: "Replace a hotel's alert rule",
	}, func(ctx context.Context, actor account.Actor, in *withBody[hotel.AlertRule]) (hotel.AlertRule, error) {
		return hotels.SetAlertRule(ctx, actor, in.ID, in.Body)
	})

	handleEmpty(g, route{
		pattern: "POST /hotels/{id}/alert-rule/copy",
		id:      "copyAlertRule",
		summary: "Give other hotels this hotel's alert rule",
	}, func(ctx context.Context, actor account.Actor, in *withBody[RuleCopy]) error {
		return hotels.CopyAlertRule(ctx, actor, in.ID, in.Body.Hotels, in.Body.WithURL)
	})
}
