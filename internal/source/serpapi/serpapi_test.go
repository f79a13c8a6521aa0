package serpapi

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func reply(lists string) string {
	return `{"name":"Hotel Lipa","search_parameters":{"check_in_date":"2027-01-05","check_out_date":"2027-01-06",
		"adults":2,"currency":"EUR"},` + lists + `}`
}

func prices(rows ...string) string { return reply(`"prices":[` + strings.Join(rows, ",") + `]`) }

func seller(name string, price int, more string) string {
	return fmt.Sprintf(`{"source":%q,"rate_per_night":{"lowest":"$1","extracted_lowest":%d}%s}`, name, price, more)
}

var hotel = seller("Lipa Prague", 100, `,"official":true`)

var cases = []sourcetest.Case{
	{
		Name: "the headline and display strings are not prices",
		Reply: reply(`"rate_per_night":{"extracted_lowest":83},
			"prices":[` + hotel + "," + seller("Vio.com", 79, "") + `]`),
		Want: "direct 100.00 EUR\nvio 79.00 EUR",
	},
	{
		Name:  "only the flag makes a row the hotel's",
		Reply: prices(seller("Hotel Lipa", 90, ""), seller("Bookhotel.direct", 91, ""), seller("Direct", 92, "")),
		Want:  "hotel-lipa 90.00 EUR\nbookhotel 91.00 EUR\ndirect-seller 92.00 EUR",
	},
	{
		Name:  "names match whole",
		Reply: prices(seller("Expedia.de", 90, ""), seller("ZenHotels.com", 91, ""), seller("Clicktrip.com", 92, "")),
		Want:  "expedia 90.00 EUR\nzenhotels 91.00 EUR\nclicktrip 92.00 EUR",
	},
	{
		Name: "an ad's price belongs to none of its rooms",
		Reply: reply(`"featured_prices":[` + seller("Booking.com", 76, `,"rooms":[
			{"name":" Twin  - Bed & Breakfast ","rate_per_night":{"extracted_lowest":85}},
			{"name":"King","num_guests":3,"rate_per_night":{"extracted_lowest":90},
				"rates":[{"rate_per_night":{"extracted_lowest":90}},
				{"num_guests":4,"breakfast_included":true,"free_cancellation":true,
					"rate_per_night":{"extracted_lowest":99}}]}]`) + `]`),
		Want: "booking 76.00 EUR ad\nbooking 85.00 EUR ad 'Twin - Bed & Breakfast' breakfast\n" +
			"booking 90.00 EUR ad 'King' for 3\nbooking 99.00 EUR ad 'King' for 4 breakfast free",
	},
	{
		Name: "a deadline gets the latest year not after check-in",
		Reply: prices(seller("A", 90, `,"free_cancellation":true,"free_cancellation_until_date":"Dec 30"`),
			seller("B", 90, `,"free_cancellation":true,"free_cancellation_until_date":"Jan 5"`),
			seller("C", 90, `,"free_cancellation":true,"free_cancellation_until_date":"5 Oca"`)),
		Want: "a 90.00 EUR free until 2026-12-30\nb 90.00 EUR free until 2027-01-05\nc 90.00 EUR free",
	},
	{
		Name: "the price after taxes comes first",
		Reply: prices(`{"source":"A","rate_per_night":{"extracted_lowest":59,
			"extracted_before_taxes_fees":59,"extracted_after_taxes_fees":72}}`),
		Want: "a 72.00 EUR (59.00)",
	},
	{
		Name:  "a total without a nightly price is read",
		Reply: prices(`{"source":"A","total_rate":{"extracted_lowest":88.5}}`),
		Want:  "a 88.50 EUR",
	},
	{
		Name:  "a missing price is never zero",
		Reply: prices(hotel, `{"source":"A","rate_per_night":null}`, seller("B", 0, ""), seller("", 50, "")),
		Want:  "direct 100.00 EUR",
	},
	{
		Name:  "the reply's own currency counts",
		Reply: strings.Replace(prices(hotel), "EUR", "USD", 1),
		Want:  "direct 100.00 USD",
	},
	{
		Name:  "fields that we do not need may drift",
		Reply: reply(`"search_metadata":{"total_time_taken":{"float":6.5}},"prices":[` + hotel + `]`),
		Want:  "direct 100.00 EUR",
	},
	{
		Name:  "absent prices are not sold out",
		Reply: reply(`"typical_price_range":{"extracted_lowest":168}`),
		Want:  "empty",
	},
	{
		Name:  "null prices are not sold out",
		Reply: reply(`"prices":null,"featured_prices":[]`),
		Want:  "empty",
	},
	{
		Name:  "a reply for another night is refused",
		Reply: strings.NewReplacer("01-06", "01-07", "01-05", "01-06").Replace(prices(hotel)),
		Want:  "bad_reply",
	},
	{
		Name:  "a reply for a longer stay is refused",
		Reply: strings.Replace(prices(hotel), "01-06", "01-08", 1),
		Want:  "bad_reply",
	},
	{
		Name:  "a reply for another party is refused",
		Reply: strings.Replace(prices(hotel), `"adults":2`, `"adults":1`, 1),
		Want:  "bad_reply",
	},
	{
		Name:  "a list of hotels is not one hotel",
		Reply: `{"properties":[{"name":"Lipa"}]}`,
		Want:  "hotel_not_found",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parse, cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parse, cases)
}

