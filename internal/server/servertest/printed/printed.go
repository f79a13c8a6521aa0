// Package printed collects what a running server writes, for tests and benchmarks.
package printed

import (
	"strings"
	"sync"
)

// Text can be read while it is being written.
type Text struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *Text) Write(part []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(part)
}

func (t *Text) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
