// Package api is the JSON face of the operations. It holds no rule of its own: each file here gives one
// feature its routes, and the OpenAPI document follows from their Go types.
package api

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// Prefix is what every route's path starts with.
const Prefix = "/api/v1"

// Limits on a JSON body, other than a check's.
const (
	maxBodyBytes = 4 << 20
	bodyTimeout  = 30 * time.Second
	// Validation takes hundreds of bytes for each value, however short its text.
	maxBodyValues = 100_000
)

// API is a set of routes and their description.
type API struct {
	huma     huma.API
	routes   *http.ServeMux
	accounts *account.Service
	share    admission.Share
	memory   *admission.Memory
	log      *slog.Logger
}

// New mounts an API with no routes yet, and its OpenAPI document.
func New(mux *http.ServeMux, accounts *account.Service, memory *admission.Memory, version string, log *slog.Logger) *API {
	a := &API{routes: http.NewServeMux(), accounts: accounts, memory: memory, log: log}
	a.huma = humago.New(a.routes, huma.Config{
		OpenAPI:       newDocument(version),
		DefaultFormat: "application/json",
		Formats:       map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat},
		// A misspelt filter would otherwise list everything.
		RejectUnknownQueryParameters: true,
	})
	a.huma.UseMiddleware(a.authenticate, a.receiveJSON)
	mux.HandleFunc(Prefix+"/", a.serve)
	mux.HandleFunc("GET /developers/openapi.json", a.serveDocument())
	return a
}

var errTooManyValues = fault.New(fault.TooLarge, "the body has more than 100,000 values")

var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, value any) error { return json.MarshalWrite(w, value, json.Deterministic(true)) },
	Unmarshal: func(text []byte, into any) error {
		if bytes.Count(text, []byte{','})+bytes.Count(text, []byte{'['})+bytes.Count(text, []byte{':'}) > maxBodyValues*2 {
			return errTooManyValues
		}
		return fault.FromJSON(json.Unmarshal(text, into))
	},
}

func (a *API) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if _, pattern := a.routes.Handler(r); pattern == "" {
		writeProblem(w, newProblem(http.StatusNotFound, "no such call; /developers/openapi.json lists them all"))
		return
	}
	a.routes.ServeHTTP(w, r)
}

type actorKey struct{}

// authenticate runs before a body is read, so a stranger costs one look-up.
func (a *API) authenticate(ctx huma.Context, next func(huma.Context)) {
	_, w := humago.Unwrap(ctx)
	scheme, token, _ := strings.Cut(ctx.Header("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	actor, err := a.accounts.Authenticate(ctx.Context(), strings.TrimSpace(token))
	if err != nil {
		w.Header().Set("WWW-Authenticate", "Bearer")
		writeProblem(w, a.problemOf(ctx.Context(), err))
		return
	}

	leave, err := a.share.Enter(ctx.Context(), actor.Account)
	if err != nil {
		w.Header().Set("Retry-After", "1")
		a.refuse(ctx, err)
		return
	}
	defer leave()

	next(huma.WithValue(ctx, actorKey{}, actor))
}

// refuse answers with a problem from a middleware, where no handler can return it.
func (a *API) refuse(ctx huma.Context, err error) {
	_, w := humago.Unwrap(ctx)
	writeProblem(w, a.problemOf(ctx.Context(), err))
}

// route describes a call. Its pattern is a method and a path below Prefix, such as "GET /hotels/{id}".
type route struct {
	pattern, id, summary string
	status               int // of success, if not 200, or 204 without a body
}

// group is the routes under one heading of the document.
type group struct {
	*API
	tag string
}

func (a *API) group(tag, description string) group {
	document := a.huma.OpenAPI()
	document.Tags = append(document.Tags, &huma.Tag{Name: tag, Description: description})
	return group{a, tag}
}

// handle adds a route that answers with JSON.
func handle[In, Out any](g group, r route, run func(context.Context, account.Actor, *In) (Out, error)) {
	register(g, g.operation(r), func(ctx context.Context, actor account.Actor, in *In) (*struct{ Body Out }, error) {
		out, err := run(ctx, actor, in)
		return &struct{ Body Out }{out}, err
	})
}

// handleEmpty adds a route that answers with no body.
func handleEmpty[In any](g group, r route, run func(context.Context, account.Actor, *In) error) {
	register(g, g.operation(r), func(ctx context.Context, actor account.Actor, in *In) (*struct{}, error) {
		return nil, run(ctx, actor, in)
	})
}

func (g group) operation(r route) huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	op := huma.Operation{
		Method: method, Path: Prefix + path, OperationID: r.id, Summary: r.summary, Tags: []string{g.tag}, DefaultStatus: r.status,
		MaxBodyBytes: maxBodyBytes, BodyReadTimeout: bodyTimeout, Errors: []int{http.StatusUnauthorized, http.StatusForbidden},
	}
	if strings.Contains(path, "{") {
		op.Errors = append(op.Errors, http.StatusNotFound)
	}
	if method != http.MethodGet && method != http.MethodDelete {
		op.Errors = append(op.Errors, http.StatusBadRequest, http.StatusRequestTimeout, http.StatusRequestEntityTooLarge)
	}
	return op
}

// register adds a route with one of huma's own output types, such as a stream.
func register[In, Out any](g group, op huma.Operation, run func(context.Context, account.Actor, *In) (*Out, error)) {
	huma.Register(g.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := run(ctx, ctx.Value(actorKey{}).(account.Actor), in)
		if err != nil {
			return nil, g.problemOf(ctx, err)
		}
		return out, nil
	})
}

// ByID is the input of a route with {id} in its path.
type ByID struct {
	Text string `path:"id"`
	ID   ident.ID
}

// Resolve implements huma.Resolver.
func (b *ByID) Resolve(huma.Context) []error {
	b.ID = ident.Parse(b.Text)
	return nil
}

// withBody is ByID with a JSON body.
type withBody[T any] struct {
	ByID
	Body T
}
