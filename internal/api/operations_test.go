package api_test

import (
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// TestEveryOperationServesOnlyThoseWhoMayUseIt walks the served OpenAPI document, so it covers a new route unasked.
func TestEveryOperationServesOnlyThoseWhoMayUseIt(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		providers := httptest.NewUnstartedServer(nil)
		t.Cleanup(providers.Close)

		s := servertest.Start(t, at, func(config *server.Config) {
			other := sandbox.Hotel{Number: 2, Name: "Other", Currency: money.EUR, Zone: time.UTC}
			providers.Config.Handler = sandbox.New(sandbox.Market{Clock: config.Now, Hotels: []sandbox.Hotel{other}})
			providers.Start()

			config.ProviderURLs = sandbox.URLs(providers.URL)
			config.SMTPURL = mailtest.Start(t).URL
			config.MailFrom = "parity@hotel.example"
		})
		s.HurryProviders()

		s.Play(t,
			outsidersGetNowhere,
			aTokenForChecksOnlyBringsPrices,
			anotherRegionsHotelDoesNotExist,
			aViewerReadsWhatAMemberDoesAndChangesNothing,
			membersReachNoSecretOrRole,
			wrongInputNeverBreaksTheServer,
		)
	})
}
