package schedule_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAScheduledCheckReadsOnlyWhatIsNeeded(t *testing.T) {
	scheduletest.Run(t,
		aMinimumStayIsFoundOnGoogleAloneAndCountsNoFailure,
		aMinimumStayAtTheEngineCostsNoPage,
		aPlanNamesStayLengths,
		theCalendarSteersThePlannerAndOpensNothing,
		aChangeInTheEnginesPriceMakesItsNightDue,
		aNewPriceListHasThePageReadAtOnce,
		aSuspectNightIsConfirmedWithGoogleAsTheListsWitness,
		noPageIsPaidForANightThatTheListDoesNotPrice,
		aListForOtherNightsHasNoneOfTheOldOnesReadAgain,
		aListThatWasHandedInLateGetsAWitness,
	)
}

func aMinimumStayIsFoundOnGoogleAloneAndCountsNoFailure(t *testing.T, w *world) {
	h := w.NewHotel(0, 5)
	w.Change(func(p *prices) { p.MinNights[h.Today+4] = 3 })
	h.Undercut(4)
	h.Connect("serpapi")
	w.Pass(0)

	servertest.Equal(t, "nights of the finding", h.ExpectFinding(parity.SeenOnce, parity.Open).Nights, 3)
	servertest.Equal(t, "the summary", h.Log()[1].Summary,
		"Nothing is on sale for this stay. This arrival is now read for 3 nights.")
	servertest.Equal(t, "failures", len(h.Failures()), 0)
	h.ExpectProblems()

	w.Pass(2 * day)
	tooShort := slices.DeleteFunc(h.Log(), func(run api.CheckRun) bool {
		return run.Date != h.Today+4 || run.Nights == 3
	})
	servertest.Equal(t, "reads of a stay that is too short", len(tooShort), 2)
}

func aMinimumStayAtTheEngineCostsNoPage(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	w.Change(func(p *prices) { p.MinNights[h.Today+1] = 2 })
	h.Undercut(1)
	h.Connect("siteminder", "apify")
	w.Pass(0)

	servertest.Equal(t, "nights of the finding", h.ExpectFinding(parity.Confirmed, parity.Open).Nights, 2)
	servertest.Equal(t, "pages paid for", w.Provider("apify").Budget.Used, 2)
	servertest.Equal(t, "failures", len(h.Failures()), 0)
}

func aPlanNamesStayLengths(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.OK("PUT", h.Path+"/check-plan", `{"nightsAhead": 1, "partySizes": [2], "stayLengths": [7, 2]}`)
	h.Connect("serpapi")
	w.Pass(0)

	var lengths []int
	for _, run := range h.Log() {
		lengths = append(lengths, run.Nights)
	}
	servertest.Equal(t, "the lengths read", slices.Sorted(slices.Values(lengths)), []int{2, 7})

	plans, err := connect.Plans(t.Context(), w.DB, h.Actor.Scope())
	servertest.Must(t, err)
	coverage := plans[h.ID].Coverage(h.Today, h.Today, h.Today+30, []parity.Stay{parity.NewStay(h.Today, 7, 2)})
	servertest.Equal(t, "the coverage", coverage, plan.Coverage{Compared: 1, Planned: 2})
}

func theCalendarSteersThePlannerAndOpensNothing(t *testing.T, w *world) {
	h := w.NewHotel(0, 30)
	billedBefore := w.Sandbox.PaidReads("dataforseo")
	h.Connect("dataforseo")
	w.Pass(time.Hour)

	h.Undercut(29)
	w.Pass(30 * time.Hour)

	steered := h.Runs(plan.Calendar)
	if len(steered) != 1 || steered[0].Date != h.Today+29 || steered[0].Result.Opened != 1 {
		t.Fatalf("the calendar led to %+v", steered)
	}
	servertest.Equal(t, "findings", len(h.Findings()), 1)

	used := w.Provider("dataforseo").Budget.Used
	servertest.Equal(t, "reads counted", used, w.Sandbox.PaidReads("dataforseo")-billedBefore)
	servertest.Equal(t, "calendars", used-len(h.Log()), 2)
}

