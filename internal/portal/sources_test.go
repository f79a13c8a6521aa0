package portal_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// market is a server whose providers know one hotel, which Booking.com undercuts on every night.
type market struct {
	*servertest.Server
	box  *sandbox.Sandbox
	gate sync.RWMutex // providers answer while it is not locked
}

var aurora = sandbox.Hotel{Number: 1, Name: "Hotel Aurora", Currency: money.EUR, Zone: time.UTC}

func startMarket(t *testing.T) *market {
	m := new(market)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.gate.RLock()
		defer m.gate.RUnlock()
		m.box.ServeHTTP(w, r)
	}))
	t.Cleanup(web.Close)
	m.Server = servertest.Start(t, storetest.SQLite(t), func(c *server.Config) {
		c.ProviderURLs = sandbox.URLs(web.URL)
		m.box = sandbox.New(sandbox.Market{Clock: c.Now, Hotels: []sandbox.Hotel{aurora}, Offers: undercutOffers})
	})
	m.HurryProviders()
	return m
}

func undercutOffers(_ sandbox.Hotel, _ parity.Stay, at parity.Source) []parity.Reading {
	offer := func(channel parity.Channel, price money.Minor) parity.Reading {
		return parity.Reading{
			Channel: channel,
			Offer:   parity.Offer{Price: price, RoomLabel: "Double", RoomRef: "1", RatePlanRef: "7"},
		}
	}

	switch at {
	case parity.BookingEngine:
		return []parity.Reading{offer(parity.Direct, 20000)}
	case parity.SellerPage:
		return []parity.Reading{offer("booking", 17000)}
	default:
		return []parity.Reading{offer(parity.Direct, 20000), offer("booking", 17000)}
	}
}

// savedPage is the least of a hotel's page on Booking.com that has a price.
func savedPage(night chrono.Date, euros int) string {
	return fmt.Sprintf(`<html><script>env = {
		b_selected_currency: 'EUR', b_checkin_date: '%s', b_checkout_date: '%s', b_search_config: {"b_adults_total":2},
		b_rooms_available_and_soldout: [{"b_id":11,"b_name":"Deluxe Double","b_blocks":[{"b_block_id":"11_22_2_0_0",
		"b_price_breakdown_simplified":{"b_total_price":[{"b_raw_value_user_currency":%d}]}}]}],
		};</script>`, night, night+1, euros)
}

func TestAFreshHotelGetsFromAKeyToAFinding(t *testing.T) {
	t.Parallel()
	m, b := startMarket(t), browsertest.Start(t)
	b.Open(signInLink(t, m.Server, m.NewAccount().Actor.User))
	b.Click("Add hotel")
	b.Fill("Hotel name", aurora.Name)
	b.Fill("Time zone", "Europe/Prague")
	b.Click("Save hotel")
	b.Click("Connect Google Hotels")
	b.Fill("API key", "mistyped")
	b.Click("Save key and find hotel")
	b.See("the key was not accepted")
	b.Inspect("sources-bad-key")
	b.Click("Overview")
	b.See("SerpApi is paused")
	b.Screenshot("sources-paused-overview")
	b.Click("Go to Source keys")
	b.Inspect("sources-paused")
	b.Click("Link Hotel Aurora")
	b.Fill("API key", sandbox.Key)
	b.Click("Save key and find hotel")
	b.Inspect("sources-matches")
	b.Click("This is my hotel")
	b.See("New findings: 1.")
	b.Inspect("sources-linked")
	b.Click("All checks")
	b.Inspect("sources-log")
	b.Click("Source keys")
	b.Click("Test connection")
	b.See("SerpApi accepted the key.")
	b.Screenshot("sources-keys")

	b.Click("Calendar")
	b.Click("−15.0%")
	m.gate.Lock()
	release := sync.OnceFunc(m.gate.Unlock)
	defer release()
	b.Click("Check now")
	b.See("Checking now")
	b.Screenshot("sources-checking")
	release()
	b.See("The check is done")
	b.Inspect("sources-checked")
	b.Click("See the night")
	b.Click("Findings")
	b.See("Booking.com")

	b.Click("Settings")
	b.Click("Sources")
	b.Click("Upload a saved page")
	b.Inspect("sources-saved-page")
	path, savedAt := filepath.Join(t.TempDir(), "aurora.html"), time.Now().Add(-10*time.Minute).Truncate(time.Second)
	night := m.Now().Date(time.UTC) + 200
	must(t, os.WriteFile(path, []byte(savedPage(night, 150)), 0o600))
	must(t, os.Chtimes(path, savedAt, savedAt))
	b.Attach("Saved page", path)
	b.Click("Upload page")
	b.See("Read 1 price.")
	b.Click("See the night")
	if page := b.Text("main"); !strings.Contains(page, "read 10 min ago") || !strings.Contains(page, "€150.00") {
		t.Errorf("the night does not have the file's price at the file's time:\n%s", page)
	}
}

