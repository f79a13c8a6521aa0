package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

type checkRequest struct {
	ByID
	Streamed
}

type checkReply struct {
	Body monitor.Result
}

// Checks adds the route that takes readings.
func (a *API) Checks(monitors *monitor.Service) {
	g := a.group("Checks", "Readings in, findings out.")

	op := g.operation(route{
		pattern: "POST /hotels/{id}/checks",
		id:      "postCheck",
		summary: "Hand in readings",
	})
	op.Description = "Up to 100,000 readings and 64 MiB, stored whole or not at all. " +
		"The reply comes once findings and deliveries are stored. Repeating a check is harmless."

	// The handler decodes the body as it streams in, which takes a fraction of the memory that huma would.
	op.SkipValidateBody = true

	register(g, op, func(ctx context.Context, actor account.Actor, in *checkRequest) (*checkReply, error) {
		var reply checkReply
		err := a.receive(ctx, in.Streamed, parity.MaxCheckBytes, func(body io.Reader) error {
			readings, err := parity.DecodeCheck(body)
			if err != nil {
				return err
			}

			reply.Body, err = monitors.Check(ctx, actor, in.ID, readings)
			return err
		})
		return &reply, err
	})

	// So huma does not know the body's form, and the document has to be told.
	a.huma.OpenAPI().Paths[op.Path].Post.RequestBody = &huma.RequestBody{
		Required: true,
		Content:  map[string]*huma.MediaType{"application/json": {Schema: schemaOf[parity.Check](a)}},
	}
}
