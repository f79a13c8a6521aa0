package mews

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const (
	id    = "00000000-0000-4000-8000-000000000001"
	hotel = `{"Configurations":[{"Id":"` + id + `","Enterprise":{"Id":"H","IanaTimeZoneIdentifier":"America/New_York","DefaultCurrencyCode":"EUR",
		"Categories":[{"Id":"DBL","Name":{"cs-CZ":"Dvoulůžkový"},"SpaceType":"Room"},{"Id":"P","SpaceType":"ParkingSpot"}]}}]}`
)

func available(room, party, rate, price string) string {
	return fmt.Sprintf(`{"Rates":[{"Id":"VOUCHER","IsPrivate":true}],"RoomCategoryAvailabilities":[{"RoomCategoryId":%q,
		"RoomOccupancyAvailabilities":[{%s,"Pricing":[{"RateId":%q,"Price":%s,"MaxPrice":{"Total":{"EUR":999}}}]}]}]}`, room, party, rate, price)
}

func priced(price string) string { return available("DBL", `"AdultCount":2`, "BAR", price) }

func parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	return Parse(Replies{Configuration: []byte(hotel), Availability: body}, asked)
}

const (
	bare = `{"Total":{"EUR":110}}`
	want = "direct 110.00 EUR 'Dvoulůžkový' DBL/BAR"
	two  = `"OccupancyData":[{"AgeCategoryId":"A","PersonCount":2},{"AgeCategoryId":"C","PersonCount":0}]`
)

var cases = []sourcetest.Case{
	{Name: "amounts by currency", Want: "direct 110.00 EUR (100.00) 'Dvoulůžkový' DBL/BAR",
		Reply: priced(`{"TotalAmount":{"CHF":{"GrossValue":5},"EUR":{"GrossValue":110,"NetValue":100}}}`)},
	{Name: "a bare number", Reply: priced(bare), Want: want},
	{Name: "one flat amount", Reply: priced(`{"TotalAmount":{"Currency":"EUR","GrossValue":110}}`), Want: want},
	{Name: "no count of adults", Reply: available("DBL", two, "BAR", bare), Want: want},
	{Name: "a null price", Reply: priced(`{"TotalAmount":{"EUR":{"GrossValue":null,"NetValue":100}}}`), Want: "empty"},
	{Name: "only another currency", Reply: priced(`{"Total":{"CHF":110}}`), Want: "empty"},
	{Name: "the nearest occupancy", Reply: available("DBL", `"AdultCount":1`, "BAR", bare), Want: "empty"},
	{Name: "with a child", Reply: available("DBL", `"AdultCount":2,"ChildCount":1`, "BAR", bare), Want: "empty"},
	{Name: "a voucher's rate", Reply: available("DBL", two, "VOUCHER", bare), Want: "empty"},
	{Name: "parking", Reply: available("P", two, "BAR", bare), Want: "empty"},
	{Name: "no category left", Reply: `{"RoomCategoryAvailabilities":[]}`, Want: "direct sold out"},
	{Name: "no word of categories", Reply: `{}`, Want: "empty"},
}

func TestParse(t *testing.T) { sourcetest.Run(t, parse, cases) }
func FuzzParse(f *testing.F) { sourcetest.Fuzz(f, parse, cases) }

func TestReadsTheLocalNightWithCityTax(t *testing.T) {
	got := sourcetest.Describe(sourcetest.Connect(t, Provider, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case strings.HasSuffix(r.URL.Path, "configuration/get"):
			fmt.Fprint(w, hotel)
		case !bytes.Contains(body, []byte(`"StartUtc":"2027-01-05T05:00:00Z","EndUtc":"2027-01-06T05:00:00Z"`)):
			t.Errorf("sent %s", body)
		case strings.HasSuffix(r.URL.Path, "getAvailability"):
			fmt.Fprint(w, available("DBL", two, "BAR", `{"Total":{"EUR":104}}`))
		default:
			fmt.Fprint(w, `{"ReservationPrice":[{"Identifier":"DBL/BAR","TotalAmount":{"Currency":"EUR","GrossValue":110}}]}`)
		}
	}).Read(t.Context(), sourcetest.Query("https://app.mews.com/distributor/"+id+"?x=1")))
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestFailures(t *testing.T) {
	sourcetest.Failures(t, Provider, id, []sourcetest.Answer{
		{Status: 400, Body: `{"Message":"Your session has expired."}`, Want: source.BadKey},
		{Status: 403, Body: `{"Message":"Closed."}`, Want: source.Refused},
		{Status: 200, Body: `{"Configurations":[]}`, Want: source.HotelNotFound},
	})
}
