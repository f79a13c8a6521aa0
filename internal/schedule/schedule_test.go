package schedule_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

const day = 24 * time.Hour

func TestScheduledChecks(t *testing.T) {
	stories(t, fromNothingToFixed, everyProviderIsRead, pagesAreSweptWithoutGoogle, googleWithoutTheHotel, checkNowShowsProgress, aFindingHandedInGetsItsSecondLook)
}

func TestNodes(t *testing.T) {
	stories(t, aSlowProviderHoldsUpNobodyElse, twoNodesNeverOverspend)
}

func fromNothingToFixed(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 4)
	h.mapRatePlans()
	h.expectProblems("no_source")
	setKey(a, "serpapi", 250)
	matches := servertest.Call[store.List[api.HotelMatch]](a, "POST", h.Path+"/sources/serpapi/search", "{}").Items
	h.OK("PUT", h.Path+"/sources/serpapi", api.LinkChange{Reference: matches[0].Reference, Name: matches[0].Name})
	h.connect("apaleo", "apify")
	w.edit(func() { w.booking[h.Today+3] = 18000 })
	w.box.Fail("apify", source.RateLimited)

	servertest.Eventually(t, "the first sweep, with nobody's help", func() bool { return len(h.Findings()) > 0 })
	w.pass(29 * time.Minute)
	h.expectFinding(parity.SeenOnce, parity.Open)
	w.pass(2 * time.Minute)
	h.expectFinding(parity.SeenTwice, parity.Open)
	if failed := h.log("failed=true"); failed[0].Steps[1].Cause != source.RateLimited || !strings.HasPrefix(failed[0].Summary, "Apify: too many requests") {
		t.Errorf("the log says %+v", failed[0])
	}

	w.box.Fail("apify", "")
	w.pass(time.Hour)
	found := h.expectFinding(parity.Confirmed, parity.Open)
	if !slices.ContainsFunc(h.log(""), func(r api.CheckRun) bool { return r.Reason == plan.Confirmation && r.Result.Events == 1 }) {
		t.Errorf("no confirmation in %+v", h.log(""))
	}
	verifier, err := standardwebhooks.NewWebhook(h.Key)
	servertest.Must(t, err)
	request := h.Requests(1)[0]
	servertest.Must(t, verifier.VerifyIgnoringTimestamp(request.Body, request.Header))
	if !strings.Contains(string(request.Body), found.ID.String()) {
		t.Errorf("the event is %s", request.Body)
	}

	w.edit(func() { clear(w.booking) })
	w.box.Fail("apify", source.Unavailable)
	w.pass(day + time.Hour)
	h.expectFinding(parity.Confirmed, parity.Open)
	h.expectProblems("failing")
	w.box.Fail("apify", "")
	w.pass(8 * time.Hour)
	h.expectFinding(parity.Confirmed, parity.Fixed)
	h.expectProblems()
	if used := providerStatus(a, "serpapi").Budget.Used; used != w.box.PaidReads("serpapi") {
		t.Errorf("%d reads were counted, and %d billed", used, w.box.PaidReads("serpapi"))
	}

	w.Clock.Advance(31 * day)
	servertest.Must(t, w.Schedule.TrimLog(t.Context()))
	if slices.ContainsFunc(h.log(""), func(r api.CheckRun) bool { return w.Now().Sub(r.CreatedAt) > day }) {
		t.Error("the log keeps old checks")
	}
}

func everyProviderIsRead(_ *testing.T, w *world, a *servertest.Account) {
	for i, names := range [][]string{{"dataforseo"}, {"searchapi"}, {"mews", "apify"}, {"cloudbeds", "apify"}} {
		h := w.newHotel(a, i, 2)
		w.edit(func() { w.booking[h.Today+1] = 17000 })
		h.mapRatePlans()
		h.connect(names...)
		w.pass(31 * time.Minute)
		h.expectFinding(h.sources().HighestTrust, parity.Open)
	}
}

func pagesAreSweptWithoutGoogle(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 3)
	h.connect("apify")
	w.pass(0)
	h.expectProblems("no_engine")
	h.connect("apaleo")
	w.pass(0)
	if log := h.log(""); len(log) != 3 || len(log[0].Steps) != 2 || log[0].Result.NewReads != 2 {
		t.Errorf("the log says %+v", log)
	}
}

func googleWithoutTheHotel(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 5)
	w.edit(func() { w.hidesHotel, w.booking[h.Today+1] = true, 17000 })
	h.connect("serpapi")
	w.pass(0)
	h.expectProblems("no_direct_price")
	if reach, err := w.Connections.ReachableTrust(t.Context(), a.Actor, h.ID); reach != 0 || err != nil {
		t.Errorf("it reaches %v (%v)", reach, err)
	}
	h.connect("apaleo")
	w.pass(12 * time.Hour)
	h.expectProblems()
	h.expectFinding(h.sources().HighestTrust, parity.Open)
}

