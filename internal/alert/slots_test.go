package alert

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
)

func receiverNumber(number int) receiverKey { return receiverKey{id: ident.ID(number), account: 1} }

// fill wakes a receiver, takes all that it is offered, and counts that.
func fill(s *slots, key receiverKey, now time.Time) int {
	s.wake(key)
	for _, v := range s.takeVacancies(now) {
		if v.receiverKey != key {
			continue
		}
		for range v.free {
			s.occupy(key, now)
		}
		return v.free
	}
	return 0
}

// fullAccount has 64 receivers that hold all of their account's slots.
func fullAccount(t *testing.T, now time.Time) *slots {
	s := newSlots()
	for number := range slotsOfAccount / slotsOfReceiver {
		if got := fill(s, receiverNumber(number), now); got != slotsOfReceiver {
			t.Fatalf("receiver %d got %d slots", number, got)
		}
	}
	return s
}

func TestABusyAccountStillGivesEachReceiverOneSlot(t *testing.T) {
	now := time.Now()
	s := fullAccount(t, now)

	if got := fill(s, receiverNumber(100), now); got != 1 {
		t.Errorf("got %d slots", got)
	}
	if got := fill(s, receiverKey{id: 101, account: 2}, now); got != slotsOfReceiver {
		t.Errorf("another account got %d slots", got)
	}
}

func TestHangingReceiversTakeNoSlotsFromAHealthyOne(t *testing.T) {
	start := time.Now()
	s := fullAccount(t, start)

	if got := fill(s, receiverNumber(100), start.Add(stalledAfter)); got != slotsOfReceiver {
		t.Errorf("got %d slots", got)
	}
}

func TestAReceiverWhoseRequestsTimedOutStaysStalled(t *testing.T) {
	start := time.Now()
	s, later := fullAccount(t, start), start.Add(10*time.Second)
	for number := range slotsOfAccount / slotsOfReceiver {
		for range slotsOfReceiver {
			s.vacate(receiverNumber(number), true, later)
		}
		fill(s, receiverNumber(number), later)
	}

	if got := fill(s, receiverNumber(100), later); got != slotsOfReceiver {
		t.Errorf("got %d slots", got)
	}
}
