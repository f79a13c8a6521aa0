package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go collects garbage whenever the heap has doubled. The server's is so small that a burst would spend a
// sixth of its time on that, so a small heap may grow further.
const (
	spareHeap   = 40 << 20
	usualGrowth = 100 // percent
	maxGrowth   = 200
)

// paceCollector runs again after each collection, so that a large check or import gets no more room than usual.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*spareHeap/(live[0].Value.Uint64()+1), usualGrowth), maxGrowth)))
	runtime.AddCleanup(&live[0], func(again func()) { again() }, paceCollector)
}