func aFindingHandedInGetsItsSecondLook(_ *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 1)
	h.connect("serpapi")
	w.pass(time.Minute)
	stay := parity.Stay{Date: h.Today + 200, Occupancy: 2}
	w.edit(func() { w.booking[stay.Date] = 17000 })
	readings := w.offers(h.known, stay, parity.Google)
	for i := range readings {
		r := &readings[i]
		r.Stay, r.Source, r.Currency, r.ReadAt = stay, parity.Google, money.EUR, w.Now()
	}
	h.OK("POST", h.Path+"/checks", parity.Check{Readings: readings})
	w.pass(31 * time.Minute)
	h.expectFinding(parity.SeenTwice, parity.Open)
}

func checkNowShowsProgress(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 1)
	night := map[string]any{"stayDate": h.Today + 200}
	if status, reply := h.Do("POST", h.Path+"/check-runs", night); status != 422 {
		t.Errorf("without a source: %d %s", status, reply)
	}
	h.mapRatePlans()
	h.connect("serpapi", "apaleo", "apify")
	w.pass(0)
	w.edit(func() { w.booking[h.Today+200] = 17000 })
	release := w.hold("apify")
	run := servertest.Call[api.CheckRun](a, "POST", h.Path+"/check-runs", night)
	w.waitForHeld(1)
	if again := servertest.Call[api.CheckRun](a, "POST", h.Path+"/check-runs", night); again.ID != run.ID || again.Summary != "Reading the seller's page through Apify." {
		t.Errorf("asked twice: %+v", again)
	}
	if status, _ := w.NewAccount().Do("GET", "/check-runs/"+run.ID.String(), nil); status != 404 {
		t.Errorf("another account got %d", status)
	}
	release()
	await := func(run api.CheckRun) {
		servertest.Eventually(t, "the check ends", func() bool {
			return servertest.Call[api.CheckRun](a, "GET", "/check-runs/"+run.ID.String(), nil).Status == schedule.Done
		})
	}
	await(run)
	found := h.expectFinding(parity.Confirmed, parity.Open)
	w.edit(func() { clear(w.booking) })
	await(servertest.Call[api.CheckRun](a, "POST", "/findings/"+found.ID.String()+"/check-runs", nil))
	h.expectFinding(parity.Confirmed, parity.Fixed)
}

func aSlowProviderHoldsUpNobodyElse(t *testing.T, w *world, a *servertest.Account) {
	release := w.hold("searchapi")
	setKey(a, "searchapi", 1000)
	for i := range w.hotels {
		w.newHotel(a, i, 1).link("searchapi")
	}
	w.waitForHeld(8)
	other := w.newHotel(w.NewAccount(), 0, 2)
	other.connect("serpapi")
	servertest.Must(t, w.Schedule.Dispatch(t.Context()))
	servertest.Eventually(t, "the other account's checks", func() bool { return len(other.log("")) == 2 })
	release()
	w.pass(0)
	if billed := w.box.PaidReads("searchapi"); billed != len(w.hotels) {
		t.Errorf("%d reads for %d hotels", billed, len(w.hotels))
	}
}

func twoNodesNeverOverspend(t *testing.T, w *world, a *servertest.Account) {
	const budget = 30
	second := w.Node()
	second.HurryProviders()
	setKey(a, "dataforseo", budget)
	var hotels []hotel
	for i := range 4 {
		hotels = append(hotels, w.newHotel(a, i, 20))
		hotels[i].link("dataforseo")
	}
	hotels[0].expectProblems("short_budget")
	var working sync.WaitGroup
	for _, node := range []*servertest.Server{w.Server, second} {
		for _, h := range hotels {
			working.Go(func() {
				for range budget / 4 {
					_, searchErr := node.Connections.Search(t.Context(), a.Actor, h.ID, "dataforseo", "")
					if _, err := node.Schedule.CatchUp(t.Context()); err != nil || searchErr != nil && connect.CauseOf(searchErr) != connect.BudgetUsedUp {
						t.Error(searchErr, err)
					}
				}
			})
		}
	}
	working.Wait()
	w.pass(day)
	if use := providerStatus(a, "dataforseo").Budget; w.box.PaidReads("dataforseo") != budget || use.Used != budget || use.CoversRange {
		t.Errorf("%d reads were billed: %+v", w.box.PaidReads("dataforseo"), use)
	}
	for _, h := range hotels {
		read := map[chrono.Date]bool{}
		for _, run := range h.log("") {
			if run.Status == schedule.Done && read[run.Date] {
				t.Errorf("%v was read twice", run.Date)
			}
			read[run.Date] = true
		}
	}
	w.Clock.Advance(31 * day)
	w.pass(0)
	if use := providerStatus(a, "dataforseo").Budget; use.Used == 0 || use.Used > budget/2 {
		t.Errorf("the next month starts with %+v", use)
	}
}