func mustParse(t *testing.T, reply string) []parity.Reading {
	t.Helper()
	readings, err := parse([]byte(reply), sourcetest.Asked)
	if err != nil {
		t.Fatal(err)
	}
	return readings
}

func TestOnlyTrueUndercutsOpenFindings(t *testing.T) {
	taxed := func(name string, before int, more string) string {
		const row = `{"source":%q,"rate_per_night":{"extracted_lowest":72,"extracted_before_taxes_fees":%d}%s}`
		return fmt.Sprintf(row, name, before, more)
	}
	withAd := func(organic, ad string) string {
		return reply(`"prices":[` + organic + `],"featured_prices":[` + ad + `]`)
	}
	cheap := seller("Vio.com", 80, "")

	tests := []struct {
		name    string
		replies []string // an hour apart
		want    []parity.Channel
	}{
		{
			name:    "a gap of one unit proves nothing",
			replies: []string{prices(hotel, seller("A", 99, ""), seller("B", 98, ""))},
			want:    []parity.Channel{"b"},
		},
		{
			name:    "all-in prices are compared",
			replies: []string{prices(taxed("Lipa", 65, `,"official":true`), taxed("A", 59, ""))},
		},
		{
			name: "a seller that adds no tax to the same price only displays it differently",
			replies: []string{prices(
				taxed("Lipa", 65, `,"official":true`),
				`{"source":"A","rate_per_night":{"extracted_lowest":65,"extracted_before_taxes_fees":65}}`,
			)},
		},
		{
			name:    "the hotel's price for three is not compared",
			replies: []string{prices(seller("Lipa", 136, `,"official":true,"num_guests":3`), cheap)},
		},
		{
			name:    "a seller's price for one is not compared",
			replies: []string{prices(hotel, seller("A", 60, `,"num_guests":1`))},
		},
		{
			name:    "nothing is compared without the hotel's row",
			replies: []string{prices(cheap, seller("A", 100, ""))},
		},
		{
			name:    "the hotel's ad stands in for its row",
			replies: []string{withAd(cheap, hotel)},
			want:    []parity.Channel{"vio"},
		},
		{
			name:    "a seller's ad is no undercut",
			replies: []string{withAd(hotel+","+seller("Vio.com", 100, ""), cheap)},
		},
		{
			name:    "brands of one stock stay apart",
			replies: []string{prices(hotel, seller("Expedia.com", 90, ""), seller("Hotels.com", 90, ""))},
			want:    []parity.Channel{"expedia", "hotels"},
		},
		{
			name: "rows that go missing and come back make one finding",
			replies: []string{
				prices(hotel, cheap), prices(cheap), prices(hotel, seller("A", 100, "")), prices(hotel, cheap),
			},
			want: []parity.Channel{"vio"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			open, everOpened := applyRules(t, test.replies)
			if !slices.Equal(open, test.want) || everOpened != len(open) {
				t.Errorf("%v are open of %d ever opened, want %v", open, everOpened, test.want)
			}
		})
	}
}

func applyRules(t *testing.T, replies []string) (open []parity.Channel, everOpened int) {
	rules := parity.NewRules(parity.Settings{Currency: "EUR"})
	state := parity.StayState{Stay: sourcetest.Asked.Stay}

	opened := map[*parity.Finding]bool{}
	for hour, body := range replies {
		var check []*parity.Reading
		for _, reading := range mustParse(t, body) {
			reading.ReadAt = reading.ReadAt.Add(time.Duration(hour) * time.Hour)
			check = append(check, &reading)
		}
		for _, finding := range rules.Apply(&state, check).Findings {
			opened[finding] = true
		}
	}
	return slices.Sorted(maps.Keys(state.Open)), len(opened)
}

