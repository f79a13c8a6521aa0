package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestOldPricesImportsAndDeliveriesAreDeletedAndFindingsStay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at, func(config *server.Config) { config.Operations.KeepDays = 30 })
		h := s.NewAccount().NewHotel("Hotel Aurora")
		night := (h.Today + 5).String()
		h.OK("POST", h.Path+"/imports", "Date,Room,Direct,Booking.com\n"+night+",Double,200 EUR,180 EUR\n")
		h.Settled()

		wantKept := func(want bool) {
			t.Helper()
			servertest.Must(t, s.Jobs.RunChore(t.Context(), "expire findings"))
			servertest.Must(t, s.Jobs.RunChore(t.Context(), "delete old data"))

			prices := string(h.OK("GET", h.Path+"/readings/export?format=csv&from="+night, nil))
			servertest.Equal(t, "prices are kept", strings.Contains(prices, night), want)
			imports := string(h.OK("GET", h.Path+"/imports", nil))
			servertest.Equal(t, "the import is kept", strings.Contains(imports, `"id"`), want)
			servertest.Equal(t, "the delivery is kept", len(h.Deliveries()) == 1, want)
			servertest.Equal(t, "findings", len(h.Findings()), 1)
		}

		s.Clock.Advance(20 * 24 * time.Hour)
		wantKept(true)

		s.Clock.Advance(60 * 24 * time.Hour)
		wantKept(false)
	})
}
