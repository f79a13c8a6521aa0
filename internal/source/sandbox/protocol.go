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

func ok(body any) answer { return answer{http.StatusOK, body} }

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
	source.BadKey:      {http.StatusUnauthorized, ""},
	source.RateLimited: {http.StatusTooManyRequests, ""},
	source.Unavailable: {http.StatusServiceUnavailable, ""},
	source.BadReply:    ok("<html>Back soon</html>"),
}

func (s *Sandbox) route(p protocol, method, path string, handle func(call) answer) {
	s.HandleFunc(method+" /"+p.name+path, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		c := call{r, body}
		s.mutex.Lock()
		cause := s.failures[p.name]
		s.mutex.Unlock()
		if p.key != nil && p.key(c) != Key {
			cause = source.BadKey
		}
		reply, failed := p.failures[cause]
		if !failed {
			reply, failed = usualFailures[cause]
		}
		if !failed {
			reply = handle(c)
		}
		w.WriteHeader(reply.status)
		if text, isText := reply.body.(string); isText {
			_, _ = io.WriteString(w, text)
		} else {
			_ = json.MarshalWrite(w, reply.body)
		}
	})
}

func bearer(c call) string { return strings.TrimPrefix(c.Header.Get("Authorization"), "Bearer ") }

func password(c call) string {
	_, secret, _ := c.BasicAuth()
	return secret
}
