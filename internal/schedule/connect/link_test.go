package connect_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
)

func TestAWrongLinkIsNoticedAndUndone(t *testing.T) {
	scheduletest.Run(t,
		aLinkToNoHotelCostsLittle,
		emptyRepliesAndFailuresAreCountedApart,
		changingAWrongLinkWithdrawsItsFindingsAndPrices,
		aWrongLinkIsWithdrawnAlsoAfterItWasUnlinked,
		aReadOfTheWrongHotelThatWasUnderWayIsWithdrawnToo,
		anotherProviderOfTheSameHotelWithdrawsNothing,
		anEngineThatDisagreesWithGoogleIsQuestioned,
		aPartyTooLargeForGoogleIsNotAskedFor,
		aHotelIsShoppedFromItsOwnCountryUnlessTaxIsLeftOutThere,
		badInputIsRefused,
	)
}

func aLinkToNoHotelCostsLittle(t *testing.T, w *world) {
	h := w.NewHotel(0, 90)
	w.SetKey("apify", 250)
	elsewhere := source.Values{source.HotelIDField: "booking.com/hotel/cz/elsewhere.html"}
	h.OK("PUT", h.Path+"/sources/apify", api.LinkChange{Reference: elsewhere})
	h.Connect("apaleo")

	w.Pass(time.Hour)
	h.ExpectProblems(connect.LinkFailing)
	if used := w.Provider("apify").Budget.Used; used > 8 {
		t.Errorf("%d reads in an hour", used)
	}
}

func emptyRepliesAndFailuresAreCountedApart(t *testing.T, w *world) {
	h := w.NewHotel(0, 12)
	h.Close(12)
	h.Connect("serpapi")
	w.Pass(5 * time.Hour)
	h.ExpectProblems(connect.LinkFailing)

	w.Sandbox.Fail("serpapi", source.Unavailable)
	defer w.Sandbox.Fail("serpapi", "")
	servertest.Eventually(t, "a read fails", func() bool {
		w.Pass(4 * time.Minute) // less than the first wait
		return len(h.Failures()) > 0
	})
	h.ExpectProblems()
	stopped, err := w.Connections.Stopped(t.Context(), h.Actor.Account)
	servertest.Must(t, err)
	servertest.Equal(t, "stoppages after one failure", len(stopped), 0)

	w.Pass(time.Hour)
	want := fmt.Sprintf("The last %d reads through SerpApi failed", len(h.Failures()))
	if problems := h.Sources().Problems; len(problems) != 1 || !strings.HasPrefix(problems[0].Message, want) {
		t.Errorf("the problems are %v, want %q", problems, want)
	}
}

// wronglyLinked is a hotel that is linked to its neighbour on Google, where tomorrow is undercut.
func wronglyLinked(w *world) scheduletest.Hotel {
	h := w.NewHotel(0, 2)
	h.Undercut(1)
	w.SetKey("serpapi", 250)
	h.OK("PUT", h.Path+"/sources/serpapi", api.LinkChange{Reference: w.Listed[1].Reference("serpapi")})
	return h
}

func changingAWrongLinkWithdrawsItsFindingsAndPrices(t *testing.T, w *world) {
	h := wronglyLinked(w)
	w.Pass(0)
	h.ExpectFinding(parity.SeenOnce, parity.Open)

	w.Change(func(p *prices) { clear(p.Booking) })
	release := w.Hold("serpapi")
	h.Link("serpapi")
	h.ExpectFinding(parity.SeenOnce, parity.Withdrawn)

	current, err := w.Monitor.Current(t.Context(), h.Actor, h.ID, h.Today, h.Today+1)
	servertest.Must(t, err)
	for _, state := range current.Stays {
		servertest.Equal(t, "prices that are left", len(state.Snapshots), 0)
	}

	release()
	w.Pass(0)
	servertest.Equal(t, "first reads, of both hotels", len(h.Runs(plan.FirstRead)), 4)
}

func aWrongLinkIsWithdrawnAlsoAfterItWasUnlinked(_ *testing.T, w *world) {
	h := wronglyLinked(w)
	w.Pass(0)
	h.OK("DELETE", h.Path+"/sources/serpapi", nil)
	h.ExpectFinding(parity.SeenOnce, parity.Open)

	w.Change(func(p *prices) { clear(p.Booking) })
	h.Connect("searchapi")
	h.ExpectFinding(parity.SeenOnce, parity.Withdrawn)
}

func aReadOfTheWrongHotelThatWasUnderWayIsWithdrawnToo(t *testing.T, w *world) {
	release := w.Hold("serpapi")
	h := wronglyLinked(w)
	h.Undercut(0)
	w.WaitForHeld(1)

	w.SetKey("searchapi", 0)
	h.Link("searchapi")
	release()
	w.Pass(0)
	h.ExpectFinding(parity.SeenOnce, parity.Withdrawn)
}

