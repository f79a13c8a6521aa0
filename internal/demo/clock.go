package demo

import (
	"sync/atomic"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// clock is the real one, set back while the past is played.
type clock struct {
	behind atomic.Int64 // a time.Duration
}

func (c *clock) now() chrono.Instant {
	return chrono.Now().Add(-time.Duration(c.behind.Load()))
}

func (c *clock) setBack(by time.Duration) { c.behind.Store(int64(by)) }

// advanceTo goes neither back nor beyond the real time.
func (c *clock) advanceTo(at chrono.Instant) {
	if at > c.now() {
		c.setBack(max(0, chrono.Now().Sub(at)))
	}
}
