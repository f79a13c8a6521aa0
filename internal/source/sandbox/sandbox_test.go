package sandbox

import (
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
	"github.com/stayparity/stayparity/internal/source/serpapi"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

var (
	lipa = Hotel{Number: 7, Name: "Hotel Lípa", Currency: "CZK", Zone: time.FixedZone("", -5*60*60)}
	stay = sourcetest.Asked.Stay
)

func offers(_ Hotel, asked parity.Stay, at parity.Source) []parity.Reading {
	offer := parity.Offer{
		Price: 2400_40, PreTaxPrice: 2100_00, RoomLabel: "Double", RoomRef: "D", RatePlanRef: "R", Board: parity.Breakfast,
		Cancellation: parity.FreeCancellation, FreeCancellationUntil: stay.Date - 1,
	}
	direct, seller := parity.Reading{Channel: parity.Direct, Offer: offer}, parity.Reading{Channel: "booking", Offer: offer}
	seller.Price, seller.Deal = 2200_00, parity.SellerFunded
	if asked != stay {
		return nil
	}
	return map[parity.Source][]parity.Reading{parity.Google: {direct, seller}, parity.BookingEngine: {direct}, parity.SellerPage: {seller}}[at]
}

type world struct {
	*Sandbox
	network *source.Network
	now     atomic.Int64
}

func newWorld(t *testing.T) *world {
	w := &world{}
	w.now.Store(int64(sourcetest.Asked.At))
	clock := func() chrono.Instant { return chrono.Instant(w.now.Load()) }
	w.Sandbox = New(Market{Clock: clock, Hotels: []Hotel{lipa}, Offers: offers, Rates: map[money.Currency]money.Rate{"CZK": "24.25", "AED": "4.27"}})
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)
	w.network = source.NewNetwork(source.Options{Clock: clock, URLs: URLs(server.URL), Offline: true, Pause: sourcetest.NoPause})
	return w
}

func (w *world) connect(t *testing.T, p *source.Provider, credentials source.Values) *source.Connection {
	connection, err := w.network.Connect(p, credentials)
	if err != nil {
		t.Fatal(err)
	}
	return connection
}

func eachProvider(t *testing.T, test func(*testing.T, *world, *source.Provider, *source.Connection, source.Query)) {
	for _, p := range providers.All {
		if p.Connect != nil {
			t.Run(p.Name, func(t *testing.T) {
				w := newWorld(t)
				query := source.Query{Hotel: lipa.Reference(p.Name), Stay: stay, Currency: money.EUR, Country: "CZ", Zone: lipa.Zone}
				test(t, w, p, w.connect(t, p, Credentials(p)), query)
			})
		}
	}
}

func TestRead(t *testing.T) {
	const onGoogle = "direct 2400.00 CZK (2100.00) free until 2027-01-04\nbooking 2200.00 CZK (2100.00) free until 2027-01-04"
	const engine = "direct 2400.40 CZK (2100.00) 'Double' D/R"
	want := map[string]string{
		"serpapi": onGoogle, "searchapi": onGoogle, "dataforseo": strings.ReplaceAll(onGoogle, " (2100.00)", ""),
		"apaleo": engine + " free until 2027-01-04", "mews": engine, "cloudbeds": engine,
		"apify": "booking 2200.00 CZK (2100.00) 'Double' D/R breakfast free until 2027-01-04 seller_funded",
	}
	eachProvider(t, func(t *testing.T, w *world, p *source.Provider, c *source.Connection, query source.Query) {
		if err := c.Test(t.Context(), query.Hotel); err != nil {
			t.Error(err)
		}
		readings, err := c.Read(t.Context(), query)
		if got := sourcetest.Describe(readings, err); got != want[p.Name] || readings[0].Source != p.Reads {
			t.Errorf("got %s, %v", got, err)
		}
		if paid := w.PaidReads(p.Name); paid > 1 || (paid == 1) != p.Paid {
			t.Errorf("a test and a read cost %d", paid)
		}
		query.Stay.Date++
		want := "empty"
		if p.Reads == parity.BookingEngine {
			want = "direct sold out"
		}
		if got := sourcetest.Describe(c.Read(t.Context(), query)); got != want {
			t.Errorf("a night without offers gave %s", got)
		}
	})
}

