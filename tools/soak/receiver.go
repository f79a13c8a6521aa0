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

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// receiver verifies and counts events. Until behave is called it also hangs, resets and refuses.
type receiver struct {
	key     atomic.Pointer[string]
	holding atomic.Int64 // requests that it hangs on just now
	behaves chan struct{}
	behave  func()

	mutex    sync.Mutex
	random   *rand.Rand
	events   map[ident.ID]*received // by webhook-id
	requests int
	unsound  int // requests with a wrong signature or body
}

// subject is what an event says that it is about.
type subject struct {
	Event   payload.Event `json:"event"`
	Finding ident.ID      `json:"disparityId"`
	Case    ident.ID      `json:"caseId"`
}

// received is all the requests with one webhook-id.
type received struct {
	subject
	requests int
	accepted bool
	doomed   bool // it gets only errors until the receiver behaves
}

func newReceiver(seed uint64) *receiver {
	r := &receiver{
		behaves: make(chan struct{}),
		random:  rand.New(rand.NewPCG(0, seed)),
		events:  map[ident.ID]*received{},
	}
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
		resetConnection(w)
	case reset:
		resetConnection(w)
	default:
		w.WriteHeader(answer)
	}
}

func resetConnection(w http.ResponseWriter) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = conn.(*net.TCPConn).SetLinger(0)
		conn.Close()
	}
}

func (r *receiver) note(header http.Header, body []byte) (answer int) {
	var about subject
	verifier, err := standardwebhooks.NewWebhook(*r.key.Load())
	isSound := err == nil && verifier.Verify(body, header) == nil && json.Unmarshal(body, &about) == nil
	if isSound && about.Event == payload.WebhookTest {
		return http.StatusNoContent
	}

	r.mutex.Lock()
	defer r.mutex.Unlock()

	id := ident.Parse(header.Get("webhook-id"))
	event := r.events[id]
	if event == nil {
		event = &received{subject: about, doomed: r.random.IntN(100) == 0}
		r.events[id] = event
	}
	if !isSound || event.subject != about {
		r.unsound++
	}
	r.requests++
	event.requests++

	answer = r.choose(event)
	if answer == http.StatusNoContent {
		event.accepted = true
	}
	return answer
}

func (r *receiver) choose(event *received) (answer int) {
	select {
	case <-r.behaves:
		return http.StatusNoContent
	default:
	}

	switch percent := r.random.IntN(100); {
	case percent < 5 || event.doomed:
		return http.StatusInternalServerError
	case percent < 10:
		return reset
	case percent < 13:
		return hang
	case percent < 14:
		return http.StatusGone // a failure for good
	case percent < 19:
		return http.StatusTooManyRequests // a failure that is caught up
	default:
		return http.StatusNoContent
	}
}
