package schedule_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

const day = 24 * time.Hour

type (
	world  = scheduletest.World
	prices = scheduletest.Prices
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestChecksRunOnScheduleWithNobodysHelp(t *testing.T) {
	scheduletest.Run(t,
		anUndercutIsFoundConfirmedAndSeenFixedWithNobodysHelp,
		everyProviderIsRead,
		pagesAreSweptWithoutGoogle,
		theEngineStandsInWhereGoogleListsNoOwnPrice,
		aFindingHandedInGetsItsSecondLook,
		theLogIsTrimmedAfterThirtyDays,
	)
}

func anUndercutIsFoundConfirmedAndSeenFixedWithNobodysHelp(t *testing.T, w *world) {
	h := w.NewHotel(0, 4)
	h.Undercut(3)
	w.Sandbox.Fail("apify", source.RateLimited)
	billedBefore := w.Sandbox.PaidReads("serpapi")

	w.SetKey("serpapi", 250)
	matches := servertest.Call[store.List[api.HotelMatch]](h.Account, "POST", h.Path+"/sources/serpapi/search", "{}")
	match := matches.Items[0]
	h.OK("PUT", h.Path+"/sources/serpapi", api.LinkChange{Reference: match.Reference, Name: match.Name})
	h.Connect("apaleo", "apify")

	servertest.Eventually(t, "the server starts the first reads", func() bool { return len(h.Findings()) > 0 })
	w.Pass(28 * time.Minute)
	h.ExpectFinding(parity.SeenOnce, parity.Open)
	w.Pass(3 * time.Minute)
	h.ExpectFinding(parity.SeenTwice, parity.Open)
	if failed := h.Failures()[0]; !strings.HasPrefix(failed.Summary, "Apify: too many requests") {
		t.Errorf("the log says %+v", failed)
	}

	w.Sandbox.Fail("apify", "")
	w.Pass(time.Hour)
	found := h.ExpectFinding(parity.Confirmed, parity.Open)
	servertest.Equal(t, "events of the confirmation", h.Runs(plan.Confirmation)[0].Result.Events, 1)
	if event := h.Requests(1)[0]; !strings.Contains(string(event.Body), found.ID.String()) {
		t.Errorf("the event is %s", event.Body)
	}

	w.Change(func(p *prices) { clear(p.Booking) })
	w.Sandbox.Fail("apify", source.Unavailable)
	w.Pass(day + time.Hour)
	h.ExpectFinding(parity.Confirmed, parity.Open)
	h.ExpectProblems(connect.LinkFailing)
	if message := h.Sources().Problems[0].Message; strings.Contains(message, "right hotel") {
		t.Errorf("an outage is blamed on the link: %s", message)
	}

	w.Sandbox.Fail("apify", "")
	w.Pass(14 * time.Hour)
	h.ExpectFinding(parity.Confirmed, parity.Fixed)
	h.ExpectProblems()
	servertest.Equal(t, "reads counted", w.Provider("serpapi").Budget.Used, w.Sandbox.PaidReads("serpapi")-billedBefore)
}

func everyProviderIsRead(_ *testing.T, w *world) {
	for i, providerNames := range [][]string{
		{"dataforseo"},
		{"searchapi"},
		{"mews", "apify"},
		{"cloudbeds", "apify"},
		{"siteminder", "apify"},
		{"previo", "apify"},
	} {
		h := w.NewHotel(i, 2)
		h.Undercut(1)
		h.Connect(providerNames...)

		w.Pass(31 * time.Minute)
		h.ExpectFinding(h.Sources().HighestTrust, parity.Open)
	}
}

func pagesAreSweptWithoutGoogle(t *testing.T, w *world) {
	h := w.NewHotel(0, 3)
	h.Connect("apify")
	w.Pass(0)
	h.ExpectProblems(connect.NoEngine)

	h.Connect("apaleo")
	w.Pass(0)
	if log := h.Log(); len(log) != 3 || len(log[0].Steps) != 2 || log[0].Result.NewReads != 2 {
		t.Errorf("the log says %+v", log)
	}
}

func theEngineStandsInWhereGoogleListsNoOwnPrice(t *testing.T, w *world) {
	h := w.NewHotel(0, 8)
	w.Change(func(p *prices) { p.HiddenHotel = true })
	h.Undercut(7)
	h.Connect("serpapi")
	w.Pass(0)
	h.ExpectProblems(connect.NoDirectPrice)
	servertest.Equal(t, "the highest trust", h.Sources().HighestTrust, 0)

	h.Connect("apaleo")
	w.Pass(2 * day)
	h.ExpectProblems()
	h.ExpectFinding(parity.SeenOnce, parity.Open)
}

func aFindingHandedInGetsItsSecondLook(_ *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("serpapi")
	w.Pass(time.Minute)

	h.Undercut(200)
	stay := parity.NewStay(h.Today+200, 1, 2)
	readings := w.Offers(h.Listed, stay, parity.Google)
	for i := range readings {
		readings[i].Stay = stay
		readings[i].Source = parity.Google
		readings[i].Currency = money.EUR
		readings[i].ReadAt = w.Now()
	}
	h.Check(readings...)

	w.Pass(31 * time.Minute)
	h.ExpectFinding(parity.SeenTwice, parity.Open)
}

func theLogIsTrimmedAfterThirtyDays(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	h.Connect("serpapi")
	w.Pass(0)
	h.OK("DELETE", h.Path+"/sources/serpapi", nil)

	for _, want := range []int{2, 0} {
		w.Clock.Advance(16 * day)
		servertest.Must(t, w.Jobs.RunChore(t.Context(), "trim the log of checks"))
		servertest.Equal(t, "checks in the log", len(h.Log()), want)
	}
}
