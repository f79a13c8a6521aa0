package sandbox

import (
	"errors"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

var (
	lipa   = Hotel{Number: 7, Name: "Hotel Lípa", Currency: "CZK", Zone: time.FixedZone("", -5*60*60)}
	mara   = Hotel{Number: 8, Name: "Mara Lodge", Currency: "KES"}
	closed = Hotel{Number: 9, Name: "Closed", Currency: "CZK"}

	openNight    = sourcetest.Asked.Stay.Date
	soldOutNight = openNight + 1
	minimumNight = openNight + 7 // only three nights or more are sold
)

func offers(hotel Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
	if hotel == closed || stay.Date != openNight && stay.Date != minimumNight {
		return nil
	}
	if stay.Date == minimumNight && stay.Nights < 3 {
		return []parity.Reading{{Channel: parity.Direct, SoldOut: true, Offer: parity.Offer{MinNights: 3}}}
	}

	nights := money.Minor(stay.Nights)
	direct := parity.Reading{Channel: parity.Direct, Offer: parity.Offer{
		Price:                 2400_00*nights + 40,
		PreTaxPrice:           2100_00 * nights,
		RoomLabel:             "Double",
		RoomRef:               "D",
		RatePlanRef:           "R",
		Board:                 parity.Breakfast,
		Cancellation:          parity.FreeCancellation,
		FreeCancellationUntil: stay.Date - 1,
	}}
	seller := direct
	seller.Channel = "booking"
	seller.Price = 2200_00 * nights
	seller.Deal = parity.SellerFunded

	switch at {
	case parity.BookingEngine:
		return []parity.Reading{direct}
	case parity.SellerPage:
		return []parity.Reading{seller}
	default:
		return []parity.Reading{direct, seller}
	}
}

// world is the sandbox, and one provider's connection to it.
type world struct {
	*Sandbox
	t        *testing.T
	now      atomic.Int64
	network  *source.Network
	provider *source.Provider
	query    source.Query
}

func newWorld(t *testing.T, provider string) *world {
	w := &world{t: t, provider: providers.Named(provider)}
	w.now.Store(int64(sourcetest.Asked.At))
	clock := func() chrono.Instant { return chrono.Instant(w.now.Load()) }

	w.Sandbox = New(Market{
		Clock:  clock,
		Hotels: []Hotel{lipa, mara, closed},
		Offers: offers,
		Rates:  map[money.Currency]money.Rate{"CZK": "24.25", "AED": "4.27", "KES": "100"},
	})
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)

	w.network = source.NewNetwork(source.Options{
		Clock:   clock,
		URLs:    URLs(server.URL),
		Offline: true,
		Pause:   sourcetest.NoPause,
	})
	w.query = sourcetest.Query("")
	w.query.Hotel = lipa.Reference(provider)
	w.query.Zone = lipa.Zone
	return w
}

func (w *world) connectWith(credentials source.Values) *source.Connection {
	connection, err := w.network.Connect(w.provider, credentials)
	if err != nil {
		w.t.Fatal(err)
	}
	return connection
}

func (w *world) connect() *source.Connection { return w.connectWith(Credentials(w.provider)) }

func (w *world) read() ([]parity.Reading, error) { return w.connect().Read(w.t.Context(), w.query) }

func (w *world) wantRead(want string) {
	w.t.Helper()

	readings, err := w.read()
	if got := sourcetest.Describe(readings, err); got != want {
		w.t.Errorf("got\n%s\nwant\n%s\nerror: %v", got, want, err)
	}
}

// eachProvider runs a test for the providers that read the given sources, or else for all.
func eachProvider(t *testing.T, test func(*testing.T, *world), sources ...parity.Source) {
	for _, provider := range providers.All {
		if provider.Connect != nil && (sources == nil || slices.Contains(sources, provider.Reads)) {
			t.Run(provider.Name, func(t *testing.T) { test(t, newWorld(t, provider.Name)) })
		}
	}
}

func TestEveryProviderReadsWhatItsProtocolCanSay(t *testing.T) {
	const (
		free     = " free until 2027-01-04"
		onGoogle = "direct 2400.00 CZK (2100.00)" + free + "\nbooking 2200.00 CZK (2100.00)" + free
		engine   = "direct 2400.40 CZK (2100.00) 'Double' D/R"
	)
	want := map[string]string{
		"serpapi":    onGoogle,
		"searchapi":  onGoogle,
		"dataforseo": strings.ReplaceAll(onGoogle, " (2100.00)", ""),
		"apaleo":     engine + free,
		"mews":       engine,
		"cloudbeds":  engine,
		"siteminder": engine + " breakfast" + free,
		"previo":     "direct 2400.40 CZK 'Double' D/R breakfast",
		"apify":      "booking 2200.00 CZK (2100.00) 'Double' D/R breakfast" + free + " seller_funded",
	}

	eachProvider(t, func(t *testing.T, w *world) {
		if err := w.connect().Test(t.Context(), w.query.Hotel); err != nil {
			t.Error(err)
		}
		w.wantRead(want[w.provider.Name])

		if paid := w.PaidReads(w.provider.Name); paid > 1 || (paid == 1) != w.provider.Paid {
			t.Errorf("a test and a read cost %d", paid)
		}
	})
}

