package schedule_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/notice"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
)

func TestSources(t *testing.T) {
	stories(t, aBadKeyPauses, aMistypedKeyReplacesNoGoodOne, aUsedUpQuotaPausesForAWhile, aWrongLinkCostsLittle, badInputIsRefused, aSavedPageIsACheck, ratesArriveLate)
}

func aBadKeyPauses(t *testing.T, w *world, a *servertest.Account) {
	const wrong = "not-the-key"
	h := w.newHotel(a, 0, 2)
	shown := string(a.OK("PUT", "/sources/serpapi", api.KeyChange{Credentials: source.Values{"apiKey": wrong}}))
	h.link("serpapi")
	w.pass(7 * time.Hour)
	h.expectProblems("paused")
	paused, err := w.Connections.Paused(t.Context(), a.Actor)
	servertest.Must(t, err)
	stopped, err := w.Connections.Stopped(t.Context())
	servertest.Must(t, err)
	if len(h.log("")) != 1 || len(paused) != 1 || paused[0].Cause != source.BadKey || len(stopped) != 1 || stopped[0].Account != a.Actor.Account {
		t.Errorf("paused: %+v, stopped: %+v, the log: %+v", paused, stopped, h.log(""))
	}
	troubles, err := notice.StoppedSources(w.Connections, "")(t.Context())
	if err != nil || len(troubles) != 1 || troubles[0].Detail != paused[0].Message {
		t.Errorf("administrators would hear of %+v, %v", troubles, err)
	}
	test := servertest.Call[api.KeyTest](a, "POST", "/sources/serpapi/test", nil)
	if still, _ := w.Connections.Stopped(t.Context()); test.OK || test.Cause != source.BadKey || still[0] != stopped[0] {
		t.Errorf("the test gave %+v, and then %+v", test, still)
	}

	setKey(a, "serpapi", 300)
	w.pass(0)
	h.expectProblems()
	if use := providerStatus(a, "serpapi").Budget; use.Used != 2 || use.Projected <= use.Used || !use.CoversRange {
		t.Errorf("the budget is %+v", use)
	}
	audit, err := w.Accounts.AuditLog(t.Context(), a.Actor, store.Page{})
	servertest.Must(t, err)
	sealed, err := store.Values[string](t.Context(), w.DB, store.Unscoped, `SELECT credentials FROM provider_keys`)
	servertest.Must(t, err)
	shown += fmt.Sprint(h.log(""), paused, test, audit, sealed, w.Logged, string(a.OK("GET", "/sources", nil)))
	if strings.Contains(shown, wrong) || strings.Contains(shown, sandbox.Key) || strings.Count(shown, "provider_key.saved") != 2 {
		t.Errorf("a key shows, or a change is not audited: %s", shown)
	}
}

func aMistypedKeyReplacesNoGoodOne(t *testing.T, w *world, a *servertest.Account) {
	for i, name := range []string{"serpapi", "dataforseo", "searchapi", "apify", "apaleo", "mews", "cloudbeds"} {
		w.newHotel(a, i, 1).connect(name)
		a.OK("POST", "/sources/"+name+"/test", nil)
		provider := providers.Named(name)
		mistyped := sandbox.Credentials(provider)
		for _, field := range provider.Credentials {
			if field.Secret {
				mistyped[field.Name] += "x"
			}
		}
		status, reply := a.Do("PUT", "/sources/"+name, api.KeyChange{Credentials: mistyped})
		test := servertest.Call[api.KeyTest](a, "POST", "/sources/"+name+"/test", nil)
		if status != 422 || !strings.Contains(string(reply), "the old one stays") || !test.OK {
			t.Errorf("%s: %d %s, and then %+v", name, status, reply, test)
		}
	}
	w.box.Fail("serpapi", source.Unavailable)
	a.WantStatus(422, "PUT", "/sources/serpapi", api.KeyChange{Credentials: source.Values{"apiKey": "mistyped"}})
	w.box.Fail("serpapi", "")
}

func aUsedUpQuotaPausesForAWhile(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 2)
	w.box.Fail("searchapi", source.QuotaUsedUp)
	h.connect("searchapi")
	w.pass(7 * time.Hour)
	if status := providerStatus(a, "searchapi"); len(h.log("")) != 2 || status.Pause.Cause != source.QuotaUsedUp || status.Budget.Used != 0 {
		t.Errorf("%+v, the log: %+v", status, h.log(""))
	}
	w.box.Fail("searchapi", "")
	w.pass(6 * time.Hour)
	h.expectProblems()

	w.box.Fail("searchapi", source.BadKey)
	a.OK("POST", "/sources/searchapi/test", nil)
	h.expectProblems("paused")
	w.box.Fail("searchapi", "")
	a.OK("POST", "/sources/searchapi/test", nil)
	h.expectProblems()
}

func aWrongLinkCostsLittle(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 90)
	setKey(a, "apify", 250)
	h.OK("PUT", h.Path+"/sources/apify", api.LinkChange{Reference: source.Values{source.HotelIDField: "booking.com/hotel/cz/elsewhere.html"}})
	h.connect("apaleo")
	w.pass(time.Hour)
	h.expectProblems("failing")
	if used := providerStatus(a, "apify").Budget.Used; used > 6 {
		t.Errorf("%d reads in an hour", used)
	}
}