func TestALinkedEngineShowsWhatItReadsBesideTheHotelsSite(t *testing.T) {
	t.Parallel()
	m, b := startMarket(t), browsertest.Start(t)
	h := m.NewAccount().NewHotel(aurora.Name)
	h.OK("PUT", "/sources/apaleo", api.KeyChange{Credentials: sandbox.Credentials(providers.Named("apaleo"))})

	b.Open(signInLink(t, m.Server, h.Actor.User))
	b.Open(m.URL + h.Path + sourcesPage + "/apaleo")
	b.Click("List the key’s properties")
	b.Click("This is my hotel")
	b.See("What is read from your engine")
	b.See("€200.00")
	b.See("rate plan ")

	b.Fill("Your booking page", "https://book.hotel.example/aurora")
	b.Click("Save details")
	b.See("Compare on your site")
	b.Inspect("sources-engine-sample")
	link := browsertest.Eval[string](b, `document.querySelector('main a[target]').href`)
	if !strings.HasPrefix(link, "https://book.hotel.example/aurora") {
		t.Errorf("the link to the site is %s", link)
	}

	b.Click("These are my prices")
	b.Inspect("sources-engine-linked")
}

// sourcesFixture is a hotel with one finding and no source, and two of its users.
type sourcesFixture struct {
	*market
	hotel         *servertest.Hotel
	admin, member *client
	sources       string // the paths of two pages
	finding       string
}

func newSourcesFixture(t *testing.T) sourcesFixture {
	t.Parallel()
	m := startMarket(t)
	h := m.NewAccount().NewHotel(aurora.Name)
	h.Check(h.Reading(parity.Direct, parity.Google, 1, 20000), h.Reading("booking", parity.Google, 1, 17000))

	return sourcesFixture{
		market:  m,
		hotel:   h,
		admin:   signedIn(t, m.Server, h.Actor.User),
		member:  signedIn(t, m.Server, invite(t, h.Account, account.Member).ID),
		sources: h.Path + sourcesPage,
		finding: "/findings/" + h.Findings()[0].ID.String(),
	}
}

const formRefused = http.StatusUnprocessableEntity

func TestWithoutASourceThePagesSayWhatToDo(t *testing.T) {
	f := newSourcesFixture(t)

	f.member.post(f.finding+"/check").want(t, formRefused, "There is no source to read", f.sources, f.finding)
	f.member.get(f.sources+"/serpapi").want(t, http.StatusOK, "Ask an administrator")
	f.member.get(f.sources+"/engine-sample").want(t, http.StatusOK, "no booking engine linked")
	f.member.get(f.sources+"/nobody").want(t, http.StatusNotFound)
}

func TestThePlansFormNamesWhatIsWrongAndSavesWhatIsRight(t *testing.T) {
	f := newSourcesFixture(t)
	plan := []string{"nightsAhead", "2", "partySizes", "2"}

	f.member.get(f.sources).want(t, http.StatusOK, "your own country, CZ")
	f.member.post(f.sources, "nightsAhead", "2").want(t, formRefused, "at least one party size")
	f.member.post(f.sources, append(plan, "country", "Narnia")...).want(t, formRefused, "ISO 3166", "Narnia")
	f.member.submit(f.sources, append(plan, "country", "gb", "stayLengths", "7")...).
		want(t, http.StatusOK, `value="GB"`, `name="stayLengths" value="7" checked`, "shopped from United Kingdom")
}

func TestAKeysBudgetIsShownAsItIsSpent(t *testing.T) {
	f := newSourcesFixture(t)
	const key = sourcesPage + "/serpapi"

	f.admin.submit(key, "apiKey", sandbox.Key, "monthlyBudget", "40").
		want(t, http.StatusOK, "accepted the key", "0 of 40 reads")
	f.admin.post(key+"/budget", "monthlyBudget", "").want(t, formRefused, "whole number")
	f.member.post(f.sources+"/serpapi/search", "name", "Nowhere").want(t, http.StatusOK, "no hotel by that name")
	f.admin.submit(key+"/budget", "monthlyBudget", "60").want(t, http.StatusOK, "1 of 60 reads")

	f.box.Fail("serpapi", source.Unavailable)
	f.member.post(f.sources+"/serpapi/search", "name", "Aurora").
		want(t, http.StatusServiceUnavailable, "not available", `value="Aurora"`)

	f.admin.submit(key+"/budget", "monthlyBudget", "1")
	f.member.submit(f.sources+"/serpapi", "id", "elsewhere").want(t, http.StatusOK, "Budget used up")
	f.member.get("/").want(t, http.StatusOK, "at SerpApi is used up")
	f.member.submit(f.sources+"/serpapi", "id", "here").want(t, http.StatusOK, "their findings withdrawn")
}

