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
	Screenshots [][]byte `json:"screenshots,omitzero" maxItems:"2" doc:"PNG, JPEG or WebP, each up to 5 MiB."`
	GapIsRight  bool     `json:"gapIsRight,omitzero" doc:"Without it, a gap of 50% or more is refused as a likely slip."`
}

type pictureOutput struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

// Confirmations adds the routes of what users saw with their own eyes.
func (a *API) Confirmations(confirmations *confirm.Service) {
	g := a.group("Confirmations", "One room, as a user saw it on the hotel's page and the seller's.")
	addConfirmRoute(g, confirmations)

	handle(g, route{
		pattern: "GET /findings/{id}/confirmations",
		id:      "listConfirmations",
		summary: "List a finding's confirmations",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (store.List[confirm.Confirmation], error) {
		all, err := confirmations.List(ctx, actor, in.ID)
		return store.List[confirm.Confirmation]{Items: all}, err
	})

	handle(g, route{
		pattern: "DELETE /confirmations/{id}",
		id:      "removeConfirmation",
		summary: "Remove a confirmation, and withdraw what rests on it",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (monitor.Result, error) {
		return confirmations.Remove(ctx, actor, in.ID)
	})

	register(g, g.operation(route{
		pattern: "GET /screenshots/{id}",
		id:      "getScreenshot",
		summary: "Read a screenshot",
	}),
		func(ctx context.Context, actor account.Actor, in *ByID) (*pictureOutput, error) {
			shot, err := confirmations.Screenshot(ctx, actor, in.ID)
			return &pictureOutput{ContentType: shot.MediaType, Body: shot.Image}, err
		})
}

func addConfirmRoute(g group, confirmations *confirm.Service) {
	operation := g.operation(route{
		pattern: "POST /findings/{id}/confirmations",
		id:      "confirmFinding",
		summary: "Confirm or disprove a finding",
	})
	operation.Description = "An ordinary check, so it can confirm, close and send. " +
		"It is refused if it would close a finding about another room."
	operation.MaxBodyBytes = confirm.MaxScreenshots * confirm.MaxScreenshotBytes * 3 / 2 // base64 adds a third

	type output struct{ Body monitor.Result }
	type input = withBody[NewConfirmation]

	register(g, operation, func(ctx context.Context, actor account.Actor, in *input) (*output, error) {
		result, err := confirmations.Confirm(ctx, actor, in.ID, confirm.Entry{
			Prices:      in.Body.Prices,
			Screenshots: in.Body.Screenshots,
			GapIsRight:  in.Body.GapIsRight,
			MayClose:    true, // a program does not swap two fields now and then
		})
		return &output{Body: result}, err
	})
}
