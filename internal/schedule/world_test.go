package schedule_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// world is a server and a market in which every price is 200 euros until a test changes it.
type world struct {
	*servertest.Server
	box    *sandbox.Sandbox
	hotels []sandbox.Hotel

	mutex        sync.Mutex
	booking      map[chrono.Date]money.Minor
	hidesHotel   bool                     // on Google
	holds        map[string]chan struct{} // a provider answers once its channel is closed
	requestsHeld int
}

func newWorld(t *testing.T, at store.Location) *world {
	w := &world{booking: map[chrono.Date]money.Minor{}, holds: map[string]chan struct{}{}}
	prague, err := time.LoadLocation("Europe/Prague")
	servertest.Must(t, err)
	for i := range uint32(12) {
		w.hotels = append(w.hotels, sandbox.Hotel{Number: i + 1, Name: fmt.Sprintf("Hotel %c", 'A'+i), Currency: money.EUR, Zone: prague})
	}
	web := httptest.NewServer(w)
	t.Cleanup(web.Close)
	w.Server = servertest.Start(t, at, func(config *server.Config) {
		config.ProviderURLs = sandbox.URLs(web.URL)
		w.box = sandbox.New(sandbox.Market{Clock: config.Now, Hotels: w.hotels, Offers: w.offers, Rates: map[money.Currency]money.Rate{"CZK": "25", "ALL": "100"}})
	})
	w.HurryProviders()
	_, nextMonth := plan.Month(w.Now())
	w.Clock.Advance(nextMonth.Sub(w.Now()) + 8*time.Hour)
	return w
}

func (w *world) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	var hold chan struct{}
	w.edit(func() {
		if hold = w.holds[strings.Split(request.URL.Path, "/")[1]]; hold != nil {
			w.requestsHeld++
		}
	})
	if hold != nil {
		<-hold
	}
	w.box.ServeHTTP(reply, request)
}

func (w *world) edit(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
}

// hold keeps a provider's answers back until release is called.
func (w *world) hold(provider string) (release func()) {
	hold := make(chan struct{})
	w.edit(func() { w.holds[provider] = hold })
	release = sync.OnceFunc(func() { close(hold) })
	w.T.Cleanup(release)
	return release
}

func (w *world) waitForHeld(requests int) {
	w.T.Helper()
	servertest.Eventually(w.T, "requests reach the provider", func() (reached bool) {
		w.edit(func() { reached = w.requestsHeld >= requests })
		return reached
	})
}

func (w *world) offers(_ sandbox.Hotel, stay parity.Stay, at parity.Source) (offers []parity.Reading) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	add := func(channel parity.Channel, price money.Minor) {
		offers = append(offers, parity.Reading{Channel: channel, Offer: parity.Offer{Price: price, RoomLabel: "Double", RoomRef: "1", RatePlanRef: "7"}})
	}
	if at == parity.BookingEngine || at == parity.Google && !w.hidesHotel {
		add(parity.Direct, 20000)
	}
	if at != parity.BookingEngine {
		add("booking", cmp.Or(w.booking[stay.Date], 20000))
	}
	return offers
}

// pass lets time go by, with every check that falls due.
func (w *world) pass(duration time.Duration) {
	w.T.Helper()
	for until := w.Now().Add(duration); ; {
		next, err := w.Schedule.CatchUp(w.T.Context())
		servertest.Must(w.T, err)
		if w.Now() >= until {
			return
		}
		w.Clock.Advance(max(0, min(next, until).Sub(w.Now())))
	}
}

type hotel struct {
	*servertest.Hotel
	known sandbox.Hotel
}

// newHotel is the market's hotel of that position, watched for so many nights.
func (w *world) newHotel(a *servertest.Account, position, nights int) hotel {
	h := hotel{a.NewHotel(w.hotels[position].Name), w.hotels[position]}
	h.OK("PUT", h.Path+"/check-plan", api.CheckPlan{NightsAhead: nights, PartySizes: []int{2}})
	return h
}

func setKey(a *servertest.Account, provider string, budget int) {
	a.Server.T.Helper()
	a.OK("PUT", "/sources/"+provider, api.KeyChange{Credentials: sandbox.Credentials(providers.Named(provider)), Budget: &budget})
}

func (h hotel) link(names ...string) {
	h.Server.T.Helper()
	for _, name := range names {
		h.OK("PUT", h.Path+"/sources/"+name, api.LinkChange{Reference: h.known.Reference(name)})
	}
}

func (h hotel) connect(names ...string) {
	h.Server.T.Helper()
	for _, name := range names {
		setKey(h.Account, name, 250)
	}
	h.link(names...)
}

// mapRatePlans says that the engine's rate and Booking.com's have the same terms.
func (h hotel) mapRatePlans() {
	h.OK("PUT", h.Path+"/rate-plans", `{"ratePlans": [{"name": "Basic", "board": "room_only", "cancellation": "no_free_cancellation"}], "mappings": [
		{"channel": "direct", "ratePlanRef": "7", "ratePlan": "Basic"}, {"channel": "booking", "ratePlanRef": "7", "ratePlan": "Basic"}]}`)
}

func (h hotel) log(query string) []api.CheckRun {
	h.Server.T.Helper()
	return servertest.Call[store.List[api.CheckRun]](h.Account, "GET", h.Path+"/check-runs?limit=1000&"+query, nil).Items
}

func (h hotel) sources() api.HotelSources {
	h.Server.T.Helper()
	return servertest.Call[api.HotelSources](h.Account, "GET", h.Path+"/sources", nil)
}

func (h hotel) expectProblems(kinds ...string) {
	h.Server.T.Helper()
	var got []string
	for _, problem := range h.sources().Problems {
		got = append(got, string(problem.Kind))
	}
	if !slices.Equal(got, kinds) {
		h.Server.T.Fatalf("the set-up has the problems %v, not %v", h.sources().Problems, kinds)
	}
}

func (h hotel) expectFinding(trust parity.Trust, status parity.Status) api.Finding {
	h.Server.T.Helper()
	found := h.Findings()
	if len(found) != 1 || found[0].Trust != trust || found[0].Status != status {
		h.Server.T.Fatalf("expected one finding, %s and %s: %+v\nthe log: %+v", trust, status, found, h.log(""))
	}
	return found[0]
}

func providerStatus(a *servertest.Account, name string) api.ProviderStatus {
	a.Server.T.Helper()
	all := servertest.Call[store.List[api.ProviderStatus]](a, "GET", "/sources", nil).Items
	return all[slices.IndexFunc(all, func(p api.ProviderStatus) bool { return p.Name == name })]
}

// stories runs each on both databases. They share a server, so each one's keys go when it ends.
func stories(t *testing.T, all ...func(*testing.T, *world, *servertest.Account)) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newWorld(t, at)
		for _, story := range all {
			name := runtime.FuncForPC(reflect.ValueOf(story).Pointer()).Name()
			t.Run(name[strings.LastIndex(name, ".")+1:], func(t *testing.T) {
				defer func(outer testing.TB) { w.T = outer }(w.T)
				w.T = t
				a := w.NewAccount()
				story(t, w, a)
				_, err := w.DB.Exec(t.Context(), store.Unscoped, `DELETE FROM provider_keys`)
				servertest.Must(t, err)
				w.edit(func() { clear(w.booking); clear(w.holds); w.hidesHotel, w.requestsHeld = false, 0 })
			})
		}
	})
}
