package api

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/stayparity/stayparity/internal/account"
)

// trivialBody takes too little memory to wait for.
const trivialBody = 16 << 10

// admitJSON makes a sizeable body that huma will decode wait for room on the node.
func (a *API) admitJSON(ctx huma.Context, next func(huma.Context)) {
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
	open := func() (io.Reader, error) {
		return http.MaxBytesReader(w, request.Body, op.MaxBodyBytes), ctx.SetReadDeadline(time.Now().Add(bodyTimeout))
	}
	reply := &heldReply{humaContext: ctx}
	err := a.bodies.take(ctx.Context(), ctx.Context().Value(actorKey{}).(account.Actor).Account, open, func(body io.Reader) error {
		request.Body = io.NopCloser(body)
		next(reply)
		return nil
	})
	if err != nil {
		writeProblem(w, a.problemOf(ctx.Context(), err))
	}
	_, _ = reply.body.WriteTo(w) // the caller has gone
}

type humaContext = huma.Context

// heldReply is written once the room is given back, so that a slow reader holds up nobody.
type heldReply struct {
	humaContext
	body bytes.Buffer
}

func (r *heldReply) BodyWriter() io.Writer { return &r.body }
