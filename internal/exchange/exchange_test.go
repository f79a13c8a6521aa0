package exchange_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// withPublishers starts a server whose central banks publish 25 koruna for one euro.
func withPublishers(t *testing.T, at store.Location) (*servertest.Server, *sandbox.Sandbox) {
	mux := http.NewServeMux()
	web := httptest.NewServer(mux)
	t.Cleanup(web.Close)

	var publishers *sandbox.Sandbox
	s := servertest.Start(t, at, func(config *server.Config) {
		config.ProviderURLs = sandbox.URLs(web.URL)
		publishers = sandbox.New(sandbox.Market{Clock: config.Now, Rates: map[money.Currency]money.Rate{"CZK": "25"}})
		mux.Handle("/", publishers)
	})
	s.HurryProviders()
	return s, publishers
}

func undercutInKoruna(h *servertest.Hotel) {
	readings := h.Pair("booking", 9, 20000, 450000)
	readings[1].Currency = "CZK"
	h.Check(readings...)
}

func TestACheckThatLackedARateIsComparedOnceTheRateIsPublished(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s, publishers := withPublishers(t, at)
		h := s.NewAccount().NewHotel("Hotel Aurora")

		publishers.Fail("ecb", source.Unavailable)
		publishers.Fail("frankfurter", source.Unavailable)
		undercutInKoruna(h)
		servertest.Equal(t, "findings without a rate", len(h.Findings()), 0)

		publishers.Fail("ecb", "")
		s.Clock.Advance(time.Hour)
		servertest.Must(t, s.Jobs.RunChore(t.Context(), "fetch awaited exchange rates"))
		servertest.Eventually(t, "the finding opens", func() bool { return len(h.Findings()) == 1 })

		missing, err := s.Exchange.Missing(t.Context(), h.Actor)
		servertest.Must(t, err)
		servertest.Equal(t, "rates still missing", len(missing), 0)
	})
}

func TestARateIsDoubtedIfItIsFarFromThePublishedOne(t *testing.T) {
	t.Parallel()
	s, _ := withPublishers(t, storetest.SQLite(t))
	actor := s.NewAccount().Actor
	today := money.RateKey{Currency: "CZK", Day: s.Now().Date(time.UTC)}

	for rate, want := range map[money.Rate]string{
		"24.3":  "",
		"0.041": "looks inverted",
		"2.43":  "far from the published rate",
	} {
		doubt, err := s.Exchange.Doubt(t.Context(), actor, today, rate)
		servertest.Must(t, err)
		if !strings.Contains(doubt, want) || (doubt == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", rate, doubt, want)
		}
	}
}

func TestAnAccountsOwnRatesAreItsAlone(t *testing.T) {
	servertest.Run(t, anotherAccountIsNotComparedByThem, aChangeIsInTheAuditLog, aUserOfSomeHotelsCannotChangeThem)
}

func anotherAccountIsNotComparedByThem(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", "/exchange-rates/"+(h.Today-1).String(), `{"rates": {"CZK": "25"}}`)
	other := h.Server.NewAccount().NewHotel("Villa Marisol")

	undercutInKoruna(h)
	undercutInKoruna(other)

	servertest.Equal(t, "findings", []int{len(h.Findings()), len(other.Findings())}, []int{1, 0})
}

func aChangeIsInTheAuditLog(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", "/exchange-rates/2027-01-04", `{"rates": {"CZK": "25"}}`)

	log, err := h.Server.Accounts.AuditLog(t.Context(), h.Actor, store.Page{Limit: 1})
	servertest.Must(t, err)
	servertest.Equal(t, "the entry", log.Items[0].Detail, "2027-01-04: 25 CZK for one euro")
}

func aUserOfSomeHotelsCannotChangeThem(t *testing.T, h *servertest.Hotel) {
	limited := h.Actor
	limited.Role, limited.Limited = account.Admin, true

	err := h.Server.Monitor.SetRates(t.Context(), limited, exchange.DayRates{Date: h.Today})
	if err == nil {
		t.Error("the rates were changed")
	}
}
