package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// hangingPath starts the paths that are never answered.
const hangingPath = "/hang"

// receiver verifies every request with the official library, and notes when each event first came.
type receiver struct {
	url      string
	server   *httptest.Server
	verifier atomic.Pointer[standardwebhooks.Webhook]
	arrivals chan arrival
	seen     sync.Map
}

type arrival struct {
	path string
	body []byte
	at   time.Time
}

func newReceiver(events int) *receiver {
	r := &receiver{arrivals: make(chan arrival, events)}
	r.server = httptest.NewServer(r)
	r.url = r.server.URL
	return r
}

func (r *receiver) trust(key string) { r.verifier.Store(must(standardwebhooks.NewWebhook(key))) }

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if strings.HasPrefix(request.URL.Path, hangingPath) {
		<-request.Context().Done()
		return
	}
	if err != nil || r.verifier.Load().Verify(body, request.Header) != nil {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}

	if _, repeated := r.seen.LoadOrStore(request.Header.Get("webhook-id"), true); !repeated {
		r.arrivals <- arrival{path: request.URL.Path, body: body, at: time.Now()}
	}
	w.WriteHeader(http.StatusNoContent)
}

// await returns the next events, in order of arrival.
func (r *receiver) await(count int) []arrival {
	all := make([]arrival, 0, count)
	deadline := time.After(5 * time.Minute)

	for len(all) < count {
		select {
		case a := <-r.arrivals:
			all = append(all, a)
		case <-deadline:
			panic("events are missing")
		}
	}
	return all
}

func (r *receiver) close() {
	r.server.Listener.Close()
	r.server.CloseClientConnections()
}
