package main

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// percentile is the value that p percent of the values do not exceed.
func percentile[T cmp.Ordered](values []T, p int) T {
	sorted := slices.Sorted(slices.Values(values))
	rank := (len(sorted)*p + 99) / 100 // rounded up
	return sorted[max(rank-1, 0)]
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// inParallel runs work for 0 to count-1 on so many goroutines.
func inParallel(goroutines, count int, work func(i int)) {
	var next atomic.Int64
	var all sync.WaitGroup
	for range goroutines {
		all.Go(func() {
			for {
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				work(i)
			}
		})
	}
	all.Wait()
}
