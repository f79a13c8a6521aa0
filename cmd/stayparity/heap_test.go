package main

import (
	"runtime"
	"runtime/metrics"
	"testing"
)

func TestOnlyASmallHeapMayGrowFurther(t *testing.T) {
	t.Setenv("GOGC", "")
	settlesAt := func(want uint64) {
		t.Helper()
		growth := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 100 {
			runtime.GC()
			if metrics.Read(growth); growth[0].Value.Uint64() == want {
				return
			}
		}
		t.Fatalf("the heap may grow by %d%%, want %d%%", growth[0].Value.Uint64(), want)
	}
	paceCollector()
	large := make([]byte, spareHeap)
	settlesAt(usualGrowth)
	runtime.KeepAlive(large)
	settlesAt(maxGrowth)
}
