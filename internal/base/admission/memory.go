package admission

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Small and large work have separate budgets, so that a daily report never waits behind a year's history.
const (
	largestSmallWork = 20 << 20
	smallBudget      = 96 << 20
	largeBudget      = 256 << 20 // still larger work runs alone
)

// Memory bounds what the work in hand takes of a node's memory. A node has one.
type Memory struct {
	small *semaphore.Weighted
	large *semaphore.Weighted
}

// NewMemory is a node with no work in hand.
func NewMemory() *Memory {
	return &Memory{
		small: semaphore.NewWeighted(smallBudget),
		large: semaphore.NewWeighted(largeBudget),
	}
}

// Reserve waits until the node has room for work that takes about so many bytes. The caller calls release
// when done, and reserves nothing more before that: two callers that did could wait for each other for ever.
func (m *Memory) Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	budget := m.small
	if bytes > largestSmallWork {
		budget = m.large
		bytes = min(bytes, largeBudget)
	}

	if err := budget.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	return func() { budget.Release(bytes) }, nil
}
