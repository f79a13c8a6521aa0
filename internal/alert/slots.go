package alert

import (
	"sync"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// How many requests one node has in flight. There is no cap per host, which hotels may share.
const (
	perHotel   = 8
	perAccount = 512
)

// lane is one hotel's line of deliveries.
type lane struct{ hotel, account ident.ID }

// slots tracks which hotels have deliveries due and how many requests each may start. A delivery is
// claimed only for a free slot, so a receiver that hangs holds up nothing but its own hotel.
type slots struct {
	ready chan struct{} // has a value when an offer may be worth making

	mu       sync.Mutex
	due      map[lane]bool
	inFlight map[ident.ID]int // by hotel and by account; no two things share an id
}

func newSlots() *slots {
	return &slots{ready: make(chan struct{}, 1), due: map[lane]bool{}, inFlight: map[ident.ID]int{}}
}

func (s *slots) signal() {
	select {
	case s.ready <- struct{}{}:
	default:
	}
}

// wake says that a hotel may have deliveries due.
func (s *slots) wake(l lane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.due[l] = true
	s.signal()
}

// vacancy is how many deliveries a hotel may claim.
type vacancy struct {
	lane
	free int
}

// offer hands out the free slots of the hotels that are due. Whoever fills them all wakes the hotel again.
func (s *slots) offer() []vacancy {
	s.mu.Lock()
	defer s.mu.Unlock()
	var vacancies []vacancy
	offered := map[ident.ID]int{}
	for l := range s.due {
		free := min(perHotel-s.inFlight[l.hotel], perAccount-s.inFlight[l.account]-offered[l.account])
		if s.inFlight[l.hotel] == 0 {
			free = max(free, 1) // even when its account's other hotels hold every slot
		}
		if free > 0 {
			vacancies = append(vacancies, vacancy{l, free})
			offered[l.account] += free
			delete(s.due, l)
		}
	}
	return vacancies
}

func (s *slots) occupy(l lane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight[l.hotel]++
	s.inFlight[l.account]++
}

func (s *slots) vacate(l lane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight[l.hotel]--
	s.inFlight[l.account]--
	if len(s.due) > 0 {
		s.signal()
	}
}