// linkEngineAndPage goes through the forms that link the hotel to Apaleo and to its page on Booking.com.
func (f sourcesFixture) linkEngineAndPage(t *testing.T) {
	f.admin.post(f.sources+"/apaleo/key", "clientId", sandbox.Key, "clientSecret", sandbox.Key).
		want(t, http.StatusOK, "This is my hotel")
	f.admin.submit(f.sources+"/apify/key", "token", sandbox.Key)

	f.member.post(f.sources+"/apify", "id", "not an address").want(t, formRefused, "aria-invalid")
	f.member.submit(f.sources+"/apify", "id", aurora.Reference("apify")[source.HotelIDField]).
		want(t, http.StatusOK, "Link the booking engine")
	f.member.submit(f.sources+"/apaleo", "id", "1", "name", aurora.Name+markup)
}

func TestSourcesAreLinkedAndRemovedWithoutScripts(t *testing.T) {
	f := newSourcesFixture(t)

	f.admin.submit(f.sources+"/mews/key", "client", sandbox.Key).
		want(t, http.StatusOK, "once a hotel is linked", "Configuration ID")
	f.linkEngineAndPage(t)
	staysText(t, f.member.get(f.sources))
	staysText(t, f.member.get(f.sources+"/engine-sample"))

	f.member.submit(f.sources+"/apify/unlink").want(t, http.StatusOK, "No seller")
	f.admin.submit(sourcesPage + "/apaleo/remove")
	f.member.get(f.sources).want(t, http.StatusOK, "Nothing is read automatically yet")

	audit := f.admin.get("/settings/audit").want(t, http.StatusOK, "Source key saved", "Source unlinked")
	if strings.Contains(audit.body, sandbox.Key) {
		t.Error("the audit log shows a key")
	}
}

func TestAnAlertRuleIsOutOfReachUntilTheEngineAndThePageAreLinked(t *testing.T) {
	f := newSourcesFixture(t)
	const outOfReach = "This rule will send nothing by itself"
	alerts := f.hotel.Path + "/settings/alerts"

	f.member.get(alerts).want(t, http.StatusOK, outOfReach)
	f.linkEngineAndPage(t)
	if strings.Contains(f.member.get(alerts).body, outOfReach) {
		t.Error("the engine and the page can confirm, yet the rule is out of reach")
	}
}

func TestACheckThatFailsSaysWhyOnItsPageInTheLogAndOnTheOverview(t *testing.T) {
	f := newSourcesFixture(t)
	f.linkEngineAndPage(t)
	f.box.Fail("apify", source.QuotaUsedUp)

	progress := f.member.post(f.finding+"/check").want(t, http.StatusSeeOther).header.Get("Location")
	servertest.Eventually(t, "the check ends", func() bool {
		return !strings.Contains(f.member.get(progress).body, "data-refresh")
	})
	f.member.get(progress).want(t, http.StatusOK, "The check failed", "quota is used up", `href="`+f.finding+`"`)
	f.member.get(f.hotel.Path+"/settings/checks?status=failed").want(t, http.StatusOK, "quota is used up")
	f.member.get("/").want(t, http.StatusOK, "Apify is paused")

	yesterday := fmt.Sprintf("%s/calendar/%s/2/check", f.hotel.Path, f.hotel.Today-1)
	f.member.post(yesterday).want(t, formRefused, "The night must be from tonight")
	f.member.post(f.sources+"/saved-page", "savedAt", "noon").want(t, formRefused, "is not a date and a time")
}

const sourcesPage = "/settings/sources"

func TestFreshPricesAloneAreNotParity(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	h := s.NewAccount().NewHotel(aurora.Name)
	c := signedIn(t, s, h.Actor.User)
	h.Check(h.Reading("booking", parity.Google, 1, 17000))
	if page := c.get("/").want(t, http.StatusOK, "Nothing compared"); page.text(t, ".figures") != "" {
		t.Error("the overview counts no undercuts, though it has compared nothing")
	}
	h.Check(h.Pair("booking", 2, 20000, 20000)...)
	c.get("/").want(t, http.StatusOK, "1 stay not compared", "hotels read in the last 36 hours")
	other := h.NewHotel("Villa Marisol")
	other.Check(other.Reading("booking", parity.Google, 1, 17000))
	c.get("/").want(t, http.StatusOK, "1 of them with nothing compared")

	for i := range 12 {
		h.NewHotel(fmt.Sprint("Inn ", i))
	}
	page := c.get("/?search=marisól").want(t, http.StatusOK, "Find a hotel by name")
	if strings.TrimSpace(page.text(t, "tbody th")) != "Villa Marisol" {
		t.Errorf("the search found %q", page.text(t, "tbody"))
	}
}
