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
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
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
	offers := func(_ sandbox.Hotel, _ parity.Stay, at parity.Source) []parity.Reading {
		both := []parity.Reading{{Channel: parity.Direct, Offer: parity.Offer{Price: 20000, RoomLabel: "Double", RoomRef: "1", RatePlanRef: "7"}},
			{Channel: "booking", Offer: parity.Offer{Price: 17000, RoomLabel: "Double", RoomRef: "1", RatePlanRef: "7"}}}
		return map[parity.Source][]parity.Reading{parity.Google: both, parity.BookingEngine: both[:1], parity.SellerPage: both[1:]}[at]
	}
	m.Server = servertest.Start(t, storetest.SQLite(t), func(c *server.Config) {
		c.ProviderURLs = sandbox.URLs(web.URL)
		m.box = sandbox.New(sandbox.Market{Clock: c.Now, Hotels: []sandbox.Hotel{aurora}, Offers: offers})
	})
	m.HurryProviders()
	return m
}

// savedPage is the least of a hotel's page on Booking.com that has a price.
func savedPage(night chrono.Date, euros int) string {
	return fmt.Sprintf(`<html><script>env = {b_selected_currency: 'EUR', b_checkin_date: '%s', b_checkout_date: '%s', b_search_config: {"b_adults_total":2},
		b_rooms_available_and_soldout: [{"b_id":11,"b_name":"Deluxe Double","b_blocks":[{"b_block_id":"11_22_2_0_0",
		"b_price_breakdown_simplified":{"b_total_price":[{"b_raw_value_user_currency":%d}]}}]}],
		};</script>`, night, night+1, euros)
}

func TestFromAFreshHotelToAFinding(t *testing.T) {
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

func TestSourcesWithoutScripts(t *testing.T) {
	t.Parallel()
	m := startMarket(t)
	h := m.NewAccount().NewHotel(aurora.Name)
	admin, member := signedIn(t, m.Server, h.Actor.User), signedIn(t, m.Server, invite(t, h.Account, account.Member).ID)
	sources := h.Path + sourcesPage
	h.Check(h.Reading(parity.Direct, parity.Google, 1, 20000), h.Reading("booking", parity.Google, 1, 17000))
	finding := "/findings/" + h.Findings()[0].ID.String()
	const outOfReach = "This rule will send nothing by itself"

	member.post(finding+"/check").want(t, http.StatusUnprocessableEntity, "There is no source to read", sources, finding)
	member.get(sources+"/serpapi").want(t, http.StatusOK, "Ask an administrator")
	member.get(sources+"/nobody").want(t, http.StatusNotFound)
	member.get(h.Path+"/settings/alerts").want(t, http.StatusOK, outOfReach)

	member.post(sources, "nightsAhead", "2").want(t, http.StatusUnprocessableEntity, "at least one party size")
	member.post(sources, "nightsAhead", "2", "partySizes", "2", "country", "Narnia").want(t, http.StatusUnprocessableEntity, "ISO 3166", "Narnia")
	member.submit(sources, "nightsAhead", "2", "partySizes", "2", "country", "gb").want(t, http.StatusOK, `value="GB"`)

	admin.submit(sourcesPage+"/serpapi", "apiKey", sandbox.Key, "monthlyBudget", "40").want(t, http.StatusOK, "accepted the key", "0 of 40 reads")
	admin.post(sourcesPage+"/serpapi/budget", "monthlyBudget", "").want(t, http.StatusUnprocessableEntity, "whole number")
	member.post(sources+"/serpapi/search", "name", "Nowhere").want(t, http.StatusOK, "no hotel by that name")
	admin.submit(sourcesPage+"/serpapi/budget", "monthlyBudget", "60").want(t, http.StatusOK, "1 of 60 reads")
	m.box.Fail("serpapi", source.Unavailable)
	member.post(sources+"/serpapi/search", "name", "Aurora").want(t, http.StatusServiceUnavailable, "not available", `value="Aurora"`)

	admin.post(sources+"/apaleo/key", "clientId", sandbox.Key, "clientSecret", sandbox.Key).want(t, http.StatusOK, "This is my hotel")
	admin.submit(sources+"/mews/key", "client", sandbox.Key).want(t, http.StatusOK, "once a hotel is linked", "Configuration ID")
	admin.submit(sources+"/apify/key", "token", sandbox.Key)
	member.post(sources+"/apify", "id", "not an address").want(t, http.StatusUnprocessableEntity, "aria-invalid")
	member.submit(sources+"/apify", "id", aurora.Reference("apify")[source.HotelIDField]).want(t, http.StatusOK, "Link the booking engine")
	member.submit(sources+"/apaleo", "id", "1", "name", aurora.Name+markup)
	staysText(t, member.get(sources))
	if strings.Contains(member.get(h.Path+"/settings/alerts").body, outOfReach) {
		t.Error("the engine and the page can confirm, yet the rule is out of reach")
	}

	m.box.Fail("apify", source.QuotaUsedUp)
	progress := member.post(finding+"/check").want(t, http.StatusSeeOther).header.Get("Location")
	servertest.Eventually(t, "the check ends", func() bool { return !strings.Contains(member.get(progress).body, "data-refresh") })
	member.get(progress).want(t, http.StatusOK, "The check failed", "quota is used up", `href="`+finding+`"`)
	member.get(h.Path+"/settings/checks?status=failed").want(t, http.StatusOK, "quota is used up")
	member.get("/").want(t, http.StatusOK, "Apify is paused")
	member.post(h.Path+"/calendar/"+(h.Today-1).String()+"/2/check").want(t, http.StatusUnprocessableEntity, "The night must be from tonight")
	member.post(sources+"/saved-page", "savedAt", "noon").want(t, http.StatusUnprocessableEntity, "is not a date and a time")

	member.submit(sources+"/apify/unlink").want(t, http.StatusOK, "No seller")
	admin.submit(sourcesPage + "/apaleo/remove")
	member.get(sources).want(t, http.StatusOK, "Nothing is read automatically yet")
	if log := admin.get("/settings/audit").want(t, http.StatusOK, "Source key saved", "Source budget changed", "Source unlinked"); strings.Contains(log.body, sandbox.Key) {
		t.Error("the audit log shows a key")
	}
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
	if page := c.get("/?search=marisól").want(t, http.StatusOK, "Find a hotel by name"); strings.TrimSpace(page.text(t, "tbody th")) != "Villa Marisol" {
		t.Errorf("the search found %q", page.text(t, "tbody"))
	}
}
