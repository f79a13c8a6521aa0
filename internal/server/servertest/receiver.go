package servertest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Receiver records webhook requests by path, and answers 204 unless told otherwise.
type Receiver struct {
	URL string

	t        testing.TB
	mu       *sync.Mutex // shared with the copy that each scenario gets
	requests map[string][]Request
	handlers map[string]http.HandlerFunc
}

// Request is what a receiver was sent.
type Request struct {
	Header http.Header
	Body   []byte
}

// NewReceiver runs a receiver until the test ends.
func NewReceiver(t testing.TB) *Receiver {
	r := &Receiver{t: t, mu: new(sync.Mutex), requests: map[string][]Request{}, handlers: map[string]http.HandlerFunc{}}

	server := httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

func (r *Receiver) serve(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)

	r.mu.Lock()
	r.requests[request.URL.Path] = append(r.requests[request.URL.Path], Request{Header: request.Header, Body: body})
	handler := r.handlers[request.URL.Path]
	r.mu.Unlock()

	if handler == nil {
		handler = Status(http.StatusNoContent)
	}
	handler(w, request)
}

// Answer sets how requests to a path are answered from now on.
func (r *Receiver) Answer(path string, handler http.HandlerFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.handlers[path] = handler
}

// Status answers with a status and no body.
func Status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// Hang answers nothing until release is called or the test ends, and then with a status.
func (r *Receiver) Hang(path string, code int) (release func()) {
	released, release := context.WithCancel(r.t.Context())
	r.Answer(path, func(w http.ResponseWriter, _ *http.Request) {
		<-released.Done()
		w.WriteHeader(code)
	})
	return release
}

// Wait returns all requests to a path, once there are at least count.
func (r *Receiver) Wait(path string, count int) (requests []Request) {
	r.t.Helper()
	Eventually(r.t, "a request to the receiver", func() bool {
		requests = r.Sent(path)
		return len(requests) >= count
	})
	return requests
}

// Sent is the requests to a path so far.
func (r *Receiver) Sent(path string) []Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.requests[path])
}