func anotherProviderOfTheSameHotelWithdrawsNothing(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	h.Undercut(1)
	h.Connect("serpapi", "apaleo")
	w.Pass(0)

	h.Link("serpapi")
	w.Pass(0)
	servertest.Equal(t, "checks after saving the same link", len(h.Log()), 2)

	h.Connect("searchapi", "mews")
	h.ExpectFinding(parity.SeenOnce, parity.Open)
}

func anEngineThatDisagreesWithGoogleIsQuestioned(_ *testing.T, w *world) {
	agreeing := w.NewHotel(0, 6)
	agreeing.Connect("apaleo", "serpapi")
	w.Pass(0)
	agreeing.ExpectProblems()

	w.Change(func(p *prices) { p.Official = 18000 })
	disagreeing := w.NewHotel(1, 6)
	disagreeing.Link("apaleo", "serpapi")
	w.Pass(0)
	disagreeing.ExpectProblems(connect.EngineDisagrees)
}

func aPartyTooLargeForGoogleIsNotAskedFor(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.OK("PUT", h.Path+"/check-plan", api.CheckPlan{NightsAhead: 1, PartySizes: []int{2, 8}})
	h.Connect("serpapi")
	w.Pass(0)
	h.ExpectProblems(connect.LargeParty)
	servertest.Equal(t, "planned checks", len(h.Log()), 1)

	h.OK("POST", h.Path+"/check-runs", api.CheckRequest{Date: h.Today, Occupancy: 8})
	w.Pass(0)
	servertest.Equal(t, "the cause on request", h.Failures()[0].Steps[0].Cause, source.Unsupported)
	servertest.Equal(t, "paid reads", w.Provider("serpapi").Budget.Used, 1)
}

func aHotelIsShoppedFromItsOwnCountryUnlessTaxIsLeftOutThere(t *testing.T, w *world) {
	for _, c := range []struct{ timezone, planned, country, note string }{
		{timezone: "Europe/Prague", country: "CZ"},
		{timezone: "Europe/London", country: "GB"},
		{timezone: "America/New_York", country: "DE", note: "from Germany. Google shows prices without tax"},
		{timezone: "Europe/Prague", planned: "us", country: "US", note: "without tax"},
		{timezone: "Europe/Prague", planned: "DE", country: "DE", note: "Leave it out to shop from Czech"},
	} {
		body := fmt.Sprintf(`{"name": "In %s %s", "currency": "EUR", "timezone": "%[1]s"}`, c.timezone, c.planned)
		path := "/hotels/" + servertest.Call[struct {
			ID string `json:"id"`
		}](w.Account, "POST", "/hotels", body).ID
		w.Account.OK("PUT", path+"/check-plan", api.CheckPlan{NightsAhead: 1, PartySizes: []int{2}, Country: c.planned})

		got := servertest.Call[api.HotelSources](w.Account, "GET", path+"/sources", nil)
		noted := strings.Contains(got.CountryNote, c.note) && (got.CountryNote == "") == (c.note == "")
		if got.Plan.Country != c.country || !noted {
			t.Errorf("%+v gave %s, %q", c, got.Plan.Country, got.CountryNote)
		}
	}
}

func badInputIsRefused(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("apaleo")
	checkPlan := "PUT " + h.Path + "/check-plan"

	for _, c := range []struct{ call, body, says string }{
		{call: "PUT /sources/ecb", body: `{}`, says: "no such provider"},
		{call: "PUT /sources/serpapi", body: `{"monthlyBudget": 10}`, says: "apiKey"},
		{call: "PUT /sources/apaleo", body: `{"monthlyBudget": -1}`, says: "monthlyBudget"},
		{call: "POST /sources/apify/test", says: "no key for Apify"},
		{call: "PUT " + h.Path + "/sources/serpapi", body: `{"reference": {"id": "1"}}`, says: "no key for SerpApi"},
		{call: "PUT " + h.Path + "/sources/apaleo", body: `{"reference": {}}`, says: "must not be empty"},
		{call: checkPlan, body: `{"nightsAhead": 9, "partySizes": [2, 11]}`, says: "partySizes"},
		{call: checkPlan, body: `{"nightsAhead": 9, "partySizes": [2], "stayLengths": [31]}`, says: "stayLengths"},
		{call: checkPlan, body: `{"nightsAhead": 9, "partySizes": [2], "stayLengths": [1,2,3,4,5]}`, says: "at most 4"},
		{call: checkPlan, body: `{"nightsAhead": 9, "partySizes": [2], "country": "Europe"}`, says: "country"},
	} {
		method, path, _ := strings.Cut(c.call, " ")
		if status, reply := h.Do(method, path, c.body); status/100 != 4 || !strings.Contains(string(reply), c.says) {
			t.Errorf("%s %s: %d %s", c.call, c.body, status, reply)
		}
	}

	h.OK("DELETE", "/sources/apaleo", nil)
	h.ExpectProblems(connect.NoSource)
}
