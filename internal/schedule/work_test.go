package schedule_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestChecksShareTheWorkersAndSurviveAStop(t *testing.T) {
	scheduletest.Run(t,
		aSlowProviderHoldsUpNoOtherAccount,
		aRequestedCheckThatWasCutShortIsMadeAgain,
		aStopAtThePageDoesNotPayForGoogleAgain,
		twoNodesNeverOverspendOrReadAStayTwice,
	)
}

func aSlowProviderHoldsUpNoOtherAccount(t *testing.T, w *world) {
	release := w.Hold("searchapi")
	w.SetKey("searchapi", 1000)
	for i := range w.Listed {
		w.NewHotel(i, 1).Link("searchapi")
	}
	w.WaitForHeld(8)

	w.Account = w.NewAccount()
	other := w.NewHotel(0, 2)
	other.Connect("serpapi")
	servertest.Eventually(t, "the other account's checks", func() bool { return len(other.Log()) == 2 })
	servertest.Equal(t, "requests of one account at a time", w.Held(), 8)

	release()
	w.Pass(0)
	servertest.Equal(t, "paid reads", w.Sandbox.PaidReads("searchapi"), len(w.Listed))
}

func aRequestedCheckThatWasCutShortIsMadeAgain(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("serpapi")
	run := servertest.Call[api.CheckRun](h.Account, "POST", h.Path+"/check-runs", api.CheckRequest{Date: h.Today + 9})
	w.Pass(0)

	// This is how a crash would have left it.
	h.Undercut(9)
	w.Clock.Advance(time.Minute)
	_, err := w.DB.Exec(t.Context(), store.Unscoped,
		`UPDATE check_runs SET status = 'running', ended_at = 0 WHERE id = $1`, run.ID)
	servertest.Must(t, err)

	w.Pass(plan.SecondLookAfter)
	again := h.Runs(plan.Requested)
	if len(again) != 1 || again[0].Status != schedule.Done || again[0].Result.Opened != 1 {
		t.Errorf("the log says %+v", again)
	}
}

func aStopAtThePageDoesNotPayForGoogleAgain(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("serpapi", "apaleo", "apify")
	w.Pass(0)

	release := w.Hold("apify")
	run := servertest.Call[api.CheckRun](h.Account, "POST", h.Path+"/check-runs", api.CheckRequest{Date: h.Today + 9})
	w.WaitForHeld(1)
	atThePage, err := w.Schedule.Run(t.Context(), h.Actor, run.ID)
	servertest.Must(t, err)
	release()
	w.Pass(0)
	paidBefore := w.Provider("serpapi").Budget.Used

	// This is how a stop would have left it.
	h.Undercut(9)
	w.Clock.Advance(time.Minute)
	_, err = w.DB.Exec(t.Context(), store.Unscoped,
		`UPDATE check_runs SET status = 'running', ended_at = 0, progress = $2 WHERE id = $1`,
		run.ID, store.JSON(&atThePage.Progress))
	servertest.Must(t, err)

	w.Pass(plan.SecondLookAfter)
	h.ExpectFinding(parity.Confirmed, parity.Open)
	servertest.Equal(t, "steps", len(h.Runs(plan.Requested)[0].Steps), 3)
	servertest.Equal(t, "reads of Google", w.Provider("serpapi").Budget.Used, paidBefore)
}

func twoNodesNeverOverspendOrReadAStayTwice(t *testing.T, w *world) {
	const budget = 30
	second := w.Node()
	second.HurryProviders()
	billedBefore := w.Sandbox.PaidReads("searchapi")

	w.SetKey("searchapi", budget)
	var hotels []scheduletest.Hotel
	for i := range 4 {
		hotels = append(hotels, w.NewHotel(i, 20))
		hotels[i].Link("searchapi")
	}

	var working sync.WaitGroup
	for _, node := range []*servertest.Server{w.Server, second} {
		for _, h := range hotels {
			working.Go(func() { searchAndCheck(t, node, h, budget/4) })
		}
	}
	working.Wait()
	w.Pass(day)

	servertest.Equal(t, "reads billed", w.Sandbox.PaidReads("searchapi")-billedBefore, budget)
	servertest.Equal(t, "reads counted", w.Provider("searchapi").Budget.Used, budget)
	for _, h := range hotels {
		read := map[chrono.Date]bool{}
		for _, run := range h.Log() {
			if run.Status == schedule.Done && read[run.Date] {
				t.Errorf("%v was read twice", run.Date)
			}
			read[run.Date] = true
		}
	}

	w.Clock.Advance(31 * day)
	w.Pass(0)
	if use := w.Provider("searchapi").Budget; use.Used == 0 || use.Used > budget/2 {
		t.Errorf("the next month starts with %+v", use)
	}
}

// searchAndCheck spends a budget in both ways that a node can.
func searchAndCheck(t *testing.T, node *servertest.Server, h scheduletest.Hotel, times int) {
	for range times {
		_, err := node.Connections.Search(t.Context(), h.Actor, h.ID, "searchapi", "")
		if err != nil && connect.CauseOf(err) != connect.BudgetUsedUp {
			t.Error(err)
		}
		if _, err := node.Schedule.CatchUp(t.Context()); err != nil {
			t.Error(err)
		}
	}
}
