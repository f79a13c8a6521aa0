package alert

import (
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// How many requests one node has in flight. There is no cap for a host, which hotels may share.
const (
	slotsOfReceiver = 8
	slotsOfAccount  = 512
)

// stalledAfter is how long a receiver may leave all its requests unanswered before it counts as stalled.
const stalledAfter = time.Second

// slots tracks which receivers have deliveries due, and how many requests each may start. A delivery is
// claimed only for a free slot, so a receiver that hangs holds up nothing but its own.
type slots struct {
	ready chan struct{} // has a value when a claim may be worth making

	mu    sync.Mutex
	due   map[receiverKey]bool
	loads map[receiverKey]*load // of those with a request in flight, or whose last one timed out
}

// load is one receiver's requests in flight.
type load struct {
	inFlight    int
	silentSince time.Time // its last answer or, before one, its first request
}

func (l *load) isStalled(now time.Time) bool { return now.Sub(l.silentSince) >= stalledAfter }

// vacancy is how many requests a receiver may start.
type vacancy struct {
	receiverKey
	free int
}

func newSlots() *slots {
	return &slots{ready: make(chan struct{}, 1), due: map[receiverKey]bool{}, loads: map[receiverKey]*load{}}
}

// wake says that receivers may have deliveries due.
func (s *slots) wake(receivers ...receiverKey) {
	s.mu.Lock()
	defer s.mu.Unlock()

	for _, key := range receivers {
		s.due[key] = true
	}
	s.signalIfDue()
}

func (s *slots) signalIfDue() {
	if len(s.due) == 0 {
		return
	}
	select {
	case s.ready <- struct{}{}:
	default:
	}
}

// takeVacancies hands out the free slots of the receivers that are due. Whoever fills all of a receiver's
// wakes it again. What stalled receivers hold counts against them, but not against their account's others.
func (s *slots) takeVacancies(now time.Time) []vacancy {
	s.mu.Lock()
	defer s.mu.Unlock()

	usedByAll, usedByPrompt := map[ident.ID]int{}, map[ident.ID]int{} // by account
	for key, load := range s.loads {
		usedByAll[key.account] += load.inFlight
		if !load.isStalled(now) {
			usedByPrompt[key.account] += load.inFlight
		}
	}

	var vacancies []vacancy
	for key := range s.due {
		inFlight, used := 0, usedByPrompt[key.account]
		if load := s.loads[key]; load != nil {
			inFlight = load.inFlight
			if load.isStalled(now) {
				used = usedByAll[key.account]
			}
		}

		free := min(slotsOfReceiver-inFlight, slotsOfAccount-used)
		if inFlight == 0 {
			free = max(free, 1) // even when its account's other receivers hold every slot
		}
		if free <= 0 {
			continue
		}

		vacancies = append(vacancies, vacancy{receiverKey: key, free: free})
		usedByAll[key.account] += free
		usedByPrompt[key.account] += free
		delete(s.due, key)
	}
	return vacancies
}

// occupy notes that a request has started.
func (s *slots) occupy(key receiverKey, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()

	if s.loads[key] == nil {
		s.loads[key] = &load{silentSince: now}
	}
	s.loads[key].inFlight++
}

// vacate notes that a request has ended. A timeout is no answer, so after one the receiver stays stalled.
func (s *slots) vacate(key receiverKey, timedOut bool, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()

	load := s.loads[key]
	load.inFlight--
	if !timedOut {
		load.silentSince = now
		if load.inFlight == 0 {
			delete(s.loads, key)
		}
	}
	s.signalIfDue()
}