func TestEveryProviderGivesTheWholePriceOfALongerStay(t *testing.T) {
	want := map[parity.Source]money.Minor{
		parity.Google:        7200_00,
		parity.BookingEngine: 7200_40,
		parity.SellerPage:    6600_00,
	}

	eachProvider(t, func(t *testing.T, w *world) {
		w.query.Stay = parity.Stay{Date: minimumNight, Nights: 3, Occupancy: 2}

		readings, err := w.read()
		if err != nil {
			t.Fatal(err)
		}
		if r := readings[0]; r.Stay != w.query.Stay || r.Source != w.provider.Reads || r.Price != want[r.Source] {
			t.Errorf("got %+v", r)
		}
	})
}

func TestOnlyAnEngineSaysThatANightIsSoldOut(t *testing.T) {
	eachProvider(t, func(_ *testing.T, w *world) {
		w.query.Stay.Date = soldOutNight

		if w.provider.Reads == parity.BookingEngine {
			w.wantRead("direct sold out")
		} else {
			w.wantRead("empty")
		}
	})
}

func TestEnginesReportAMinimumStayIfTheyCanTell(t *testing.T) {
	eachProvider(t, func(_ *testing.T, w *world) {
		w.query.Stay.Date = minimumNight

		if w.provider.Name == "siteminder" {
			w.wantRead("direct sold out")
		} else {
			w.wantRead("direct sold out under 3 nights")
		}
	}, parity.BookingEngine)
}

func TestEveryEngineLinksToTheNightOnTheHotelsOwnSite(t *testing.T) {
	sites := map[string]string{
		"apaleo":    "lipa.example/book?from={checkIn}&to={checkOut}",
		"cloudbeds": "https://hotels.cloudbeds.com/reservation/abc",
	}

	eachProvider(t, func(t *testing.T, w *world) {
		w.query.Hotel[source.SiteField] = sites[w.provider.Name]

		for _, night := range []chrono.Date{openNight, soldOutNight} {
			w.query.Stay.Date = night
			readings, err := w.read()
			if err != nil {
				t.Fatal(err)
			}

			link := readings[0].Link
			if !strings.Contains(link, "="+w.query.CheckIn()) || !strings.Contains(link, "="+w.query.CheckOut()) {
				t.Errorf("%s has the link %q", night, link)
			}
		}
	}, parity.BookingEngine)
}

func TestAHotelIsFoundByItsName(t *testing.T) {
	eachProvider(t, func(t *testing.T, w *world) {
		found, err := w.connect().Hotels(t.Context(), source.Search{Name: "lipa"})

		if w.provider.Lookup == source.Typed {
			if !fault.Is(err, fault.Invalid) {
				t.Errorf("got %v", err)
			}
			return
		}
		if len(found) == 0 || found[0].Name != lipa.Name || !maps.Equal(found[0].Hotel, w.query.Hotel) {
			t.Errorf("got %v, %v", found, err)
		}
	})
}

func TestAWrongKeyFailsTheTest(t *testing.T) {
	eachProvider(t, func(t *testing.T, w *world) {
		wrong := Credentials(w.provider)
		wrong[w.provider.Credentials[len(wrong)-1].Name] = "wrong"

		if err := w.connectWith(wrong).Test(t.Context(), w.query.Hotel); source.CauseOf(err) != source.BadKey {
			t.Errorf("got %v", err)
		}
	})
}

func TestEveryFailureIsToldByItsCauseInOurOwnWords(t *testing.T) {
	eachProvider(t, func(t *testing.T, w *world) {
		causes := []source.Cause{source.BadKey, source.RateLimited, source.Unavailable, source.BadReply}
		if w.provider.Paid {
			causes = append(causes, source.QuotaUsedUp)
		}

		for _, cause := range causes {
			w.Fail(w.provider.Name, cause)
			_, err := w.read()
			if source.CauseOf(err) != cause {
				t.Fatalf("%q gave %v", cause, err)
			}
			if !strings.HasPrefix(err.Error(), w.provider.Title) || strings.ContainsAny(err.Error(), "0123456789") {
				t.Errorf("%q is told as %v", cause, err)
			}
		}

		w.Fail(w.provider.Name, "")
		if _, err := w.read(); err != nil {
			t.Errorf("once it works again: %v", err)
		}
	})
}

func TestGoogleIsNotAskedAboutMoreThanSixGuests(t *testing.T) {
	eachProvider(t, func(t *testing.T, w *world) {
		w.query.Stay.Occupancy = 7

		_, err := w.read()
		failure, ok := errors.AsType[*source.Error](err)
		if !ok || failure.Cause != source.Unsupported || !failure.Unbilled {
			t.Errorf("got %#v", err)
		}
	}, parity.Google)
}

