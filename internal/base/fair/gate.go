// Package fair keeps one account's work from crowding out another's.
package fair

import (
	"context"
	"sync"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Gate lets a few callers of each account through at a time, in the order that they came.
type Gate struct {
	width int
	lanes sync.Map // account id → chan struct{}
}

// NewGate lets width callers of one account through at a time.
func NewGate(width int) *Gate { return &Gate{width: width} }

// Enter waits for the account's turn. The caller calls leave when done.
func (g *Gate) Enter(ctx context.Context, account ident.ID) (leave func(), err error) {
	stored, _ := g.lanes.LoadOrStore(account, make(chan struct{}, g.width))
	lane := stored.(chan struct{})
	select {
	case lane <- struct{}{}:
		return func() { <-lane }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