func badInputIsRefused(t *testing.T, w *world, a *servertest.Account) {
	h, other := w.newHotel(a, 0, 1), w.NewAccount().NewHotel("Elsewhere")
	h.connect("apaleo")
	for _, c := range []struct {
		call, body string
		status     int
		says       string
	}{
		{"PUT /sources/ecb", `{}`, 404, "no such provider"},
		{"PUT /sources/serpapi", `{"monthlyBudget": 10}`, 422, "apiKey"},
		{"PUT /sources/apaleo", `{"monthlyBudget": -1}`, 422, "monthlyBudget"},
		{"POST /sources/apify/test", "", 422, "no key for Apify"},
		{"PUT " + h.Path + "/sources/serpapi", `{"reference": {"id": "1"}}`, 422, "no key for SerpApi"},
		{"PUT " + h.Path + "/sources/apaleo", `{"reference": {}}`, 422, "must not be empty"},
		{"PUT " + h.Path + "/check-plan", `{"nightsAhead": 9, "partySizes": [2, 11]}`, 422, "partySizes"},
		{"PUT " + h.Path + "/check-plan", `{"nightsAhead": 9, "partySizes": [2], "country": "Europe"}`, 422, "country"},
		{"POST " + h.Path + "/check-runs", `{"stayDate": "2020-01-01"}`, 422, "stayDate"},
		{"POST " + h.Path + "/saved-pages", "<html>", 422, "savedAt"},
		{"POST " + h.Path + "/saved-pages?savedAt=" + w.Now().String(), "<html>", 422, "not a hotel's page"},
		{"GET /hotels/none/check-runs", "", 404, "no such hotel"},
		{"GET " + other.Path + "/check-runs", "", 404, "no such hotel"},
		{"PUT " + other.Path + "/sources/apaleo", `{"reference": {"id": "1"}}`, 404, "no such hotel"},
	} {
		method, path, _ := strings.Cut(c.call, " ")
		if status, reply := a.Do(method, path, c.body); status != c.status || !strings.Contains(string(reply), c.says) {
			t.Errorf("%s %s: %d %s", c.call, c.body, status, reply)
		}
	}
	member := a.Actor
	member.Role = account.Member
	_, testErr := w.Connections.TestKey(t.Context(), member, "apaleo")
	for _, err := range []error{testErr, w.Connections.SaveKey(t.Context(), member, "apaleo", connect.KeyChange{}), w.Connections.DeleteKey(t.Context(), member, "apaleo")} {
		if !fault.Is(err, fault.Forbidden) {
			t.Errorf("a member got %v", err)
		}
	}
	h.OK("DELETE", h.Path+"/sources/apaleo", nil)
	h.expectProblems("no_source")
	h.link("apaleo")
	a.OK("DELETE", "/sources/apaleo", nil)
	h.expectProblems("no_source")
}

const savedPage = `<script>b_selected_currency: 'EUR', b_rooms_available_and_soldout: [{"b_id": 1, "b_name": "Double", "b_blocks": [{"b_block_id": "1_7_2",
	"b_price_breakdown_simplified": {"b_total_price": [{"b_raw_value_user_currency": 170}]}}]}],</script>`

func aSavedPageIsACheck(t *testing.T, w *world, a *servertest.Account) {
	h := w.newHotel(a, 0, 1)
	h.mapRatePlans()
	h.connect("apaleo")
	upload := func(age time.Duration) api.CheckRun {
		path := fmt.Sprintf("%s/saved-pages?savedAt=%s&stayDate=%s&occupancy=2", h.Path, w.Now().Add(-age), h.Today+9)
		return servertest.Call[api.CheckRun](a, "POST", path, savedPage)
	}
	if run := upload(day); run.Status != schedule.Done || len(run.Steps) != 1 || len(h.Findings()) != 0 {
		t.Errorf("yesterday's page gave %+v", run)
	}
	upload(time.Minute)
	h.expectFinding(parity.Confirmed, parity.Open)
}

func ratesArriveLate(t *testing.T, w *world, a *servertest.Account) {
	check := func(currency money.Currency) hotel {
		h := w.newHotel(a, 0, 1)
		readings := h.Pair("booking", 9, 500_000, 400_000)
		readings[0].Currency, readings[1].Currency = currency, currency
		h.Check(readings...)
		return h
	}
	check("CZK").expectFinding(parity.Confirmed, parity.Open)

	w.box.Fail("frankfurter", source.Unavailable)
	h := check("ALL")
	a.OK("PUT", "/exchange-rates/"+h.Today.String(), `{"rates": {"USD": "1.1"}}`)
	release := w.hold("ecb")
	for _, currency := range []money.Currency{"ALL", "CZK", "USD"} {
		check(currency)
	}
	w.edit(func() {
		if w.requestsHeld > 0 {
			t.Error("a rate was asked for that is known, or that has just failed")
		}
	})
	release()
	if len(h.Findings()) > 0 {
		t.Error("a finding without a rate")
	}
	w.box.Fail("frankfurter", "")
	w.Clock.Advance(time.Hour)
	servertest.Must(t, w.Monitor.RecompareArrivedRates(t.Context()))
	h.expectFinding(parity.Confirmed, parity.Open)
}
