package connect_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

type (
	world  = scheduletest.World
	prices = scheduletest.Prices
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestKeysAreTestedAndHeldToTheirBudgets(t *testing.T) {
	scheduletest.Run(t,
		aBadKeyPausesItsProviderAndShowsNowhere,
		aMistypedKeyReplacesNoGoodOne,
		aKeyThatCannotBeTestedReplacesNoGoodOne,
		aUsedUpQuotaPausesForAWhile,
		anEmptyReplyEndsAPauseToo,
		aSearchThatIsNotBilledCostsNoBudget,
		aKeyThatMayNotListHotelsIsNotPaused,
		aSpentBudgetShowsOnTheHotelAndTheOverview,
		onlyAnAdministratorOfAllHotelsChangesKeys,
	)
}

func testKey(w *world, provider string) api.KeyTest {
	return servertest.Call[api.KeyTest](w.Account, "POST", "/sources/"+provider+"/test", nil)
}

func aBadKeyPausesItsProviderAndShowsNowhere(t *testing.T, w *world) {
	const wrong = "not-the-key"
	h := w.NewHotel(0, 2)
	saved := h.OK("PUT", "/sources/serpapi", api.KeyChange{Credentials: source.Values{"apiKey": wrong}})
	h.Link("serpapi")
	w.Pass(7 * time.Hour)
	h.ExpectProblems(connect.KeyPaused)
	servertest.Equal(t, "checks", len(h.Log()), 1)

	stopped, err := w.Connections.Stopped(t.Context(), connect.AllAccounts)
	servertest.Must(t, err)
	if len(stopped) != 1 || stopped[0].Account != h.Actor.Account {
		t.Fatalf("stopped: %+v", stopped)
	}

	test := testKey(w, "serpapi")
	servertest.Equal(t, "the test's cause", test.Cause, source.BadKey)
	still, err := w.Connections.Stopped(t.Context(), h.Actor.Account)
	servertest.Must(t, err)
	servertest.Equal(t, "the stoppage after the test", still, stopped)

	ofStranger, err := w.Connections.Stopped(t.Context(), h.Actor.Account+1)
	servertest.Must(t, err)
	servertest.Equal(t, "another account's stoppages", len(ofStranger), 0)

	w.SetKey("serpapi", 300)
	w.Pass(0)
	h.ExpectProblems()
	if use := w.Provider("serpapi").Budget; use.Used != 2 || use.Projected <= use.Used || !use.CoversRange {
		t.Errorf("the budget is %+v", use)
	}

	audit, err := w.Accounts.AuditLog(t.Context(), h.Actor, store.Page{})
	servertest.Must(t, err)
	stored, err := store.Values[string](t.Context(), w.DB, store.Unscoped, `SELECT credentials FROM provider_keys`)
	servertest.Must(t, err)
	shown := fmt.Sprint(string(saved), h.Log(), stopped, test, audit, stored, w.Logged, w.Provider("serpapi"))
	if strings.Contains(shown, wrong) || strings.Contains(shown, sandbox.Key) {
		t.Errorf("a key shows: %s", shown)
	}
	servertest.Equal(t, "audited changes", strings.Count(shown, "provider_key.saved"), 2)
}

func mistypedKey(provider *source.Provider) api.KeyChange {
	credentials := sandbox.Credentials(provider)
	for _, field := range provider.Credentials {
		if field.Secret {
			credentials[field.Name] += "x"
		}
	}
	return api.KeyChange{Credentials: credentials}
}

func aMistypedKeyReplacesNoGoodOne(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	for _, provider := range providers.All {
		if provider.Connect == nil {
			continue
		}
		h.Connect(provider.Name)

		status, reply := h.Do("PUT", "/sources/"+provider.Name, mistypedKey(provider))
		if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), "the old one stays") {
			t.Errorf("%s: %d %s", provider.Name, status, reply)
		}
		servertest.Equal(t, provider.Name+"'s old key works", testKey(w, provider.Name).OK, true)
	}
}

func aKeyThatCannotBeTestedReplacesNoGoodOne(t *testing.T, w *world) {
	w.SetKey("serpapi", 250)

	w.Sandbox.Fail("serpapi", source.Unavailable)
	untested := api.KeyChange{Credentials: source.Values{"apiKey": sandbox.Key}}
	status, reply := w.Account.Do("PUT", "/sources/serpapi", untested)
	w.Sandbox.Fail("serpapi", "")

	if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), "could not test the new key") {
		t.Errorf("got %d %s", status, reply)
	}
	servertest.Equal(t, "the old key works", testKey(w, "serpapi").OK, true)
}

