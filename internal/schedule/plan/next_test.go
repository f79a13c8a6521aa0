package plan_test

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

func TestNearNightsAreReadMoreOften(t *testing.T) {
	done := run(newHotel(1000), march, april, nil)
	sweeps := func(from, to chrono.Date) int {
		return count(done, func(task plan.Task) bool {
			ahead := task.Stay.Date - task.Due.Date(time.UTC)
			return task.Reason == plan.Sweep && ahead >= from && ahead < to
		})
	}

	if near, far := sweeps(0, 14), sweeps(60, 74); far == 0 || near < 2*far {
		t.Errorf("%d reads of the next fortnight, and %d of one two months on", near, far)
	}
}

func TestAnUndercutGetsASecondLookThenThePageThenItsNeighbours(t *testing.T) {
	h := newHotel(300)
	h.Allowances[plan.Page] = h.Allowances[plan.Google]
	run(h, march, march+1, nil)

	found := march.Add(time.Minute)
	h.Findings = []plan.Finding{seenOnce(night(60), found)}
	done := run(h, found, march.Add(7*time.Hour), nil)

	expectTask(t, done[0], night(60), plan.SecondLook, found.Add(30*time.Minute))
	expectTask(t, done[1], night(60), plan.Confirmation, found.Add(30*time.Minute))
	for ahead, want := range map[int]int{56: 0, 57: 2, 59: 2, 61: 2, 63: 2, 64: 0} {
		if got := count(done, of(night(ahead))); got != want {
			t.Errorf("night %d was read %d times on the two routes, not %d", ahead, got, want)
		}
	}
}

func TestOnlyOnASmallBudgetDoesOneSecondLookSpeakForTheNightsBesideIt(t *testing.T) {
	for budget, want := range map[int]int{250: 0, 3000: 1} {
		h := sweptHotel(budget)
		h.Findings = []plan.Finding{seenOnce(night(20), march), seenOnce(night(21), march)}
		h.Findings[0].Trust = parity.SeenTwice

		if got := count(run(h, march, march.Add(time.Hour), nil), because(plan.SecondLook)); got != want {
			t.Errorf("%d second looks on a budget of %d", got, budget)
		}
	}
}

func TestAnOpenFindingIsReadAtMostDaily(t *testing.T) {
	h := newHotel(100_000)
	h.Findings = []plan.Finding{seenOnce(night(6), march)}
	h.Findings[0].Trust = parity.SeenTwice

	if reads := count(run(h, march, march.Add(5*day), nil), of(night(6))); reads != 5 {
		t.Errorf("%d reads in five days", reads)
	}
}

func TestANightThatFailsDoesNotHoldUpTheRest(t *testing.T) {
	h := newHotel(250)
	h.RecordFailure(h.Next(march), march)

	done := run(h, march, march.Add(time.Hour), nil)
	if len(done) != 90 {
		t.Fatalf("%d reads", len(done))
	}
	expectTask(t, done[89], night(0), plan.FirstRead, march.Add(15*time.Minute))
}

func TestATaskCutShortIsRepeatedAtOnceButNotTwice(t *testing.T) {
	h := newHotel(250)
	task := h.Next(march)

	for _, want := range []bool{true, false} {
		dueAgain := h.RecordCrash(task, march)
		if next := h.Next(march); dueAgain != want || (next.Stay == task.Stay) != want {
			t.Errorf("due again: %t, and next comes %+v", dueAgain, next)
		}
	}
}