func aChangeInTheEnginesPriceMakesItsNightDue(t *testing.T, w *world) {
	h := w.NewHotel(0, 30)
	h.Connect("apaleo", "serpapi")
	w.Pass(time.Hour)

	w.Change(func(p *prices) { p.Own[h.Today+29] = 24000 })
	w.Pass(27 * time.Hour)

	due := h.Runs(plan.PriceChanged)
	if len(due) != 1 || due[0].Date != h.Today+29 || due[0].Result.Opened != 1 {
		t.Errorf("the change led to %+v", due)
	}
}

// bringList hands in a price list of the first nights.
func bringList(h scheduletest.Hotel, nights int) { bringListOf(h, 0, nights, h.Server.Now()) }

// bringListOf hands in a price list of some nights, the first so many days ahead.
func bringListOf(h scheduletest.Hotel, first, nights int, readAt chrono.Instant) {
	var list []parity.Reading
	for night := range nights {
		reading := h.Reading(parity.Direct, parity.PriceList, first+night, scheduletest.Price)
		reading.ReadAt = readAt
		reading.RoomLabel = "Double"
		reading.RatePlanRef = "7"
		list = append(list, reading)
	}
	h.Check(list...)
}

func aNewPriceListHasThePageReadAtOnce(t *testing.T, w *world) {
	h := w.NewHotel(0, 4)
	h.Connect("apify")
	w.Pass(0)
	h.ExpectProblems(connect.NoEngine)

	h.Undercut(2)
	bringList(h, 3)
	w.Pass(0)

	h.ExpectFinding(parity.Confirmed, parity.Open)
	h.ExpectProblems()
	servertest.Equal(t, "pages read for the list", len(h.Runs(plan.NewPriceList)), 3)
}

func aSuspectNightIsConfirmedWithGoogleAsTheListsWitness(t *testing.T, w *world) {
	h := w.NewHotel(0, 6)
	bringList(h, 6)
	w.Clock.Advance(time.Hour)

	h.Undercut(5)
	h.Connect("serpapi", "apify")
	w.Pass(0)
	found := h.ExpectFinding(parity.Confirmed, parity.Open)
	servertest.Equal(t, "pages paid for", w.Provider("apify").Budget.Used, 1)

	w.Change(func(p *prices) { clear(p.Booking) })
	w.Pass(day + time.Hour)
	if after := h.Findings(); after[0].ID != found.ID || after[0].Status != parity.Fixed {
		t.Errorf("a day later the findings are %+v, and the log is %+v", after, h.Log())
	}
}

func noPageIsPaidForANightThatTheListDoesNotPrice(t *testing.T, w *world) {
	alone, withGoogle := w.NewHotel(0, 6), w.NewHotel(1, 6)
	bringList(alone, 2)
	bringList(withGoogle, 2)

	alone.Undercut(4)
	alone.Connect("apify")
	withGoogle.Connect("serpapi", "apify")
	w.Pass(time.Hour)

	withGoogle.ExpectFinding(parity.SeenTwice, parity.Open)
	servertest.Equal(t, "pages paid for", w.Provider("apify").Budget.Used, 4)
}

func aListForOtherNightsHasNoneOfTheOldOnesReadAgain(t *testing.T, w *world) {
	h := w.NewHotel(0, 6)
	h.Connect("serpapi", "apify")
	bringList(h, 3)
	w.Pass(time.Hour)

	bringListOf(h, 3, 2, w.Now())
	w.Pass(0)
	servertest.Equal(t, "pages paid for", w.Provider("apify").Budget.Used, 5)
}

func aListThatWasHandedInLateGetsAWitness(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	h.Undercut(1)
	h.Connect("serpapi", "apify")
	w.Pass(2 * time.Hour)

	bringListOf(h, 0, 2, w.Now().Add(-time.Hour))
	w.Pass(0)
	h.ExpectFinding(parity.Confirmed, parity.Open)
	servertest.Equal(t, "pages paid for", w.Provider("apify").Budget.Used, 1)
}
