package report

import (
	"context"
	"strings"
	"testing"
)

func TestAReadThatPanicsFailsAndStopsTheOthers(t *testing.T) {
	err := together(t.Context(),
		func(context.Context) error { panic("out of range") },
		func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		},
	)
	if err == nil || !strings.Contains(err.Error(), "out of range") {
		t.Errorf("got %v", err)
	}
}
