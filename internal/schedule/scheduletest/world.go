// Package scheduletest runs a server against the sandbox's providers, for the tests of automatic checks.
package scheduletest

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

// Price is what every channel asks for a night, until a test changes it.
const Price money.Minor = 20000

// Prices is what a test has changed in the market. Each map goes by the arrival.
type Prices struct {
	Own       map[chrono.Date]money.Minor // a night, at the engine and on Google
	Booking   map[chrono.Date]money.Minor
	MinNights map[chrono.Date]int // that the hotel and Booking.com sell

	Official    money.Minor // the hotel's price on Google, if that is another than Own
	HiddenHotel bool        // Google lists no price of the hotel's own
}

// World is a server, a market of twelve hotels, and an account to watch them with.
type World struct {
	*servertest.Server
	Account *servertest.Account
	Sandbox *sandbox.Sandbox
	Listed  []sandbox.Hotel

	mutex  sync.Mutex
	prices Prices
	holds  map[string]chan struct{} // a provider answers once its channel is closed
	held   int
}

// Story is a test in an account of its own. It may move the clock.
type Story func(t *testing.T, w *World)

// Run plays stories one after another on one server for each database, as subtests named after their functions.
func Run(t *testing.T, stories ...Story) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := start(t, at)
		for _, story := range stories {
			name := runtime.FuncForPC(reflect.ValueOf(story).Pointer()).Name()
			t.Run(name[strings.LastIndex(name, ".")+1:], func(t *testing.T) { w.play(t, story) })
		}
	})
}

func start(t *testing.T, at store.Location) *World {
	w := new(World)
	prague, err := time.LoadLocation("Europe/Prague")
	servertest.Must(t, err)
	for i := range uint32(12) {
		name := fmt.Sprintf("Hotel %c", 'A'+i)
		w.Listed = append(w.Listed, sandbox.Hotel{Number: i + 1, Name: name, Currency: money.EUR, Zone: prague})
	}

	web := httptest.NewServer(w)
	t.Cleanup(web.Close)
	w.Server = servertest.Start(t, at, func(config *server.Config) {
		config.ProviderURLs = sandbox.URLs(web.URL)
		w.Sandbox = sandbox.New(sandbox.Market{
			Clock:  config.Now,
			Hotels: w.Listed,
			Offers: w.Offers,
			Rates:  map[money.Currency]money.Rate{"CZK": "25", "ALL": "100"},
		})
	})
	w.HurryProviders()
	return w
}

// play starts each story on the morning of a month's first day, so that its budgets are whole.
func (w *World) play(t *testing.T, story Story) {
	outer := w.T
	w.T = t
	defer func() { w.T = outer }()

	// The keys go with the story, or its hotels would be read during the next.
	defer func() {
		_, err := w.DB.Exec(t.Context(), store.Unscoped, `DELETE FROM provider_keys`)
		servertest.Must(t, err)
	}()

	_, nextMonth := plan.Month(w.Now())
	w.Clock.Advance(nextMonth.Sub(w.Now()) + 8*time.Hour)
	w.Account = w.NewAccount()
	w.Change(func(prices *Prices) {
		*prices = Prices{
			Own:       map[chrono.Date]money.Minor{},
			Booking:   map[chrono.Date]money.Minor{},
			MinNights: map[chrono.Date]int{},
		}
		w.holds = map[string]chan struct{}{}
		w.held = 0
	})
	story(t, w)
}

// Change edits the market.
func (w *World) Change(edit func(*Prices)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	edit(&w.prices)
}

// Offers is what a source shows of a stay, at any of the hotels.
func (w *World) Offers(_ sandbox.Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
	w.mutex.Lock()
	defer w.mutex.Unlock()

	if stay.Nights < w.prices.MinNights[stay.Date] {
		return nil
	}

	var offers []parity.Reading
	add := func(channel parity.Channel, nightly money.Minor) {
		price := nightly * money.Minor(stay.Nights)
		offer := parity.Offer{Price: price, RoomLabel: "Double", RoomRef: "1", RatePlanRef: "7"}
		offers = append(offers, parity.Reading{Channel: channel, Offer: offer})
	}

	own := cmp.Or(w.prices.Own[stay.Date], Price)
	if at == parity.BookingEngine {
		add(parity.Direct, own)
		return offers
	}
	if at == parity.Google && !w.prices.HiddenHotel {
		add(parity.Direct, cmp.Or(w.prices.Official, own))
	}
	add("booking", cmp.Or(w.prices.Booking[stay.Date], Price))
	return offers
}

func (w *World) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	provider := strings.Split(request.URL.Path, "/")[1]

	w.mutex.Lock()
	hold := w.holds[provider]
	if hold != nil {
		w.held++
	}
	w.mutex.Unlock()

	if hold != nil {
		<-hold
	}
	w.Sandbox.ServeHTTP(reply, request)
}

// Hold keeps a provider's answers back until release is called.
func (w *World) Hold(provider string) (release func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()

	hold := make(chan struct{})
	w.holds[provider] = hold
	release = sync.OnceFunc(func() { close(hold) })
	w.T.Cleanup(release)
	return release
}

// Held counts the requests that Hold has kept back.
func (w *World) Held() int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.held
}

// WaitForHeld returns once so many requests have been kept back.
func (w *World) WaitForHeld(requests int) {
	w.T.Helper()
	servertest.Eventually(w.T, "requests reach the provider", func() bool { return w.Held() >= requests })
}

// Pass lets time go by, with every check that falls due.
func (w *World) Pass(duration time.Duration) {
	w.T.Helper()
	until := w.Now().Add(duration)

	for {
		next, err := w.Schedule.CatchUp(w.T.Context())
		servertest.Must(w.T, err)
		if w.Now() >= until {
			return
		}
		w.Clock.Advance(max(0, min(next, until).Sub(w.Now())))
	}
}

// SetKey stores the key that the sandbox accepts.
func (w *World) SetKey(provider string, budget int) {
	w.T.Helper()
	change := api.KeyChange{Credentials: sandbox.Credentials(providers.Named(provider)), Budget: &budget}
	w.Account.OK("PUT", "/sources/"+provider, change)
}

// Provider is the state of one of the account's keys.
func (w *World) Provider(name string) api.ProviderStatus {
	w.T.Helper()
	all := servertest.Call[store.List[api.ProviderStatus]](w.Account, "GET", "/sources", nil).Items
	return all[slices.IndexFunc(all, func(p api.ProviderStatus) bool { return p.Name == name })]
}
