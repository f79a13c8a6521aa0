package plan_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

const day = 24 * time.Hour

var (
	march     = chrono.InstantOf(time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC))
	_, april  = plan.Month(march)
	firstDate = march.Date(time.UTC)
)

func newHotel(reads int, partySizes ...int) *plan.Hotel {
	h := &plan.Hotel{Zone: time.UTC, NightsAhead: 90, PartySizes: partySizes, Seller: "booking", Memory: new(plan.Memory)}
	h.Allowances[plan.Google] = plan.Allowance{Left: reads, Monthly: reads}
	return h
}

func night(ahead int) parity.Stay {
	return parity.Stay{Date: firstDate + chrono.Date(ahead), Occupancy: 2}
}

// run does a hotel's tasks from one time until another, and gives each the time that it was done.
func run(h *plan.Hotel, now, until chrono.Instant, after func(plan.Task)) (done []plan.Task) {
	for now < until {
		task := h.Next(now)
		if task.Due > now {
			now = task.Due
			continue
		}
		h.Allowances[task.Route].Left--
		h.RecordRead(task, now)
		if done = append(done, task); after != nil {
			after(task)
		}
	}
	return done
}

// month deals a budget out each day, as the server does. One night in seven turns out to be undercut.
func month(t *testing.T, budget int, hotels []*plan.Hotel) (byHotel [][]plan.Task) {
	byHotel, left := make([][]plan.Task, len(hotels)), budget
	for now := march; now < april; now = now.Add(day) {
		needs := make([]plan.Need, len(hotels))
		for i, h := range hotels {
			needs[i] = h.Need(plan.Google, now)
		}
		allowances, shares := plan.Allocate(left, needs), plan.DivideByRange(budget, needs)
		for i, h := range hotels {
			h.Allowances[plan.Google] = plan.Allowance{Left: allowances[i], Monthly: shares[i]}
			done := run(h, now, now.Add(day), func(task plan.Task) {
				if task.Reason == plan.FirstRead && task.Stay.Date%7 == 0 {
					h.Findings = append(h.Findings, plan.Finding{Stay: task.Stay, Seller: "agoda", Trust: parity.SeenOnce, DetectedAt: task.Due, ReadAt: task.Due})
				}
			})
			byHotel[i], left = append(byHotel[i], done...), left-len(done)
		}
		if left < 0 {
			t.Fatalf("%d over budget on %s", -left, now)
		}
	}
	return byHotel
}

func count(tasks []plan.Task, fits func(plan.Task) bool) int {
	return len(slices.DeleteFunc(slices.Clone(tasks), func(task plan.Task) bool { return !fits(task) }))
}

func TestAMonthStaysWithinBudgetAndReadsEveryNight(t *testing.T) {
	for _, c := range []struct {
		budget, hotels int
		partySizes     []int
	}{{120, 1, []int{2}}, {250, 1, []int{2}}, {250, 2, []int{2}}, {250, 1, []int{1, 2}}, {1000, 3, []int{2}}, {5000, 1, []int{2}}, {3000, 20, []int{2}}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			var hotels []*plan.Hotel
			for range c.hotels {
				hotels = append(hotels, newHotel(0, c.partySizes...))
			}
			for _, done := range month(t, c.budget, hotels) {
				firstRead := map[parity.Stay]chrono.Instant{}
				for _, task := range slices.Backward(done) {
					firstRead[task.Stay] = task.Due
				}
				for ahead := range 90 + 30 {
					for _, guests := range c.partySizes {
						stay := parity.Stay{Date: night(ahead).Date, Occupancy: guests}
						if entered := march.Add(time.Duration(max(0, ahead-89)) * day); firstRead[stay] != entered {
							t.Fatalf("%v came into range on %s, and was first read on %s", stay, entered, firstRead[stay])
						}
					}
				}
			}
		})
	}
}

func TestTheFreePlanIsPacedAndUseful(t *testing.T) {
	done := month(t, 250, []*plan.Hotel{newHotel(0, 2)})[0]
	if len(done) < 245 {
		t.Errorf("only %d reads were used", len(done))
	}
	for now := march.Add(day); now < april; now = now.Add(day) {
		if reads := count(done, func(task plan.Task) bool { return task.Due >= now && task.Due < now.Add(day) }); reads < 3 || reads > 8 {
			t.Errorf("%d reads on %s", reads, now)
		}
	}
	found := count(done, func(task plan.Task) bool { return task.Reason == plan.FirstRead && task.Stay.Date%7 == 0 })
	if looks := count(done, func(task plan.Task) bool { return task.Reason == plan.SecondLook }); looks != found {
		t.Errorf("%d second looks at %d undercuts", looks, found)
	}
}

