package plan_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

func needsOf(hotels []*plan.Hotel, now chrono.Instant) []plan.Need {
	needs := make([]plan.Need, len(hotels))
	for i, h := range hotels {
		needs[i] = h.Need(plan.Google, now)
	}
	return needs
}

// month allocates a budget each day, as the server does, and gives each hotel's tasks.
// One night in seven turns out to be undercut.
func month(t *testing.T, budget, hotelCount int, partySizes ...int) [][]plan.Task {
	hotels := make([]*plan.Hotel, hotelCount)
	for i := range hotels {
		hotels[i] = newHotel(0)
		hotels[i].PartySizes = partySizes
	}

	byHotel := make([][]plan.Task, hotelCount)
	left := budget
	for now := march; now < april; now = now.Add(day) {
		needs := needsOf(hotels, now)
		allowances := plan.Allocate(left, needs)
		monthly := plan.DivideByRange(budget, needs)

		for i, h := range hotels {
			h.Allowances[plan.Google] = plan.Allowance{Left: allowances[i], Monthly: monthly[i]}
			done := run(h, now, now.Add(day), func(task plan.Task) {
				if task.Reason == plan.FirstRead && task.Stay.Date%7 == 0 {
					h.Findings = append(h.Findings, seenOnce(task.Stay, task.Due))
				}
			})
			byHotel[i] = append(byHotel[i], done...)
			left -= len(done)
		}
		if left < 0 {
			t.Fatalf("%d over budget on %s", -left, now)
		}
	}
	return byHotel
}

func TestAMonthStaysWithinBudgetAndReadsEveryNightAsItComesIntoRange(t *testing.T) {
	for _, c := range []struct {
		name       string
		budget     int
		hotels     int
		partySizes []int
	}{
		{name: "the least budget covers one hotel", budget: 120, hotels: 1, partySizes: []int{2}},
		{name: "two hotels share the free plan", budget: 250, hotels: 2, partySizes: []int{2}},
		{name: "two party sizes share the free plan", budget: 250, hotels: 1, partySizes: []int{1, 2}},
		{name: "one hotel has more than it needs", budget: 5000, hotels: 1, partySizes: []int{2}},
		{name: "twenty hotels share a plan", budget: 3000, hotels: 20, partySizes: []int{2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, done := range month(t, c.budget, c.hotels, c.partySizes...) {
				expectFirstReadsOnEntry(t, done, c.partySizes)
			}
		})
	}
}

func expectFirstReadsOnEntry(t *testing.T, done []plan.Task, partySizes []int) {
	firstRead := map[parity.Stay]chrono.Instant{}
	for _, task := range slices.Backward(done) {
		firstRead[task.Stay] = task.Due
	}

	for ahead := range 90 + 30 {
		entered := march.Add(time.Duration(max(0, ahead-89)) * day)
		for _, guests := range partySizes {
			stay := parity.NewStay(night(ahead).Date, 1, guests)
			if firstRead[stay] != entered {
				t.Fatalf("%v came into range on %s, and was first read on %s", stay, entered, firstRead[stay])
			}
		}
	}
}

func TestTheFreePlanIsUsedUpAndLastsTheMonth(t *testing.T) {
	done := month(t, 250, 1, 2)[0]
	if len(done) < 245 {
		t.Errorf("only %d reads were used", len(done))
	}

	for now := march; now < april; now = now.Add(day) {
		if count(done, func(task plan.Task) bool { return task.Due >= now && task.Due < now.Add(day) }) == 0 {
			t.Errorf("nothing was read on %s", now)
		}
	}

	found := count(done, func(task plan.Task) bool { return task.Reason == plan.FirstRead && task.Stay.Date%7 == 0 })
	if looks := count(done, because(plan.SecondLook)); looks != found {
		t.Errorf("%d second looks at %d undercuts", looks, found)
	}
}

func TestAShortBudgetGoesToTheNearestNights(t *testing.T) {
	for _, done := range month(t, 250, 4, 2) {
		for ahead := range 31 {
			if count(done, of(night(ahead))) == 0 {
				t.Errorf("%v passed unread", night(ahead))
			}
		}
		if last := done[len(done)-1].Due; last < april.Add(-3*day) {
			t.Errorf("the budget ran out on %s", last)
		}
	}
}

func TestAPartyThatTheProviderCannotBeAskedForIsNeitherReadNorBudgeted(t *testing.T) {
	h := newHotel(1000)
	h.PartySizes = []int{2, 8}
	h.Allowances[plan.Google].MaxGuests = 6

	if need := h.Need(plan.Google, march); need.Stays != 90 {
		t.Errorf("it needs %+v", need)
	}
	done := run(h, march, march.Add(day), nil)
	if asked := count(done, func(task plan.Task) bool { return task.Stay.Occupancy == 8 }); asked > 0 {
		t.Errorf("%d reads for eight guests", asked)
	}
}
