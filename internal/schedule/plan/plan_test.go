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
	firstDate = march.Date(time.UTC) // a Monday
)

// newHotel watches 90 nights for two guests on Google.
func newHotel(reads int) *plan.Hotel {
	h := &plan.Hotel{
		Zone:        time.UTC,
		NightsAhead: 90,
		PartySizes:  []int{2},
		StayLengths: []int{1},
		Seller:      "booking",
		Memory:      new(plan.Memory),
	}
	h.Allowances[plan.Google] = plan.Allowance{Left: reads, Monthly: reads}
	return h
}

// sweptHotel is newHotel after its first reads.
func sweptHotel(reads int) *plan.Hotel {
	h := newHotel(reads)
	run(h, march, march+1, nil)
	return h
}

func night(ahead int) parity.Stay { return parity.NewStay(firstDate+chrono.Date(ahead), 1, 2) }

func seenOnce(stay parity.Stay, at chrono.Instant) plan.Finding {
	return plan.Finding{Stay: stay, Seller: "booking", Trust: parity.SeenOnce, DetectedAt: at, ReadAt: at}
}

// run does a hotel's tasks from one time until another. Each task's Due is the time that it was done.
func run(h *plan.Hotel, now, until chrono.Instant, after func(plan.Task)) []plan.Task {
	var done []plan.Task
	for now < until {
		task := h.Next(now)
		if task.Due > now {
			now = task.Due
			continue
		}

		h.Allowances[task.Route].Left--
		h.RecordRead(task, now)
		done = append(done, task)
		if after != nil {
			after(task)
		}
	}
	return done
}

func count(tasks []plan.Task, fits func(plan.Task) bool) int {
	return len(slices.DeleteFunc(slices.Clone(tasks), func(task plan.Task) bool { return !fits(task) }))
}

func of(stay parity.Stay) func(plan.Task) bool {
	return func(task plan.Task) bool { return task.Stay == stay }
}

func because(reason plan.Reason) func(plan.Task) bool {
	return func(task plan.Task) bool { return task.Reason == reason }
}

func expectTask(t *testing.T, task plan.Task, stay parity.Stay, reason plan.Reason, due chrono.Instant) {
	t.Helper()
	if task.Stay != stay || task.Reason != reason || task.Due != due {
		t.Errorf("got %+v, want %s of %v at %s", task, reason, stay, due)
	}
}

// BenchmarkPlanning allocates a budget and finds each hotel's next task.
func BenchmarkPlanning(b *testing.B) {
	for _, size := range []int{50, 500} {
		b.Run(fmt.Sprint(size, " hotels"), func(b *testing.B) {
			hotels := make([]*plan.Hotel, size)
			for i := range hotels {
				hotels[i] = sweptHotel(250)
			}

			now := march.Add(day)
			for b.Loop() {
				for i, reads := range plan.Allocate(160*size, needsOf(hotels, now)) {
					hotels[i].Allowances[plan.Google].Left = reads
					hotels[i].Next(now)
				}
			}
		})
	}
}
