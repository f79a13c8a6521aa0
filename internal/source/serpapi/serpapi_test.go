package serpapi

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func reply(lists string) string {
	return `{"name":"Hotel Lipa","search_parameters":{"check_in_date":"2027-01-05","check_out_date":"2027-01-06","adults":2,"currency":"EUR"},` + lists + `}`
}

func prices(rows ...string) string { return reply(`"prices":[` + strings.Join(rows, ",") + `]`) }

func seller(name string, price int, more string) string {
	return fmt.Sprintf(`{"source":%q,"rate_per_night":{"lowest":"$1","extracted_lowest":%d}%s}`, name, price, more)
}

var hotel = seller("Lipa Prague", 100, `,"official":true`)

var cases = []sourcetest.Case{
	{Name: "the headline and display strings are not prices", Want: "direct 100.00 EUR\nvio 79.00 EUR",
		Reply: reply(`"rate_per_night":{"extracted_lowest":83},"prices":[` + hotel + "," + seller("Vio.com", 79, "") + `]`)},
	{Name: "only the flag makes a row the hotel's", Want: "hotel-lipa 90.00 EUR\nbookhotel 91.00 EUR\ndirect-seller 92.00 EUR",
		Reply: prices(seller("Hotel Lipa", 90, ""), seller("Bookhotel.direct", 91, ""), seller("Direct", 92, ""))},
	{Name: "names match whole", Want: "expedia 90.00 EUR\nzenhotels 91.00 EUR\nclicktrip 92.00 EUR",
		Reply: prices(seller("Expedia.de", 90, ""), seller("ZenHotels.com", 91, ""), seller("Clicktrip.com", 92, ""))},
	{Name: "an ad's price belongs to none of its rooms",
		Want: "booking 76.00 EUR ad\nbooking 85.00 EUR ad 'Twin - Bed & Breakfast' breakfast\n" +
			"booking 90.00 EUR ad 'King' for 3\nbooking 99.00 EUR ad 'King' for 4 breakfast free",
		Reply: reply(`"featured_prices":[` + seller("Booking.com", 76, `,"rooms":[
			{"name":" Twin  - Bed & Breakfast ","rate_per_night":{"extracted_lowest":85}},
			{"name":"King","num_guests":3,"rate_per_night":{"extracted_lowest":90},"rates":[{"rate_per_night":{"extracted_lowest":90}},
				{"num_guests":4,"breakfast_included":true,"free_cancellation":true,"rate_per_night":{"extracted_lowest":99}}]}]`) + `]`)},
	{Name: "a deadline gets the latest year not after check-in", Want: "a 90.00 EUR free until 2026-12-30\nb 90.00 EUR free until 2027-01-05\nc 90.00 EUR free",
		Reply: prices(seller("A", 90, `,"free_cancellation":true,"free_cancellation_until_date":"Dec 30"`),
			seller("B", 90, `,"free_cancellation":true,"free_cancellation_until_date":"Jan 5"`),
			seller("C", 90, `,"free_cancellation":true,"free_cancellation_until_date":"5 Oca"`))},
	{Name: "the price after taxes comes first", Want: "a 72.00 EUR (59.00)",
		Reply: prices(`{"source":"A","rate_per_night":{"extracted_lowest":59,"extracted_before_taxes_fees":59,"extracted_after_taxes_fees":72}}`)},
	{Name: "a total without a nightly price is read", Want: "a 88.50 EUR", Reply: prices(`{"source":"A","total_rate":{"extracted_lowest":88.5}}`)},
	{Name: "a missing price is never zero", Want: "direct 100.00 EUR",
		Reply: prices(hotel, `{"source":"A","rate_per_night":null}`, seller("B", 0, ""), seller("", 50, ""))},
	{Name: "the reply's own currency counts", Want: "direct 100.00 USD", Reply: strings.Replace(prices(hotel), "EUR", "USD", 1)},
	{Name: "fields that we do not need may drift", Want: "direct 100.00 EUR",
		Reply: reply(`"search_metadata":{"total_time_taken":{"float":6.5}},"prices":[` + hotel + `]`)},
	{Name: "absent prices are not sold out", Want: "empty", Reply: reply(`"typical_price_range":{"extracted_lowest":168}`)},
	{Name: "null prices are not sold out", Want: "empty", Reply: reply(`"prices":null,"featured_prices":[]`)},
	{Name: "another night", Want: "bad_reply", Reply: strings.NewReplacer("01-06", "01-07", "01-05", "01-06").Replace(prices(hotel))},
	{Name: "a longer stay", Want: "bad_reply", Reply: strings.Replace(prices(hotel), "01-06", "01-08", 1)},
	{Name: "another party", Want: "bad_reply", Reply: strings.Replace(prices(hotel), `"adults":2`, `"adults":1`, 1)},
	{Name: "a list of hotels", Want: "hotel_not_found", Reply: `{"properties":[{"name":"Lipa"}]}`},
}

func TestParse(t *testing.T) { sourcetest.Run(t, Parse, cases) }
func FuzzParse(f *testing.F) { sourcetest.Fuzz(f, Parse, cases) }

func parse(t *testing.T, reply string) []parity.Reading {
	t.Helper()
	readings, err := Parse([]byte(reply), sourcetest.Asked)
	if err != nil {
		t.Fatal(err)
	}
	return readings
}

