package plan_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

func flatCalendar() map[chrono.Date]money.Minor {
	lowest := map[chrono.Date]money.Minor{}
	for ahead := range 365 {
		lowest[night(ahead).Date] = 20000
	}
	return lowest
}

func TestTheCalendarIsAskedForDailyOnTheFreePlan(t *testing.T) {
	h := newHotel(250)
	h.Allowances[plan.Google].HasCalendar = true

	done := run(h, march, march.Add(10*day), func(task plan.Task) {
		if task.WithCalendar {
			h.RecordCalendar(flatCalendar(), task.Due)
		}
	})
	if asked := count(done, func(task plan.Task) bool { return task.WithCalendar }); asked < 8 || asked > 11 {
		t.Errorf("%d calendars in ten days", asked)
	}
}

func TestNightsWhereTheCalendarDropsOrLiesUnderTheOwnPriceAreReadFirstAndOnce(t *testing.T) {
	h := sweptHotel(250)
	h.RecordCalendar(flatCalendar(), march)
	h.RecordOfficialPrice(night(80), 25000)

	lowest := flatCalendar()
	lowest[night(70).Date] = 18000
	lowest[night(60).Date] = 19900 // rounding
	now := march.Add(time.Minute)
	h.RecordCalendar(lowest, now)

	done := run(h, now, now+1, nil)
	if len(done) != 2 {
		t.Fatalf("got %+v", done)
	}
	expectTask(t, done[0], night(70), plan.Calendar, now)
	expectTask(t, done[1], night(80), plan.Calendar, now)

	h.RecordCalendar(lowest, now+1)
	if next := h.Next(now + 1); next.Reason == plan.Calendar {
		t.Errorf("the same calendar again leads to %+v", next)
	}
}

func TestADropBeyondTheRangeIsReadAtTheEvenPace(t *testing.T) {
	h := sweptHotel(250)
	h.RecordCalendar(flatCalendar(), march)
	lowest := flatCalendar()
	lowest[night(300).Date] = 15000
	h.RecordCalendar(lowest, march+1)

	if next := h.Next(march + 1); next.Due == march+1 {
		t.Errorf("%+v goes ahead of the pace", next)
	}
	if reads := count(run(h, march+1, march.Add(day), nil), of(night(300))); reads != 1 {
		t.Errorf("the night was read %d times", reads)
	}
}

func TestAChangeInTheOwnPriceMakesItsNightDue(t *testing.T) {
	h := sweptHotel(3000)
	h.RecordOwnPrice(night(50), 20000, march)
	h.RecordOwnPrice(night(60), 20000, march)

	now := march.Add(time.Minute)
	h.RecordOwnPrice(night(50), 20000, now)
	h.RecordOwnPrice(night(60), 23000, now)
	expectTask(t, h.Next(now), night(60), plan.PriceChanged, now)

	if due, next := h.StaysToWatch(now); len(due) != 88 || next != now.Add(day) {
		t.Errorf("%d stays are due at the engine, and the others at %s", len(due), next)
	}
}

// hotelWithList has Google and the seller's page, and a list in place of an engine.
func hotelWithList() *plan.Hotel {
	h := sweptHotel(3000)
	h.Allowances[plan.Page] = plan.Allowance{Left: 100, Monthly: 100}
	h.UsesPriceList, h.PageNeedsWitness = true, true
	h.RecordPriceList(flatList(march.Add(-time.Hour)), march.Add(-time.Hour), march)
	return h
}

// flatList prices every night in range but the first.
func flatList(at chrono.Instant) map[parity.Stay]plan.ListedNight {
	list := map[parity.Stay]plan.ListedNight{}
	for ahead := 1; ahead < 90; ahead++ {
		list[night(ahead)] = plan.ListedNight{Price: 20000, At: at}
	}
	return list
}

func onPage(task plan.Task) bool { return task.Route == plan.Page }

func TestWithAPriceListThePageIsReadOnlyForSuspectNights(t *testing.T) {
	h := hotelWithList()
	if reads := count(run(h, march, march.Add(day), nil), onPage); reads != 0 {
		t.Errorf("%d pages were read with no suspicion", reads)
	}

	found := march.Add(day)
	h.Findings = []plan.Finding{seenOnce(night(60), found)}
	expectTask(t, h.Next(found), night(60), plan.Confirmation, found)
}

func TestANewPriceListHasPagesReadAtOnceWithinAFifthOfTheBudget(t *testing.T) {
	h := hotelWithList()
	h.Findings = []plan.Finding{seenOnce(night(60), march)}
	h.Findings[0].Route = plan.Page

	now := march.Add(time.Minute)
	list := flatList(now)
	list[night(1)] = plan.ListedNight{Price: 20000, MinNights: 2, At: now}
	h.RecordPriceList(list, now, now)

	pages := slices.DeleteFunc(run(h, now, now.Add(time.Hour), nil), func(task plan.Task) bool { return !onPage(task) })
	if len(pages) != 20 {
		t.Fatalf("%d pages were read", len(pages))
	}
	expectTask(t, pages[0], night(60), plan.Confirmation, now)
	expectTask(t, pages[1], parity.NewStay(night(1).Date, 2, 2), plan.NewPriceList, now)
}

func TestNoPageIsReadForNightsWhoseListHasExpired(t *testing.T) {
	h := hotelWithList()
	h.PageNeedsWitness = false

	now := march.Add(parity.ListLifetime)
	list := flatList(march)
	list[night(40)] = plan.ListedNight{Price: 20000, At: now}
	h.RecordPriceList(list, now, now)

	pages := slices.DeleteFunc(run(h, now, now.Add(3*day), nil), func(task plan.Task) bool { return !onPage(task) })
	if len(pages) == 0 || count(pages, of(night(40))) != len(pages) {
		t.Errorf("got %+v", pages)
	}
}

func TestAListThatIsAheadOfTheClockHasEachPageReadOnce(t *testing.T) {
	h := hotelWithList()
	h.RecordPriceList(flatList(march.Add(4*time.Minute)), march, march)

	if reads := count(run(h, march, march.Add(time.Hour), nil), of(night(1))); reads != 1 {
		t.Errorf("the night was read %d times", reads)
	}
}