func TestFindHotel(t *testing.T) {
	eachProvider(t, func(t *testing.T, _ *world, p *source.Provider, c *source.Connection, query source.Query) {
		found, err := c.Hotels(t.Context(), source.Search{Name: "lipa"})
		if p.Lookup == source.Typed {
			if !fault.Is(err, fault.Invalid) {
				t.Errorf("got %v", err)
			}
		} else if len(found) != 1 || found[0].Name != lipa.Name || !maps.Equal(found[0].Hotel, query.Hotel) {
			t.Errorf("got %v, %v", found, err)
		}
	})
}

func TestFailures(t *testing.T) {
	eachProvider(t, func(t *testing.T, w *world, p *source.Provider, c *source.Connection, query source.Query) {
		wrong := Credentials(p)
		wrong[p.Credentials[len(wrong)-1].Name] = "wrong"
		if err := w.connect(t, p, wrong).Test(t.Context(), query.Hotel); source.CauseOf(err) != source.BadKey {
			t.Errorf("a wrong key gave %v", err)
		}
		causes := []source.Cause{source.BadKey, source.RateLimited, source.Unavailable, source.BadReply}
		if p.Paid {
			causes = append(causes, source.QuotaUsedUp)
		}
		for _, cause := range append(causes, "") {
			w.Fail(p.Name, cause)
			if _, err := c.Read(t.Context(), query); source.CauseOf(err) != cause || err != nil && !strings.HasPrefix(err.Error(), p.Title) {
				t.Errorf("%q gave %v", cause, err)
			}
		}
	})
}

func TestCachedReadKeepsItsTime(t *testing.T) {
	w := newWorld(t)
	c := w.connect(t, serpapi.Provider, Credentials(serpapi.Provider))
	for _, step := range []struct {
		minute, readAt time.Duration
		fresh          bool
		paid           int
	}{{0, 0, false, 1}, {31, 0, false, 1}, {32, 32, true, 2}, {92, 92, false, 3}} {
		w.now.Store(int64(sourcetest.Asked.At.Add(step.minute * time.Minute)))
		readings, err := c.Read(t.Context(), source.Query{Hotel: lipa.Reference("serpapi"), Stay: stay, Fresh: step.fresh})
		if err != nil || readings[0].ReadAt != sourcetest.Asked.At.Add(step.readAt*time.Minute) || w.PaidReads("serpapi") != step.paid {
			t.Errorf("%+v: got %v, %v", step, readings, err)
		}
	}
}

func TestFetchRates(t *testing.T) {
	w, today := newWorld(t), sourcetest.Asked.At.Date(time.UTC)
	want := source.Rates{{Currency: "CZK", Day: today}: "24.25", {Currency: "CZK", Day: today - 200}: "24.25", {Currency: "AED", Day: today - 3}: "4.27"}
	wanted := append(slices.Collect(maps.Keys(want)), money.RateKey{Currency: money.EUR, Day: today})
	if got, err := providers.FetchRates(t.Context(), w.network, wanted); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	got, err := providers.FetchRates(t.Context(), w.network, append(wanted, money.RateKey{Currency: "MAD", Day: today}))
	if source.CauseOf(err) != source.NoPrices || !maps.Equal(got, want) {
		t.Errorf("with an unpublished currency: got %v, %v", got, err)
	}
	w.Fail("frankfurter", source.Unavailable)
	got, err = providers.FetchRates(t.Context(), w.network, []money.RateKey{{Currency: "CZK", Day: today + 2}})
	if err != nil || !maps.Equal(got, source.Rates{{Currency: "CZK", Day: today}: "24.25"}) {
		t.Errorf("on a day without a rate: got %v, %v", got, err)
	}
}