func TestATotalOfUnknownLengthIsNoNightlyPrice(t *testing.T) {
	undated := `{"prices":[{"source":"Lipa","official":true,"total_rate":{"extracted_lowest":300}},` +
		seller("A", 100, "") + `]}`
	if got, err := parse([]byte(undated), source.Saved()); err != nil || len(got) != 1 || got[0].Channel != "a" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLinksLeadToTheSellerAndNeverThroughAnAd(t *testing.T) {
	const redirect = "https://www.google.com/travel/clk?pc=1&pcurl="
	for link, want := range map[string]string{
		redirect + "https://a.example/h?x%3D1;y%3D%2520%26z%3Da+b&ap=1": "https://a.example/h?x=1;y=%20&z=a+b",
		redirect + "javascript:alert(1)":                                "",
		"https://a.example/" + strings.Repeat("x", parity.MaxLink):      "",
	} {
		row := seller("A", 90, `,"link":"`+link+`"`)
		got := mustParse(t, reply(`"prices":[`+row+`],"featured_prices":[`+row+`]`))
		if got[0].Link != want || got[1].Link != "" {
			t.Errorf("%.60s: got %q and, for the ad, %q", link, got[0].Link, got[1].Link)
		}
	}
}

func TestTimeComesFromTheReply(t *testing.T) {
	for created, want := range map[string]string{
		"2027-01-02 11:29:00 UTC":  "2027-01-02T11:29:00.000Z",
		"2027-01-02T11:29:00.199Z": "2027-01-02T11:29:00.199Z",
		"2027-01-02T13:00:00Z":     "2027-01-02T12:00:00.000Z", // never ahead of our own clock
	} {
		got := mustParse(t, reply(`"search_metadata":{"created_at":"`+created+`"},"prices":[`+hotel+`]`))[0].ReadAt
		if got.String() != want {
			t.Errorf("%s: got %s", created, got)
		}
	}
}

func TestSearchTakesBothShapesAndNoAds(t *testing.T) {
	for _, body := range []string{
		`{"properties":[{"name":"Lipa","property_token":"T"}],
			"ads":[{"name":"Lipa","property_token":"AD"}],"non_matching_properties":[{"property_token":"N"}]}`,
		`{"name":"Lipa","property_token":"T"}`,
	} {
		found, err := sourcetest.Connect(t, Provider, sourcetest.Always(body)).
			Hotels(t.Context(), source.Search{Name: "Lipa"})
		if err != nil || len(found) != 1 || found[0].Hotel[source.HotelIDField] != "T" {
			t.Errorf("%s: got %v, %v", body, found, err)
		}
	}
}

func TestFailuresGetTheirCauses(t *testing.T) {
	sourcetest.Failures(t, Provider, "T", []sourcetest.Answer{
		{Status: 200, Body: `{"error":"Google hasn't returned any results."}`, Want: source.NoPrices},
		{Status: 400, Body: `{"error":"Bad date for key s3cret"}`, Want: source.Refused},
		{Status: 403, Body: `{"error":"Account deleted"}`, Want: source.BadKey},
		{Status: 429, Body: `{"error":"Your account has run out of searches."}`, Want: source.QuotaUsedUp},
		{Status: 429, Body: `{"error":"Hourly limit"}`, Want: source.RateLimited},
	})
}

func TestOnlyASearchThatSerpApiItselfCallsFailedIsRepeatedAndUnbilled(t *testing.T) {
	for _, test := range []struct {
		status   int
		body     string
		requests int32
		unbilled bool
	}{
		{status: 503, body: `{"error":"We couldn't get valid results."}`, requests: 3, unbilled: true},
		{status: 400, requests: 1, unbilled: true},
		{status: 504, body: "<html>Gateway time-out</html>", requests: 1},
		{status: 408, requests: 1},
	} {
		var requests atomic.Int32
		connection := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.WriteHeader(test.status)
			fmt.Fprint(w, test.body)
		})

		_, err := connection.Read(t.Context(), sourcetest.Query("T"))
		failure, ok := errors.AsType[*source.Error](err)
		if !ok || failure.Unbilled != test.unbilled || requests.Load() != test.requests {
			t.Errorf("%d %s: got %#v after %d requests", test.status, test.body, err, requests.Load())
		}
	}
}

func TestAnAccountWithNoSearchesLeftFailsTheTest(t *testing.T) {
	err := sourcetest.Connect(t, Provider, sourcetest.Always(`{"total_searches_left":0}`)).Test(t.Context(), nil)
	if source.CauseOf(err) != source.QuotaUsedUp {
		t.Errorf("got %v", err)
	}
}

func TestALongerStayCostsItsTotalRatherThanItsRoundedNights(t *testing.T) {
	fiveNights := strings.Replace(prices(
		`{"source":"A","rate_per_night":{"extracted_lowest":462},"total_rate":{"extracted_lowest":2309}}`,
		seller("B", 462, ""),
	), "01-06", "01-10", 1)

	const want = "a 2309.00 EUR for 5 nights\nb 2310.00 EUR for 5 nights"
	if got := sourcetest.Describe(parse([]byte(fiveNights), source.Saved())); got != want {
		t.Errorf("got %s", got)
	}
}
