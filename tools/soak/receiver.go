package main

import (
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// receiver verifies and counts events. Until behave is called it also hangs, resets and refuses.
type receiver struct {
	key     atomic.Pointer[string]
	holding atomic.Int64
	behaves chan struct{}
	behave  func()

	mu       sync.Mutex
	random   *rand.Rand
	events   map[ident.ID]*event // by webhook-id
	requests int
	unsound  int // requests with a wrong signature or body
}

type event struct {
	finding          ident.ID
	requests         int
	accepted, doomed bool
}

func newReceiver(seed uint64) *receiver {
	r := &receiver{behaves: make(chan struct{}), random: rand.New(rand.NewPCG(0, seed)), events: map[ident.ID]*event{}}
	r.behave = sync.OnceFunc(func() { close(r.behaves) })
	return r
}

// Answers that are no HTTP status.
const (
	hang = iota
	reset
)

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // its sender was killed
	}
	switch answer := r.note(request.Header, body); answer {
	case hang:
		r.holding.Add(1)
		select {
		case <-request.Context().Done():
		case <-r.behaves:
		}
		r.holding.Add(-1)
		fallthrough
	case reset:
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_ = conn.(*net.TCPConn).SetLinger(0)
			conn.Close()
		}
	default:
		w.WriteHeader(answer)
	}
}

func (r *receiver) note(header http.Header, body []byte) (answer int) {
	var payload struct {
		Finding ident.ID `json:"disparityId"`
	}
	verifier, err := standardwebhooks.NewWebhook(*r.key.Load())
	sound := err == nil && verifier.Verify(body, header) == nil && json.Unmarshal(body, &payload) == nil

	r.mu.Lock()
	defer r.mu.Unlock()
	id := ident.Parse(header.Get("webhook-id"))
	e := r.events[id]
	if e == nil {
		e = &event{finding: payload.Finding, doomed: r.random.IntN(100) == 0}
		r.events[id] = e
	}
	if !sound || e.finding != payload.Finding {
		r.unsound++
	}
	r.requests++
	e.requests++
	answer = r.choose(e)
	e.accepted = e.accepted || answer == http.StatusNoContent
	return answer
}

func (r *receiver) choose(e *event) (answer int) {
	select {
	case <-r.behaves:
		return http.StatusNoContent
	default:
	}
	switch percent := r.random.IntN(100); {
	case percent < 5 || e.doomed:
		return http.StatusInternalServerError
	case percent < 10:
		return reset
	case percent < 13:
		return hang
	case percent < 14:
		return http.StatusGone
	}
	return http.StatusNoContent
}
