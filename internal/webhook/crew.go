package webhook

import "sync"

// crew runs each attempt at once, on a goroutine that has run one before if any is idle: growing a new
// stack takes as long as signing and encoding together.
type crew struct {
	work    func(*attempt)
	idle    chan *attempt
	members sync.WaitGroup
}

func newCrew(work func(*attempt)) *crew { return &crew{work: work, idle: make(chan *attempt)} }

func (c *crew) give(first *attempt) {
	if c.handOver(first) {
		return
	}
	c.members.Go(func() {
		for a := first; a != nil; a = <-c.idle {
			c.work(a)
		}
	})
}

func (c *crew) handOver(a *attempt) bool {
	select {
	case c.idle <- a:
		return true
	default:
		return false
	}
}

func (c *crew) dismissIdle() {
	for c.handOver(nil) {
	}
}

// finish waits for the attempts in flight.
func (c *crew) finish() {
	close(c.idle)
	c.members.Wait()
}
