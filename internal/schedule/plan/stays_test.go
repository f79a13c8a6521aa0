package plan_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

// sweep does the first reads of a hotel that sells each arrival from a number of nights, and counts the reads
// of what is not on sale.
func sweep(h *plan.Hotel, minNights func(chrono.Date) int) (done []plan.Task, wasted int) {
	done = run(h, march, march+1, func(task plan.Task) {
		if task.Stay.Nights >= minNights(task.Stay.Date) {
			h.RecordOnSale(task.Stay, task.Due)
			return
		}
		h.RecordNotOnSale(task.Stay, 0, task.Due)
		wasted++
	})
	return done, wasted
}

func onlyOn(date chrono.Date, nights int) func(chrono.Date) int {
	return func(arrival chrono.Date) int {
		if arrival == date {
			return nights
		}
		return 1
	}
}

func lengthsRead(done []plan.Task, date chrono.Date) []int {
	var lengths []int
	for _, task := range done {
		if task.Stay.Date == date {
			lengths = append(lengths, task.Stay.Nights)
		}
	}
	return lengths
}

func TestWhereOneNightIsNotOnSaleTwoAndThenThreeAreTriedAndRemembered(t *testing.T) {
	h := newHotel(3000)
	date := night(40).Date
	done, _ := sweep(h, onlyOn(date, 3))

	if got := lengthsRead(done, date); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("the lengths tried were %v", got)
	}
	if got := lengthsRead(done, date+7); !slices.Equal(got, []int{1}) {
		t.Errorf("one date's minimum spread to the next week: %v", got)
	}
	later := run(h, march+1, march.Add(5*day), nil)
	if got := slices.Compact(lengthsRead(later, date)); !slices.Equal(got, []int{3}) {
		t.Errorf("later reads were for %v nights", got)
	}
	if got := h.ShortestOnSale(date, 2, march.Add(22*day)); got != 1 {
		t.Errorf("three weeks later it still asks for %d nights", got)
	}
}

func TestAWeekendMinimumIsLearntFromAFewWeekends(t *testing.T) {
	minNights := func(date chrono.Date) int {
		if weekday := date.Time().Weekday(); weekday == time.Friday || weekday == time.Saturday {
			return 2
		}
		return 1
	}
	done, wasted := sweep(newHotel(250), minNights)

	sold := count(done, func(task plan.Task) bool { return task.Stay.Nights == minNights(task.Stay.Date) })
	if sold != 90 || wasted > 8 {
		t.Errorf("%d arrivals were read at their shortest length, and %d reads found nothing on sale", sold, wasted)
	}
}

func TestAClosedNightCostsThreeReadsOnceAndThenOne(t *testing.T) {
	h := newHotel(3000)
	date := night(40).Date
	done, _ := sweep(h, onlyOn(date, 99))

	h.RecordNotOnSale(night(40), 0, march.Add(day))
	next := h.ShortestOnSale(date, 2, march.Add(day))
	if got := lengthsRead(done, date); !slices.Equal(got, []int{1, 2, 3}) || next != 1 {
		t.Errorf("the lengths tried were %v, and next comes %d", got, next)
	}
}

func TestAStatedMinimumStayIsReadAtOnce(t *testing.T) {
	h := sweptHotel(250)
	h.RecordNotOnSale(night(5), 7, march)
	expectTask(t, h.Next(march), parity.NewStay(night(5).Date, 7, 2), plan.FirstRead, march)
}

func TestEachLengthOfAPlanIsReadOnce(t *testing.T) {
	h := newHotel(3000)
	h.StayLengths = []int{1, 2, 7}
	done, _ := sweep(h, onlyOn(night(3).Date, 2))

	got := slices.Sorted(slices.Values(lengthsRead(done, night(3).Date)))
	if len(done) != 3*90 || !slices.Equal(got, []int{1, 2, 7}) {
		t.Errorf("%d reads, with the lengths %v", len(done), got)
	}
}

func TestCoverageCountsALongerStayInPlaceOfOneNight(t *testing.T) {
	compared := []parity.Stay{
		night(0),
		parity.NewStay(night(0).Date, 2, 2), // the same arrival again
		parity.NewStay(night(4).Date, 2, 2),
		parity.NewStay(night(5).Date, 1, 3), // not a party of the plan's
		night(90),
	}

	got := plan.CoverageOf(firstDate, firstDate+89, []int{2}, []int{1}, compared)
	if got != (plan.Coverage{Compared: 2, Planned: 90}) {
		t.Errorf("got %+v", got)
	}
}
