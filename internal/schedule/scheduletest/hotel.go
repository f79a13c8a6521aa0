package scheduletest

import (
	"slices"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

// Hotel is one of the market's hotels, in the story's account.
type Hotel struct {
	*servertest.Hotel
	Listed sandbox.Hotel

	world *World
}

// NewHotel adds the market's hotel of that position, watched for so many nights. Its own rate and Booking.com's are
// matched, so that an undercut can be confirmed.
func (w *World) NewHotel(position, nightsAhead int) Hotel {
	w.T.Helper()
	h := Hotel{Hotel: w.Account.NewHotel(w.Listed[position].Name), Listed: w.Listed[position], world: w}

	h.OK("PUT", h.Path+"/check-plan", api.CheckPlan{NightsAhead: nightsAhead, PartySizes: []int{2}})
	h.OK("PUT", h.Path+"/rate-plans", `{
		"ratePlans": [{"name": "Basic", "board": "room_only", "cancellation": "no_free_cancellation"}],
		"mappings": [
			{"channel": "direct", "ratePlanRef": "7", "ratePlan": "Basic"},
			{"channel": "booking", "ratePlanRef": "7", "ratePlan": "Basic"}]}`)
	return h
}

// Link links the hotel to providers that the account has keys for.
func (h Hotel) Link(providerNames ...string) {
	h.world.T.Helper()
	for _, name := range providerNames {
		h.OK("PUT", h.Path+"/sources/"+name, api.LinkChange{Reference: h.Listed.Reference(name)})
	}
}

// Connect stores keys with the default budget, and links the hotel.
func (h Hotel) Connect(providerNames ...string) {
	h.world.T.Helper()
	for _, name := range providerNames {
		h.world.SetKey(name, connect.DefaultBudget)
	}
	h.Link(providerNames...)
}

// Undercut has Booking.com ask 15% less for an arrival so many days ahead.
func (h Hotel) Undercut(daysAhead chrono.Date) {
	h.world.Change(func(prices *Prices) { prices.Booking[h.Today+daysAhead] = Price * 85 / 100 })
}

// Close takes so many arrivals, from today on, off sale.
func (h Hotel) Close(arrivals chrono.Date) {
	h.world.Change(func(prices *Prices) {
		for daysAhead := range arrivals {
			prices.MinNights[h.Today+daysAhead] = parity.MaxNights + 1
		}
	})
}

// Log is the hotel's checks, newest first.
func (h Hotel) Log() []api.CheckRun {
	h.world.T.Helper()
	return servertest.Call[store.List[api.CheckRun]](h.Account, "GET", h.Path+"/check-runs?limit=1000", nil).Items
}

// Failures is those of Log that failed.
func (h Hotel) Failures() []api.CheckRun {
	h.world.T.Helper()
	return servertest.Call[store.List[api.CheckRun]](h.Account, "GET", h.Path+"/check-runs?failed=true", nil).Items
}

// Runs is those of Log that had a reason.
func (h Hotel) Runs(reason plan.Reason) []api.CheckRun {
	h.world.T.Helper()
	return slices.DeleteFunc(h.Log(), func(run api.CheckRun) bool { return run.Reason != reason })
}

// Sources is the state of the hotel's links.
func (h Hotel) Sources() api.HotelSources {
	h.world.T.Helper()
	return servertest.Call[api.HotelSources](h.Account, "GET", h.Path+"/sources", nil)
}

// ExpectProblems ends the test unless the hotel's sources have exactly these.
func (h Hotel) ExpectProblems(kinds ...connect.ProblemKind) {
	h.world.T.Helper()
	problems := h.Sources().Problems

	isOfKind := func(problem api.SourceProblem, kind connect.ProblemKind) bool { return problem.Kind == kind }
	if !slices.EqualFunc(problems, kinds, isOfKind) {
		h.world.T.Fatalf("the sources have the problems %v, not %v", problems, kinds)
	}
}

// ExpectFinding ends the test unless the hotel has exactly one finding, and it is like this.
func (h Hotel) ExpectFinding(trust parity.Trust, status parity.Status) api.Finding {
	h.world.T.Helper()
	found := h.Findings()
	if len(found) != 1 || found[0].Trust != trust || found[0].Status != status {
		h.world.T.Fatalf("expected one finding, %s and %s: %+v\nthe log: %+v", trust, status, found, h.Log())
	}
	return found[0]
}
