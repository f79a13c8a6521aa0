package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// Checks adds the route that takes readings.
func (a *API) Checks(monitors *monitor.Service) {
	g := a.group("Checks", "Readings in, findings out.")
	op := g.operation(route{pattern: "POST /hotels/{id}/checks", id: "postCheck", summary: "Hand in readings"})
	op.SkipValidateBody = true // the handler takes the body in
	op.Description = "Up to 100,000 readings and 64 MiB, stored whole or not at all. The reply comes once findings and deliveries are stored. Repeating a check is harmless."
	register(g, op, func(ctx context.Context, actor account.Actor, in *struct {
		ByID
		Streamed
	}) (*struct{ Body monitor.Result }, error) {
		var result monitor.Result
		err := a.receive(ctx, in.Streamed, parity.MaxCheckBytes, func(body io.Reader) error {
			readings, err := parity.DecodeCheck(body)
			if err == nil {
				result, err = monitors.Check(ctx, actor, in.ID, readings)
			}
			return err
		})
		return &struct{ Body monitor.Result }{result}, err
	})
	a.huma.OpenAPI().Paths[op.Path].Post.RequestBody = &huma.RequestBody{
		Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[parity.Check](a)}},
	}
}