func TestAShortBudgetGoesToTheNearestNights(t *testing.T) {
	for _, done := range month(t, 250, []*plan.Hotel{newHotel(0, 2), newHotel(0, 2), newHotel(0, 2), newHotel(0, 2)}) {
		for ahead := range 31 {
			if count(done, func(task plan.Task) bool { return task.Stay == night(ahead) }) == 0 {
				t.Errorf("%v passed unread", night(ahead))
			}
		}
		if last := done[len(done)-1].Due; last < april.Add(-3*day) {
			t.Errorf("the budget ran out on %s", last)
		}
	}
}

func TestNearNightsAreReadMoreOften(t *testing.T) {
	done := run(newHotel(600, 2), march, april, nil)
	within := func(from, to chrono.Date) int {
		return count(done, func(task plan.Task) bool {
			ahead := task.Stay.Date - task.Due.Date(time.UTC)
			return task.Reason == plan.Sweep && ahead >= from && ahead < to
		})
	}
	if near, far := within(0, 14), within(60, 74); far == 0 || near < 3*far {
		t.Errorf("%d reads of the next fortnight, and %d of one two months on", near, far)
	}
}

func TestAnUndercutIsFollowedUp(t *testing.T) {
	h := newHotel(300, 2)
	h.Allowances[plan.Page] = h.Allowances[plan.Google]
	run(h, march, march+1, nil)
	found := march.Add(time.Minute)
	h.Findings = []plan.Finding{{Stay: night(60), Seller: "booking", Trust: parity.SeenOnce, DetectedAt: found, ReadAt: found}}
	done := run(h, found, march.Add(10*day), nil)

	ripe := found.Add(30 * time.Minute)
	for i, reason := range []plan.Reason{plan.SecondLook, plan.Confirmation} {
		if task := done[i]; task.Reason != reason || task.Due != ripe || task.Stay != night(60) {
			t.Errorf("expected a %s after half an hour, not %+v", reason, task)
		}
	}
	for ahead, want := range map[int]int{57: 0, 58: 1, 59: 1, 61: 1, 62: 1, 63: 0} {
		if got := count(done, func(task plan.Task) bool { return task.Stay == night(ahead) && task.Route == plan.Google }); got != want {
			t.Errorf("night %d was read %d times", ahead, got)
		}
	}
}

func TestAnOpenFindingIsReadAtMostDaily(t *testing.T) {
	h := newHotel(100_000, 2)
	h.Findings = []plan.Finding{{Stay: night(6), Seller: "agoda", Trust: parity.SeenTwice, DetectedAt: march, ReadAt: march}}
	if reads := count(run(h, march, march.Add(5*day), nil), func(task plan.Task) bool { return task.Stay == night(6) }); reads != 5 {
		t.Errorf("%d reads in five days", reads)
	}
}

func TestANightThatFailsDoesNotHoldUpTheRest(t *testing.T) {
	h := newHotel(250, 2)
	h.RecordFailure(h.Next(march), march)
	done := run(h, march, march.Add(time.Hour), nil)
	if last := done[len(done)-1]; len(done) != 90 || last.Stay != night(0) || last.Due != march.Add(15*time.Minute) {
		t.Errorf("%d reads, the last %+v", len(done), last)
	}
}

func TestATaskCutShortIsRepeatedAtOnceButNotTwice(t *testing.T) {
	h := newHotel(250, 2)
	task := h.Next(march)
	for _, want := range []bool{true, false} {
		if again := h.RecordCrash(task, march); again != want || (h.Next(march).Stay == task.Stay) != want {
			t.Errorf("again: %t, and next comes %+v", again, h.Next(march))
		}
	}
}

// BenchmarkPlanning deals a budget out and finds each hotel's next task.
func BenchmarkPlanning(b *testing.B) {
	for _, size := range []int{50, 500} {
		b.Run(fmt.Sprint(size, " hotels"), func(b *testing.B) {
			hotels, needs := make([]*plan.Hotel, size), make([]plan.Need, size)
			for i := range hotels {
				hotels[i] = newHotel(250, 2)
				run(hotels[i], march, march+1, nil)
			}
			for now := march.Add(day); b.Loop(); {
				for i, h := range hotels {
					needs[i] = h.Need(plan.Google, now)
				}
				for i, reads := range plan.Allocate(160*size, needs) {
					hotels[i].Allowances[plan.Google].Left = reads
					hotels[i].Next(now)
				}
			}
		})
	}
}
