package portal_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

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

// penzion has none of the booking engines, sells in koruna, and takes weekend guests only for two nights.
var penzion = sandbox.Hotel{Number: 1, Name: "Penzion U Řeky", Currency: "CZK", Zone: time.UTC}

func isWeekend(night chrono.Date) bool {
	day := night.Time().Weekday()
	return day == time.Friday || day == time.Saturday
}

// penzionOffers has Booking.com rename the room, and take a tenth off for arrivals on a Friday.
func penzionOffers(_ sandbox.Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
	if isWeekend(stay.Date) && stay.Nights < 2 {
		return nil
	}

	ours := parity.Offer{RoomLabel: "Double", Board: parity.Breakfast, Cancellation: parity.FreeCancellation}
	for night := stay.Date; night < stay.Departure(); night++ {
		ours.Price += 3000_00
		if isWeekend(night) {
			ours.Price += 1000_00
		}
	}

	theirs := ours
	theirs.RoomLabel, theirs.RoomRef, theirs.RatePlanRef = "Classic Double Room", "1", "7"
	if stay.Date.Time().Weekday() == time.Friday {
		theirs.Price = ours.Price * 9 / 10
	}

	if at == parity.SellerPage {
		return []parity.Reading{{Channel: "booking", Offer: theirs}}
	}
	return []parity.Reading{{Channel: parity.Direct, Offer: ours}, {Channel: "booking", Offer: theirs}}
}

func penzionPriceList(today chrono.Date) string {
	const headings = "From,To,Room,Board,Cancellation,Weekday price,Weekend price,Weekend minimum nights\n"
	return headings + fmt.Sprintf("%s,%s,Double,Breakfast,Free cancellation,3 000 Kč,4 000 Kč,2\n", today, today+20)
}

func startPenzionMarket(t *testing.T) *servertest.Server {
	providers := http.NewServeMux()
	web := httptest.NewServer(providers)
	t.Cleanup(web.Close)

	s := servertest.Start(t, storetest.SQLite(t), func(config *server.Config) {
		config.ProviderURLs = sandbox.URLs(web.URL)
		providers.Handle("/", sandbox.New(sandbox.Market{
			Clock:  config.Now,
			Hotels: []sandbox.Hotel{penzion},
			Rates:  map[money.Currency]money.Rate{"CZK": "25"},
			Offers: penzionOffers,
		}))
	})
	s.HurryProviders()
	return s
}

func TestAHotelWithOnlyAPriceListReachesAConfirmedWebhookWithNoPriceTyped(t *testing.T) {
	t.Parallel()
	s, b := startPenzionMarket(t), browsertest.Start(t)

	addPenzionToAFreshServer(t, s, b)
	bringThePriceList(t, s, b)
	linkGoogleAndBooking(b)
	key := sendAlertsToTheReceiver(s, b)

	// Once both sources are read, in either order, Booking.com's name for the room is all that stands in the way.
	servertest.Eventually(t, "the checklist offers a match", func() bool {
		b.Click("Checklist")
		checklist := b.Text("main")
		return strings.Contains(checklist, "Together they would confirm") &&
			!strings.Contains(checklist, "Link Google Hotels")
	})
	b.Inspect("journey-checklist")
	b.Click("Accept matches")
	b.See("That confirmed")
	b.See("All done")

	wantConfirmedWeekend(t, key, s.Receiver.Wait("/hook", 1)[0])

	for _, page := range []string{"Queue", "Booking.com", "Evidence sheet", "Calendar", "Report"} {
		if b.Click(page); strings.Contains(b.Text("main"), "€") {
			t.Errorf("%s shows euros:\n%s", page, b.Text("main"))
		}
	}
}

func addPenzionToAFreshServer(t *testing.T, s *servertest.Server, b *browsertest.Browser) {
	link, err := s.Accounts.SetupLink(t.Context())
	must(t, err)

	b.Open(link)
	b.Fill("Hotel or group", penzion.Name)
	b.Fill("E-mail", "eva@hotel.example")
	b.Fill("New password", password)
	b.Click("Create account")

	b.Click("Add hotel")
	b.Fill("Hotel name", penzion.Name)
	b.Fill("Currency", "CZK")
	b.Fill("Time zone", "Europe/Prague")
	b.Click("Save hotel")
}

func bringThePriceList(t *testing.T, s *servertest.Server, b *browsertest.Browser) {
	b.Click("Queue")
	b.Inspect("journey-queue")
	b.Click("Bring a price list")

	b.Attach("Spreadsheets", savedFile(t, "cenik.csv", penzionPriceList(s.Now().Date(time.UTC))))
	b.Click("Preview")
	b.Click(b.Text("header button.primary"))
	b.See("Undo")
}

func linkGoogleAndBooking(b *browsertest.Browser) {
	b.Click("Settings")
	b.Click("Sources")
	b.Fill("Nights ahead", "9")
	b.Click("Save plan")

	b.Click("Checklist")
	b.Click("Link the page")
	b.Fill("API token", sandbox.Key)
	b.Click("Save key")
	b.Fill("The hotel's page on Booking.com", penzion.Reference("apify")[source.HotelIDField])
	b.Click("Link hotel")

	b.Click("Checklist")
	b.Click("Link Google Hotels")
	b.Click("Connect Google Hotels")
	b.Fill("API key", sandbox.Key)
	b.Click("Save key and find hotel")
	b.Click("This is my hotel")
}

// sendAlertsToTheReceiver gives the signing key.
func sendAlertsToTheReceiver(s *servertest.Server, b *browsertest.Browser) string {
	b.Click("Alerts")
	b.Click("Set up alerts")
	b.Fill("Cheaper by at least", "10")
	b.Fill("Webhook URL", s.Receiver.URL+"/hook")
	b.Click("Save rule")

	b.Click("Checklist")
	b.Click("Go to Webhooks")
	b.Click("Create key")
	return b.Text(".copyable code")
}

func wantConfirmedWeekend(t *testing.T, key string, request servertest.Request) {
	verifier, err := standardwebhooks.NewWebhook(key)
	must(t, err)
	must(t, verifier.Verify(request.Body, request.Header))

	type event struct {
		Trust       string `json:"trust"`
		Nights      int    `json:"nights"`
		Currency    string `json:"currency"`
		DirectPrice int    `json:"directPriceMinor"`
		SellerPrice int    `json:"otaPriceMinor"`
	}
	var got event
	must(t, json.Unmarshal(request.Body, &got))

	want := event{Trust: "confirmed", Nights: 2, Currency: "CZK", DirectPrice: 4000_00, SellerPrice: 3600_00}
	servertest.Equal(t, string(request.Body), got, want)
}
