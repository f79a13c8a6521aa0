package chrono

import (
	"context"
	"time"
)

// Sleep waits in real time. It fails if ctx ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
