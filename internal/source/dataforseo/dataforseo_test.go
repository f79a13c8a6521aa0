package dataforseo

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func reply(rows string) string {
	return `{"status_code":20000,"tasks":[{"status_code":20000,
		"result":[{"datetime":"2027-01-02 11:00:00 +00:00","prices":{"price":1,"currency":"EUR",
		"check_in":"2027-01-05 00:00:00 +00:00","check_out":"2027-01-06 00:00:00 +00:00",
		"visitors":2,"items":` + rows + `}}]}]}`
}

var cases = []sourcetest.Case{
	{
		Name: "the title is the seller, and a null deadline is unknown",
		Reply: reply(`[{"title":"Lipa","price":120,"official_site":true,
				"free_cancellation_until":null,"offers":null},
			{"title":"Trip.com","price":110,"currency":"USD","free_cancellation_until":"2027-01-04 14:00:00 +00:00"},
			{"title":"A","price":null}]`),
		Want: "direct 120.00 EUR\ntrip 110.00 USD free until 2027-01-04",
	},
	{
		Name: "an ad repeats one room at several prices",
		Reply: reply(`[{"title":"Expedia.de","price":90,"is_paid":true,
			"offers":[{"title":"Suite","price":400,"max_visitors":2,"url":null},
			{"title":"Suite","price":420,"max_visitors":3},{"title":"Suite","price":9,"currency":"GBP"}]}]`),
		Want: "expedia 90.00 EUR ad\nexpedia 400.00 EUR ad 'Suite'\nexpedia 420.00 EUR ad 'Suite' for 3",
	},
	{
		Name:  "dates that fell back to the default are refused",
		Reply: strings.NewReplacer("01-05", "01-03", "01-06", "01-04").Replace(reply(`[{"title":"A","price":90}]`)),
		Want:  "bad_reply",
	},
	{
		Name:  "a result without rows has no prices",
		Reply: reply("null"),
		Want:  "empty",
	},
	{
		Name:  "a task without a result has no prices",
		Reply: `{"status_code":20000,"tasks":[{"status_code":20000,"result":null}]}`,
		Want:  "empty",
	},
	{
		Name:  "a task can fail inside a good envelope",
		Reply: `{"status_code":20000,"tasks":[{"status_code":40210,"result":null}]}`,
		Want:  "quota_used_up",
	},
	{
		Name:  "an envelope can fail without tasks",
		Reply: `{"status_code":40104,"tasks":null}`,
		Want:  "bad_key",
	},
	{
		Name:  "a task that is still queued is refused",
		Reply: `{"status_code":20000,"tasks":[{"status_code":40602}]}`,
		Want:  "refused",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parse, cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parse, cases)
}

func TestSearchSendsTheNameAsItIs(t *testing.T) {
	sent := make(chan []byte, 1)
	found, err := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		sent <- body
		fmt.Fprint(w, `{"tasks":[{"result":[{"items":[
			{"hotel_identifier":"AD","is_paid":true},{"hotel_identifier":"T"}]}]}]}`)
	}).Hotels(t.Context(), source.Search{Name: "B+B 100%", Country: "CZ"})
	if err != nil || len(found) != 1 || found[0].Hotel[source.HotelIDField] != "T" {
		t.Fatalf("got %v, %v", found, err)
	}

	const want = `[{"keyword":"B%2BB 100%25","search_this_area":false,"location_code":2203,`
	if body := string(<-sent); !strings.HasPrefix(body, want) {
		t.Errorf("sent %s", body)
	}
}

func TestAFailureIsBilledOnlyIfItsCostSaysSo(t *testing.T) {
	tests := []struct {
		code     int
		cost     string
		cause    source.Cause
		unbilled bool
	}{
		{code: 40101, cost: "0", cause: source.Unavailable, unbilled: true},
		{code: 40103, cost: "0.004", cause: source.Unavailable},
		{code: 40102, cost: "0.004", cause: source.NoPrices},
		{code: 40501, cost: "0.0", cause: source.Refused, unbilled: true},
		{code: 50000, cost: "null", cause: source.Unavailable},
	}
	for _, test := range tests {
		connection := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"status_code":20000,"cost":%s,"tasks":[{"status_code":%d}]}`, test.cost, test.code)
		})

		_, err := connection.Read(t.Context(), sourcetest.Query("T"))
		failure, ok := errors.AsType[*source.Error](err)
		if !ok || failure.Cause != test.cause || failure.Unbilled != test.unbilled {
			t.Errorf("%+v: got %#v", test, err)
		}
	}
}

func TestTheCalendarHasOnlyPricedNightsThatWereAskedFor(t *testing.T) {
	body := reply(`null,"prices_by_dates":[
		{"price":95,"currency":"EUR","check_in_date":"2027-01-07 00:00:00 +00:00"},
		{"price":90,"check_in_date":"2027-01-05 00:00:00 +00:00"},
		{"price":null,"check_in_date":"2027-01-06 00:00:00 +00:00"},
		{"price":80,"check_in_date":"2027-01-31 00:00:00 +00:00"}]`)
	first := sourcetest.Asked.Stay.Date

	calendar, err := parseCalendar([]byte(body), sourcetest.Asked, first, first+10)

	want := []source.NightPrice{
		{Date: first, Price: 90_00, Currency: "EUR"},
		{Date: first + 2, Price: 95_00, Currency: "EUR"},
	}
	if err != nil || !slices.Equal(calendar.Nights, want) {
		t.Errorf("got %+v, %v", calendar, err)
	}
}