func aUsedUpQuotaPausesForAWhile(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	w.Sandbox.Fail("searchapi", source.QuotaUsedUp)
	h.Connect("searchapi")
	w.Pass(7 * time.Hour)
	if status := w.Provider("searchapi"); status.Pause.Cause != source.QuotaUsedUp || status.Budget.Used != 0 {
		t.Errorf("the key is %+v", status)
	}
	servertest.Equal(t, "checks", len(h.Log()), 2)

	w.Sandbox.Fail("searchapi", "")
	w.Pass(6 * time.Hour)
	h.ExpectProblems()

	w.Sandbox.Fail("searchapi", source.BadKey)
	testKey(w, "searchapi")
	h.ExpectProblems(connect.KeyPaused)
	w.Sandbox.Fail("searchapi", "")
	testKey(w, "searchapi")
	h.ExpectProblems()
}

func anEmptyReplyEndsAPauseToo(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	h.Close(2)
	w.Sandbox.Fail("serpapi", source.QuotaUsedUp)
	h.Connect("serpapi")
	w.Pass(time.Hour)
	h.ExpectProblems(connect.KeyPaused)

	w.Sandbox.Fail("serpapi", "")
	w.Pass(6 * time.Hour)
	paused, err := w.Connections.Paused(t.Context(), h.Actor)
	servertest.Must(t, err)
	servertest.Equal(t, "paused providers", len(paused), 0)
}

func aSearchThatIsNotBilledCostsNoBudget(t *testing.T, w *world) {
	for i, provider := range []string{"serpapi", "dataforseo"} {
		h := w.NewHotel(i, 2)
		w.Sandbox.Fail(provider, source.Unavailable)
		h.Connect(provider)
		w.Pass(time.Hour)

		if status := w.Provider(provider); len(h.Failures()) == 0 || status.Budget.Used != 0 || status.Pause != nil {
			t.Errorf("%s has the budget %+v after %+v", provider, status.Budget, h.Log())
		}
		w.Sandbox.Fail(provider, "")
	}
}

func aKeyThatMayNotListHotelsIsNotPaused(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)

	for _, provider := range []string{"apaleo", "cloudbeds"} {
		h.Connect(provider)
		w.Sandbox.Fail(provider, source.BadKey)
		_, err := w.Connections.Search(t.Context(), h.Actor, h.ID, provider, "")
		w.Sandbox.Fail(provider, "")

		servertest.Equal(t, "the cause at "+provider, source.CauseOf(err), source.BadKey)
		servertest.Equal(t, "the pause of "+provider, w.Provider(provider).Pause, nil)
	}
}

func aSpentBudgetShowsOnTheHotelAndTheOverview(t *testing.T, w *world) {
	h := w.NewHotel(0, 2)
	h.Connect("serpapi")
	w.Pass(0)

	w.SetKey("serpapi", 10)
	h.ExpectProblems(connect.ShortBudget)
	w.SetKey("serpapi", 2)
	h.ExpectProblems(connect.SpentBudget)

	paused, err := w.Connections.Paused(t.Context(), h.Actor)
	servertest.Must(t, err)
	if len(paused) != 1 || !strings.Contains(paused[0].Message, "2 reads at SerpApi is used up") {
		t.Errorf("the overview would say %+v", paused)
	}
}

func onlyAnAdministratorOfAllHotelsChangesKeys(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("apaleo")
	w.NewHotel(1, 1).Link("apaleo")
	limited := h.AsUserOf(account.Admin, account.Selection{Hotels: []ident.ID{h.ID}})

	for _, user := range []*servertest.Account{h.As(account.Member), limited} {
		user.WantStatus(http.StatusForbidden, "PUT", "/sources/apaleo", "{}")
		user.WantStatus(http.StatusForbidden, "POST", "/sources/apaleo/test", nil)
		user.WantStatus(http.StatusForbidden, "DELETE", "/sources/apaleo", nil)
	}

	w.Account = limited
	servertest.Equal(t, "linked hotels that a limited user counts", w.Provider("apaleo").Hotels, 1)
}
