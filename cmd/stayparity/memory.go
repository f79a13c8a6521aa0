package main

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// tuneCollector lets the heap grow further between collections than Go's default does, which speeds up a burst
// by a tenth. The limit keeps a heap that large work has filled within a server of 1 GiB.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(600 << 20)
	}
}

// returnUnusedMemory hands back what start-up or a large file left behind. Go would keep room for the heap to
// triple, though a server is idle for most of the day.
func returnUnusedMemory(ctx context.Context) {
	for {
		debug.FreeOSMemory()
		if chrono.Sleep(ctx, 10*time.Second) != nil {
			return
		}
	}
}
