package main

import (
	"context"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

// settleWithin has room for the longest wait between two attempts, which is two minutes.
const settleWithin = 3 * time.Minute

// settle waits until no delivery is pending or waiting to catch up. What is left after the time is reported later.
func settle(ctx context.Context, l *load) {
	ctx, cancel := context.WithTimeout(ctx, settleWithin)
	defer cancel()

	for _, hotel := range l.hotels {
		_ = until(ctx, 500*time.Millisecond, func() bool { return hasSettled(ctx, l, hotel) })
	}
}

// hasSettled never presses Retry. Where a failure waits, it sends its receiver a test event: once that has got
// through, the server must catch up by itself.
func hasSettled(ctx context.Context, l *load, hotel string) bool {
	client := l.client(0)
	deliveries, err := rig.List[alert.Delivery](ctx, client, hotel+"/deliveries")
	if err != nil || slices.ContainsFunc(deliveries, func(d alert.Delivery) bool { return d.Status == alert.Pending }) {
		return false
	}

	waiting := slices.IndexFunc(deliveries, func(d alert.Delivery) bool { return d.NextAt != 0 })
	if waiting < 0 {
		return true
	}

	test := hotel + "/test-event"
	if destination := deliveries[waiting].Destination; destination != 0 {
		test = "/destinations/" + destination.String() + "/test"
	}
	_, _ = client.Do(ctx, "POST", test, nil) // if it is refused, the next look sends another
	return false
}
