package api

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stayparity/stayparity/internal/base/fair"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// What one account may have of a node. Its rate has no limit, so a fast client is never refused.
const (
	callsAtATime = 8 // the rest wait unread; checks have turns of their own
	maxOpenCalls = 2000
)

// InTurns makes an account's calls wait behind each other, not in front of other accounts'.
func (a *API) InTurns(next http.Handler) http.Handler {
	return &turns{API: a, next: next, gate: fair.NewGate(callsAtATime)}
}

type turns struct {
	*API
	next    http.Handler
	gate    *fair.Gate
	callers sync.Map // hash of a token that was valid → *caller
	byID    sync.Map // account id → *caller
}

type caller struct {
	account ident.ID
	open    atomic.Int64
}

func (t *turns) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := t.callerOf(r)
	if c == nil {
		t.next.ServeHTTP(w, r)
		return
	}
	defer c.open.Add(-1)
	if c.open.Add(1) > maxOpenCalls {
		w.Header().Set("Retry-After", "1")
		writeProblem(w, newProblem(http.StatusTooManyRequests, fmt.Sprintf("this account already has %d calls open; wait for their replies", maxOpenCalls)))
		return
	}
	if r.Method != http.MethodPost || !strings.HasSuffix(r.URL.Path, "/checks") {
		leave, err := t.gate.Enter(r.Context(), c.account)
		if err != nil {
			writeProblem(w, t.problemOf(r.Context(), err))
			return
		}
		defer leave()
	}
	t.next.ServeHTTP(w, r)
}

// callerOf remembers whose token it is, so that waiting takes no connection to the database. It grants
// nothing: each call is authenticated when its turn comes.
func (t *turns) callerOf(r *http.Request) *caller {
	if !strings.HasPrefix(r.URL.Path, Prefix+"/") {
		return nil
	}
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	hash := sha256.Sum256([]byte(token))
	known, ok := t.callers.Load(hash)
	if !ok {
		actor, err := t.accounts.Authenticate(r.Context(), token)
		if err != nil {
			return nil
		}
		known, _ = t.byID.LoadOrStore(actor.Account, &caller{account: actor.Account})
		t.callers.Store(hash, known)
	}
	return known.(*caller)
}