func TestGoogleIsAskedInEurosForACurrencyThatItLacks(t *testing.T) {
	eachProvider(t, func(t *testing.T, w *world) {
		w.query.Hotel = mara.Reference(w.provider.Name)
		w.query.Currency = mara.Currency

		readings, err := w.read()
		if err != nil || readings[0].Currency != money.EUR || readings[0].Price != 24_00 {
			t.Errorf("got %+v, %v", readings, err)
		}
	}, parity.Google)
}

func TestAFailedSearchIsNotBilledBySerpApiOrDataForSEO(t *testing.T) {
	for _, provider := range []string{"serpapi", "dataforseo"} {
		w := newWorld(t, provider)
		w.Fail(provider, source.Unavailable)

		_, err := w.read()
		if failure, ok := errors.AsType[*source.Error](err); !ok || !failure.Unbilled {
			t.Errorf("%s: got %#v", provider, err)
		}
	}
}

func TestABalanceOfZeroFailsTheTest(t *testing.T) {
	w := newWorld(t, "dataforseo")
	w.Fail("dataforseo", source.QuotaUsedUp)

	if err := w.connect().Test(t.Context(), nil); source.CauseOf(err) != source.QuotaUsedUp {
		t.Errorf("got %v", err)
	}
}

func TestTheCalendarHasAYearOfLowestPricesForTwoReads(t *testing.T) {
	w := newWorld(t, "dataforseo")

	calendar, err := w.connect().ReadCalendar(t.Context(), w.query, openNight-3, openNight+360)

	want := []source.NightPrice{{Date: openNight, Price: 2200_00, Currency: "CZK"}}
	if err != nil || !slices.Equal(calendar.Nights, want) || len(calendar.Readings) != 2 {
		t.Errorf("got %+v, %v", calendar, err)
	}
	if paid := w.PaidReads("dataforseo"); paid != source.CalendarCost {
		t.Errorf("it cost %d reads", paid)
	}
}

func TestAnApaleoClientWithoutTheScopeFailsTheTestAndIsToldWhich(t *testing.T) {
	w := newWorld(t, "apaleo")
	credentials := Credentials(w.provider)
	credentials["clientId"] = ApaleoClientWithoutOffers

	err := w.connectWith(credentials).Test(t.Context(), nil)
	if source.CauseOf(err) != source.BadKey || !strings.Contains(err.Error(), "offers.read") {
		t.Errorf("got %v", err)
	}
}

func TestAHotelWithNoPlanOnApaleosChannelIsNotSoldOut(t *testing.T) {
	w := newWorld(t, "apaleo")
	w.query.Hotel = closed.Reference("apaleo")

	if _, err := w.read(); source.CauseOf(err) != source.NoPrices || !strings.Contains(err.Error(), "channel IBE") {
		t.Errorf("got %v", err)
	}
}

func TestACachedReadKeepsItsTimeAndCostsNothing(t *testing.T) {
	w := newWorld(t, "serpapi")
	start := sourcetest.Asked.At

	steps := []struct {
		at     time.Duration
		fresh  bool
		readAt time.Duration
		paid   int
	}{
		{paid: 1},
		{at: 31 * time.Minute, paid: 1},
		{at: 32 * time.Minute, fresh: true, readAt: 32 * time.Minute, paid: 2},
		{at: 92 * time.Minute, readAt: 92 * time.Minute, paid: 3},
	}
	for _, step := range steps {
		w.now.Store(int64(start.Add(step.at)))
		w.query.Fresh = step.fresh

		readings, err := w.read()
		if err != nil || readings[0].ReadAt != start.Add(step.readAt) || w.PaidReads("serpapi") != step.paid {
			t.Errorf("%+v: got %v, %v", step, readings, err)
		}
	}
}

func TestExchangeRatesComeFromTheECBAndOtherwiseFromFrankfurter(t *testing.T) {
	w := newWorld(t, "ecb")
	today := sourcetest.Asked.Today
	want := source.Rates{
		{Currency: "CZK", Day: today}:       "24.25",
		{Currency: "CZK", Day: today - 200}: "24.25",
		{Currency: "AED", Day: today - 3}:   "4.27",
	}
	wanted := append(slices.Collect(maps.Keys(want)), money.RateKey{Currency: money.EUR, Day: today})

	got, err := providers.FetchRates(t.Context(), w.network, wanted)
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}

	got, err = providers.FetchRates(t.Context(), w.network, append(wanted, money.RateKey{Currency: "MAD", Day: today}))
	if source.CauseOf(err) != source.NoPrices || !maps.Equal(got, want) {
		t.Errorf("with an unpublished currency: got %v, %v", got, err)
	}

	w.Fail("frankfurter", source.Unavailable)
	got, err = providers.FetchRates(t.Context(), w.network, []money.RateKey{{Currency: "CZK", Day: today + 2}})
	if err != nil || !maps.Equal(got, source.Rates{{Currency: "CZK", Day: today}: "24.25"}) {
		t.Errorf("on a day without a rate: got %v, %v", got, err)
	}
}
