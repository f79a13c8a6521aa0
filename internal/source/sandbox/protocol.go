package sandbox

import (
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/source"
)

// object is JSON written apart from the connectors' own types, so that a slip in one shows against the other.
type object = map[string]any

// answer is sent as JSON, unless its body is a string.
type answer struct {
	status int
	body   any
}

func ok(body any) answer { return answer{status: http.StatusOK, body: body} }

// always is a handler with one answer.
func always(body any) func(call) answer {
	return func(call) answer { return ok(body) }
}

// call is a request with its body read.
type call struct {
	*http.Request
	body []byte
}

// protocol is how one provider checks its key and words its failures.
type protocol struct {
	name     string
	key      func(call) string // nil if it needs none
	failures map[source.Cause]answer
}

var usualFailures = map[source.Cause]answer{
	source.BadKey:      {status: http.StatusUnauthorized, body: ""},
	source.RateLimited: {status: http.StatusTooManyRequests, body: ""},
	source.Unavailable: {status: http.StatusServiceUnavailable, body: ""},
	source.BadReply:    ok("<html>Back soon</html>"),
}

const maxRequestBytes = 1 << 20

// route serves one call of a provider. The pattern is a method and a path, as for http.ServeMux.
func (s *Sandbox) route(p protocol, pattern string, handle func(call) answer) {
	method, path, _ := strings.Cut(pattern, " ")

	s.HandleFunc(method+" /"+p.name+path, func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		s.respond(p, call{Request: r, body: body}, handle).write(w)
	})
}

func (s *Sandbox) respond(p protocol, c call, handle func(call) answer) answer {
	cause := s.failure(p.name)
	if p.key != nil && p.key(c) != Key {
		cause = source.BadKey
	}

	if failure, ok := p.failures[cause]; ok {
		return failure
	}
	if failure, ok := usualFailures[cause]; ok {
		return failure
	}
	return handle(c)
}

// write ignores errors, which mean that the connector has hung up.
func (a answer) write(w http.ResponseWriter) {
	w.WriteHeader(a.status)

	if text, isText := a.body.(string); isText {
		_, _ = io.WriteString(w, text)
		return
	}
	_ = json.MarshalWrite(w, a.body)
}

func bearerToken(c call) string {
	return strings.TrimPrefix(c.Header.Get("Authorization"), "Bearer ")
}

func basicPassword(c call) string {
	_, password, _ := c.BasicAuth()
	return password
}
