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
	problems map[int]*huma.Response // by status
	accounts *account.Service
	share    admission.Share
	memory   *admission.Memory
	log      *slog.Logger
}

// New mounts an API with no routes yet, and its OpenAPI document.
func New(
	mux *http.ServeMux, accounts *account.Service, memory *admission.Memory, version string, log *slog.Logger,
) *API {
	a := &API{
		routes:   http.NewServeMux(),
		problems: map[int]*huma.Response{},
		accounts: accounts,
		memory:   memory,
		log:      log,
	}

	a.huma = humago.New(a.routes, huma.Config{
		OpenAPI:       newDocument(version),
		DefaultFormat: "application/json",
		Formats:       map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat},
		// A misspelt filter would otherwise list everything.
		RejectUnknownQueryParameters: true,
	})
	a.huma.UseMiddleware(a.authenticate, a.waitForShare, a.receiveJSON)

	mux.HandleFunc(Prefix+"/", a.serve)
	mux.HandleFunc("GET /developers/openapi.json", a.serveDocument())
	return a
}

var errTooManyValues = fault.New(fault.TooLarge, "the body has more than 100,000 values")

var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, value any) error {
		return json.MarshalWrite(w, value, json.Deterministic(true))
	},
	Unmarshal: func(text []byte, into any) error {
		if hasTooManyValues(text) {
			return errTooManyValues
		}
		return fault.FromJSON(json.Unmarshal(text, into))
	},
}

// hasTooManyValues judges by punctuation, without decoding. A field has two marks: its colon and its comma.
func hasTooManyValues(text []byte) bool {
	marks := bytes.Count(text, []byte(",")) + bytes.Count(text, []byte(":")) + bytes.Count(text, []byte("["))
	return marks > 2*maxBodyValues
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

func actorOf(ctx context.Context) account.Actor { return ctx.Value(actorKey{}).(account.Actor) }

// authenticate runs before a body is read, so a stranger costs one look-up.
func (a *API) authenticate(ctx huma.Context, next func(huma.Context)) {
	scheme, token, _ := strings.Cut(ctx.Header("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}

	actor, err := a.accounts.Authenticate(ctx.Context(), strings.TrimSpace(token))
	if err != nil {
		ctx.SetHeader("WWW-Authenticate", "Bearer")
		a.refuse(ctx, err)
		return
	}
	next(huma.WithValue(ctx, actorKey{}, actor))
}

// waitForShare leaves a call's body unread until few enough of its account's calls are running.
func (a *API) waitForShare(ctx huma.Context, next func(huma.Context)) {
	leave, err := a.share.Enter(ctx.Context(), actorOf(ctx.Context()).Account)
	if err != nil {
		ctx.SetHeader("Retry-After", "1")
		a.refuse(ctx, err)
		return
	}
	defer leave()

	next(ctx)
}

// refuse answers with a problem from a middleware, where no handler can return it.
func (a *API) refuse(ctx huma.Context, err error) {
	_, w := humago.Unwrap(ctx)
	writeProblem(w, a.problemOf(ctx.Context(), err))
}
