package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// result is what a soak saw, and the promises that were broken.
type result struct {
	kills   int
	crashes int
	took    time.Duration

	acknowledged int64
	refusals     map[int]int
	findings     int
	cases        int

	requests    int
	endings     map[string]int
	caughtUp    int             // deliveries that failed, and were then delivered with nobody's help
	resentAfter []time.Duration // from the start of each interrupted attempt to that of the next

	brokenCount int
	broken      error // the first few
}

const brokenToList = 20

func (r *result) expect(holds bool, format string, args ...any) {
	if holds {
		return
	}

	r.brokenCount++
	if r.brokenCount <= brokenToList {
		r.broken = errors.Join(r.broken, fmt.Errorf(format, args...))
	}
}

func (r *result) String() string {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "  %-29s %s\n", label, fmt.Sprintf(format, args...))
	}
	slowest := slices.Max(append(r.resentAfter, 0)).Round(100 * time.Millisecond)

	line("kills", "%d, and %d crashes of PostgreSQL, in %s", r.kills, r.crashes, r.took.Round(time.Second))
	line("checks acknowledged", "%d", r.acknowledged)
	line("checks not acknowledged", "%v (by HTTP status; 0 is no answer)", r.refusals)
	line("findings", "%d, in %d cases", r.findings, r.cases)
	line("requests to the receiver", "%d", r.requests)
	line("deliveries ended as", "%v", r.endings)
	line("failures caught up", "%d", r.caughtUp)
	line("interrupted attempts resent", "%d, the slowest %s after it began", len(r.resentAfter), slowest)
	line("broken promises", "%d", r.brokenCount)
	return text.String()
}
