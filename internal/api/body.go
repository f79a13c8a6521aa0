package api

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// How many times its size a body takes in memory while it is worked on.
const (
	streamedGrowth  = 20
	validatedGrowth = 100 // huma decodes it twice, once into maps
)

const (
	trivialBody   = 16 << 10 // takes too little memory to wait for
	streamTimeout = 2 * time.Minute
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

// open gives a body of at most limit bytes, and starts its clock.
func (s *Streamed) open(limit int64, timeout time.Duration) (io.Reader, error) {
	if err := http.NewResponseController(s.w).SetReadDeadline(time.Now().Add(timeout)); err != nil {
		return nil, fmt.Errorf("starting the body's clock: %w", err)
	}
	return http.MaxBytesReader(s.w, s.request.Body, limit), nil
}

// receive hands a body of at most limit bytes to work, once it has arrived and the node has memory for it.
func (a *API) receive(ctx context.Context, in Streamed, limit int64, work func(io.Reader) error) error {
	if in.request.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit} // refused unread
	}

	body, err := in.open(limit, streamTimeout)
	if err != nil {
		return err
	}
	return a.memory.WithBody(ctx, body, streamedGrowth, work)
}

// receiveJSON is receive for the bodies that huma decodes.
func (a *API) receiveJSON(ctx huma.Context, next func(huma.Context)) {
	op := ctx.Operation()
	if op.SkipValidateBody || op.RequestBody == nil || op.RequestBody.Content["application/json"] == nil {
		next(ctx)
		return
	}

	request, w := humago.Unwrap(ctx)
	request.Header.Set("Content-Type", "application/json") // curl calls any body a form unless told otherwise
	if request.ContentLength >= 0 && request.ContentLength <= trivialBody {
		next(ctx)
		return
	}

	in := Streamed{request: request, w: w}
	body, err := in.open(op.MaxBodyBytes, bodyTimeout)
	if err != nil {
		a.refuse(ctx, err)
		return
	}

	reply := &bufferedReply{humaContext: ctx}
	err = a.memory.WithBody(ctx.Context(), body, validatedGrowth, func(body io.Reader) error {
		request.Body = io.NopCloser(body)
		next(reply)
		return nil
	})
	if err != nil {
		a.refuse(ctx, err)
		return
	}
	_, _ = reply.body.WriteTo(w) // fails only if the caller has gone
}

// humaContext lets a struct embed huma.Context, whose method Context would clash with a field of that name.
type humaContext = huma.Context

// bufferedReply is written once the memory is given back, so that a slow reader holds up nobody.
type bufferedReply struct {
	humaContext
	body bytes.Buffer
}

func (r *bufferedReply) BodyWriter() io.Writer { return &r.body }
