package api

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// route describes a call. Its pattern is a method and a path below Prefix, such as "GET /hotels/{id}".
type route struct {
	pattern string
	id      string
	summary string
	status  int // of success, if not 200, or 204 without a body
}

// group is the routes under one heading of the document.
type group struct {
	*API
	tag string
}

func (a *API) group(tag, description string) group {
	document := a.huma.OpenAPI()
	document.Tags = append(document.Tags, &huma.Tag{Name: tag, Description: description})
	return group{API: a, tag: tag}
}

// handle adds a route that answers with JSON.
func handle[In, Out any](g group, r route, run func(context.Context, account.Actor, *In) (Out, error)) {
	register(g, g.operation(r), func(ctx context.Context, actor account.Actor, in *In) (*struct{ Body Out }, error) {
		out, err := run(ctx, actor, in)
		return &struct{ Body Out }{Body: out}, err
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
	return huma.Operation{
		Method:          method,
		Path:            Prefix + path,
		OperationID:     r.id,
		Summary:         r.summary,
		Tags:            []string{g.tag},
		DefaultStatus:   r.status,
		MaxBodyBytes:    maxBodyBytes,
		BodyReadTimeout: bodyTimeout,
		Responses:       g.problemResponses(method),
	}
}

// problemResponses describes each status once for all routes. Left to huma, the copies take over half a megabyte.
func (a *API) problemResponses(method string) map[string]*huma.Response {
	responses := map[string]*huma.Response{}
	for _, status := range errorStatuses(method) {
		if a.problems[status] == nil {
			content := map[string]*huma.MediaType{problemType: {Schema: schemaOf[Problem](a)}}
			a.problems[status] = &huma.Response{Description: http.StatusText(status), Content: content}
		}
		responses[strconv.Itoa(status)] = a.problems[status]
	}
	return responses
}

// errorStatuses is every status of a problem that a call can give. A body or a filter may name an id too,
// so a call with none in its path can also give 404.
func errorStatuses(method string) []int {
	statuses := []int{
		http.StatusUnauthorized,
		http.StatusForbidden,
		http.StatusNotFound,
		http.StatusUnprocessableEntity,
		http.StatusTooManyRequests,
		http.StatusInternalServerError,
		http.StatusServiceUnavailable,
		http.StatusInsufficientStorage, // an export's temporary file needs room too
	}

	hasBody := method != http.MethodGet && method != http.MethodDelete
	if hasBody {
		statuses = append(statuses, http.StatusBadRequest, http.StatusRequestTimeout, http.StatusRequestEntityTooLarge)
	}
	return statuses
}

// register adds a route with one of huma's own output types, such as a stream.
func register[In, Out any](g group, op huma.Operation, run func(context.Context, account.Actor, *In) (*Out, error)) {
	huma.Register(g.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := run(ctx, actorOf(ctx), in)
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
