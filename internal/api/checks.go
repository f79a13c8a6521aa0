package api

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// Streamed is a route's input whose body is too large for huma to hold and decode twice.
type Streamed struct {
	request *http.Request
	w       http.ResponseWriter
}

// Resolve implements huma.Resolver.
func (s *Streamed) Resolve(ctx huma.Context) []error {
	s.request, s.w = humago.Unwrap(ctx)
	return nil
}

const streamTimeout = 2 * time.Minute

// body opens a body of at most limit bytes, and starts its clock. One that says it is larger is refused unread.
func (s *Streamed) body(limit int64) func() (io.Reader, error) {
	return func() (io.Reader, error) {
		if s.request.ContentLength > limit {
			return nil, &http.MaxBytesError{Limit: limit}
		}
		return http.MaxBytesReader(s.w, s.request.Body, limit), http.NewResponseController(s.w).SetReadDeadline(time.Now().Add(streamTimeout))
	}
}

// Checks adds the route that takes readings.
func (a *API) Checks(monitors *monitor.Service) {
	g := a.group("Checks", "Readings in, findings out.")
	bodies := newIntake(smallCheck)
	op := g.operation(route{pattern: "POST /hotels/{id}/checks", id: "postCheck", summary: "Hand in readings"})
	op.SkipValidateBody = true // the handler takes the body in
	op.Description = "Up to 100,000 readings and 64 MiB, stored whole or not at all. The reply comes once findings and deliveries are stored. Repeating a check is harmless."
	register(g, op, func(ctx context.Context, actor account.Actor, in *struct {
		ByID
		Streamed
	}) (*struct{ Body monitor.Result }, error) {
		var result monitor.Result
		err := bodies.take(ctx, actor.Account, in.body(parity.MaxCheckBytes), func(body io.Reader) error {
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
