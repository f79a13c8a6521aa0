package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// NewConfirmation is what a user saw on both pages.
type NewConfirmation struct {
	confirm.Prices
	Screenshots [][]byte `json:"screenshots,omitzero" maxItems:"2" doc:"PNG, JPEG or WebP, each up to 5 MiB before base64."`
}

// Confirmations adds the routes of what users saw with their own eyes.
func (a *API) Confirmations(confirmations *confirm.Service) {
	g := a.group("Confirmations", "One room, as a user saw it on the hotel's page and the seller's.")
	op := g.operation(route{pattern: "POST /findings/{id}/confirmations", id: "confirmFinding", summary: "Confirm or disprove a finding"})
	op.Description = "An ordinary check, so it can confirm, close and send. It is refused if it would close a finding about another room."
	op.MaxBodyBytes = confirm.MaxScreenshots * confirm.MaxScreenshotBytes * 3 / 2
	register(g, op, func(ctx context.Context, actor account.Actor, in *withBody[NewConfirmation]) (*struct{ Body monitor.Result }, error) {
		result, err := confirmations.Confirm(ctx, actor, in.ID, in.Body.Prices, in.Body.Screenshots)
		return &struct{ Body monitor.Result }{result}, err
	})
	handle(g, route{pattern: "GET /findings/{id}/confirmations", id: "listConfirmations", summary: "List a finding's confirmations"},
		func(ctx context.Context, actor account.Actor, in *ByID) (store.List[confirm.Confirmation], error) {
			all, err := confirmations.List(ctx, actor, in.ID)
			return store.List[confirm.Confirmation]{Items: all}, err
		})
	type picture struct {
		ContentType string `header:"Content-Type"`
		Body        []byte
	}
	register(g, g.operation(route{pattern: "GET /screenshots/{id}", id: "getScreenshot", summary: "Read a screenshot"}),
		func(ctx context.Context, actor account.Actor, in *ByID) (*picture, error) {
			shot, err := confirmations.Screenshot(ctx, actor, in.ID)
			return &picture{shot.MediaType, shot.Image}, err
		})
}
