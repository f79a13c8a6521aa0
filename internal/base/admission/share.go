// Package admission decides when a request may start: once its account has a share of the node free,
// and, if it needs much memory, once the node has that memory.
package admission

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// What one account may have of a node. Its rate has no limit, so a fast client is never refused.
const (
	MaxRunning = 8    // fewer than the database has connections, so that other accounts find one free
	MaxOpen    = 2000 // running and waiting
)

// Share makes an account's requests wait behind each other, in order, and not in front of other accounts'.
// The zero value is ready to use.
type Share struct {
	queues sync.Map // account id → *queue
}

type queue struct {
	running chan struct{}
	open    atomic.Int64
}

// Enter waits until fewer than MaxRunning of the account's requests run. The caller calls leave when done.
func (s *Share) Enter(ctx context.Context, account ident.ID) (leave func(), err error) {
	stored, _ := s.queues.LoadOrStore(account, &queue{running: make(chan struct{}, MaxRunning)})
	q := stored.(*queue)

	if q.open.Add(1) > MaxOpen {
		q.open.Add(-1)
		return nil, fault.New(fault.TooMany, "this account already has %d calls open; wait for their replies", MaxOpen)
	}

	select {
	case q.running <- struct{}{}:
		return q.leave, nil
	case <-ctx.Done():
		q.open.Add(-1)
		return nil, ctx.Err()
	}
}

func (q *queue) leave() {
	<-q.running
	q.open.Add(-1)
}
