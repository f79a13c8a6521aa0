package report

import (
	"context"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// read is a query whose result goes into a variable that no other read touches.
type read func(context.Context) error

// together runs reads side by side, so that a page about hundreds of hotels waits only for the slowest.
func together(ctx context.Context, reads ...read) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, read := range reads {
		group.Go(func() (err error) {
			// Off the request's own goroutine, a panic would end the server.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			return read(ctx)
		})
	}
	return group.Wait()
}