func TestWhoUndercuts(t *testing.T) {
	taxed := func(name string, before int, more string) string {
		return fmt.Sprintf(`{"source":%q,"rate_per_night":{"extracted_lowest":72,"extracted_before_taxes_fees":%d}%s}`, name, before, more)
	}
	cheap := seller("Vio.com", 80, "")
	for _, c := range []struct {
		name    string
		replies []string
		want    string
	}{
		{"a gap of one unit proves nothing", []string{prices(hotel, seller("A", 99, ""), seller("B", 98, ""))}, "b"},
		{"all-in prices are compared", []string{prices(taxed("Lipa", 65, `,"official":true`), taxed("A", 59, ""))}, ""},
		{"the hotel's price is for three", []string{prices(seller("Lipa", 136, `,"official":true,"num_guests":3`), cheap)}, ""},
		{"the seller's price is for one", []string{prices(hotel, seller("A", 60, `,"num_guests":1`))}, ""},
		{"no row of the hotel's", []string{prices(cheap, seller("A", 100, ""))}, ""},
		{"the hotel is only an ad", []string{reply(`"prices":[` + cheap + `],"featured_prices":[` + hotel + `]`)}, "vio"},
		{"a seller's ad is no undercut", []string{reply(`"prices":[` + hotel + "," + seller("Vio.com", 100, "") + `],"featured_prices":[` + cheap + `]`)}, ""},
		{"brands of one stock stay apart", []string{prices(hotel, seller("Expedia.com", 90, ""), seller("Hotels.com", 90, ""))}, "expedia hotels"},
		{"rows that go missing and come back", []string{prices(hotel, cheap), prices(cheap), prices(hotel, seller("A", 100, "")), prices(hotel, cheap)}, "vio"},
	} {
		rules, state, opened := parity.NewRules(parity.Settings{Unconverted: true}), parity.StayState{Stay: sourcetest.Asked.Stay}, map[*parity.Finding]bool{}
		for hour, reply := range c.replies {
			var check []*parity.Reading
			for _, reading := range parse(t, reply) {
				reading.ReadAt = reading.ReadAt.Add(time.Duration(hour) * time.Hour)
				check = append(check, &reading)
			}
			for _, finding := range rules.Apply(&state, check).Findings {
				opened[finding] = true
			}
		}
		if got := fmt.Sprint(slices.Sorted(maps.Keys(state.Open))); got != "["+c.want+"]" || len(opened) != len(state.Open) {
			t.Errorf("%s: %s open of %d ever, want [%s]", c.name, got, len(opened), c.want)
		}
	}
}

func TestATotalOfUnknownLengthIsNoNightlyPrice(t *testing.T) {
	undated := `{"prices":[{"source":"Lipa","official":true,"total_rate":{"extracted_lowest":300}},` + seller("A", 100, "") + `]}`
	if got, err := Parse([]byte(undated), source.Saved()); err != nil || len(got) != 1 || got[0].Channel != "a" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLinks(t *testing.T) {
	for link, want := range map[string]string{
		"https://www.google.com/travel/clk?pc=1&pcurl=https://a.example/h?x%3D1;y%3D%2520%26z%3Da+b&ap=1": "https://a.example/h?x=1;y=%20&z=a+b",
		"https://www.google.com/travel/clk?pcurl=javascript:alert(1)":                                     "",
		"https://a.example/" + strings.Repeat("x", parity.MaxLink):                                        "",
	} {
		row := seller("A", 90, `,"link":"`+link+`"`)
		got := parse(t, reply(`"prices":[`+row+`],"featured_prices":[`+row+`]`))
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
		got := parse(t, reply(`"search_metadata":{"created_at":"`+created+`"},"prices":[`+hotel+`]`))[0].ReadAt
		if got.String() != want {
			t.Errorf("%s: got %s", created, got)
		}
	}
}

func TestSearchTakesBothShapesAndNoAds(t *testing.T) {
	for _, body := range []string{
		`{"properties":[{"name":"Lipa","property_token":"T"}],"ads":[{"name":"Lipa","property_token":"AD"}],"non_matching_properties":[{"property_token":"N"}]}`,
		`{"name":"Lipa","property_token":"T"}`,
	} {
		found, err := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }).
			Hotels(t.Context(), source.Search{Name: "Lipa"})
		if err != nil || len(found) != 1 || found[0].Hotel[source.HotelIDField] != "T" {
			t.Errorf("%s: got %v, %v", body, found, err)
		}
	}
}

func TestFailures(t *testing.T) {
	sourcetest.Failures(t, Provider, "T", []sourcetest.Answer{
		{Status: 200, Body: `{"error":"Google Hotels hasn't returned any results for this query."}`, Want: source.NoPrices},
		{Status: 400, Body: `{"error":"Bad date for key s3cret"}`, Want: source.Refused},
		{Status: 403, Body: `{"error":"Account deleted"}`, Want: source.BadKey},
		{Status: 429, Body: `{"error":"Your account has run out of searches."}`, Want: source.QuotaUsedUp},
		{Status: 429, Body: `{"error":"Hourly limit"}`, Want: source.RateLimited},
	})
}

func TestAccountWithNoSearchesLeft(t *testing.T) {
	err := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"total_searches_left":0}`) }).Test(t.Context(), nil)
	if source.CauseOf(err) != source.QuotaUsedUp {
		t.Errorf("got %v", err)
	}
}
