package mews

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const (
	id    = "00000000-0000-4000-8000-000000000001"
	hotel = `{"Configurations":[{"Id":"` + id + `","Enterprise":{"Id":"H",
		"IanaTimeZoneIdentifier":"America/New_York","DefaultCurrencyCode":"EUR",
		"Categories":[{"Id":"DBL","Name":{"cs-CZ":"Dvoulůžkový"},"SpaceType":"Room"},{"Id":"P","SpaceType":"Bike"}]}}]}`
)

func available(room, party, rate, price string) string {
	return fmt.Sprintf(`{"Rates":[{"Id":"VOUCHER","IsPrivate":true}],"RoomCategoryAvailabilities":[{"RoomCategoryId":%q,
		"RoomOccupancyAvailabilities":[{%s,"Pricing":[{"RateId":%q,"Price":%s,"MaxPrice":{"Total":{"EUR":999}}}]}]}]}`,
		room, party, rate, price)
}

func priced(price string) string { return available("DBL", `"AdultCount":2`, "BAR", price) }

func parserOfAvailability(t testing.TB, query source.Query) sourcetest.Parser {
	return sourcetest.ParserVia(t, Provider, query, "hotels/getAvailability", map[string]string{
		"configuration/get":  hotel,
		"reservations/price": `{}`,
	})
}

const (
	bare = `{"Total":{"EUR":110}}`
	want = "direct 110.00 EUR 'Dvoulůžkový' DBL/BAR"
	two  = `"OccupancyData":[{"AgeCategoryId":"A","PersonCount":2},{"AgeCategoryId":"C","PersonCount":0}]`
)

var cases = []sourcetest.Case{
	{
		Name: "a party of mixed ages is left out",
		Reply: available("DBL", `"AdultCount":2,
			"OccupancyData":[{"AgeCategoryId":"A","PersonCount":1},{"AgeCategoryId":"S","PersonCount":1}]`,
			"BAR", bare),
		Want: "empty",
	},
	{
		Name:  "amounts may come by currency",
		Reply: priced(`{"TotalAmount":{"CHF":{"GrossValue":5},"EUR":{"GrossValue":110,"NetValue":100}}}`),
		Want:  "direct 110.00 EUR (100.00) 'Dvoulůžkový' DBL/BAR",
	},
	{
		Name:  "an amount may be a bare number",
		Reply: priced(bare),
		Want:  want,
	},
	{
		Name:  "an amount may name its own currency",
		Reply: priced(`{"TotalAmount":{"Currency":"EUR","GrossValue":110}}`),
		Want:  want,
	},
	{
		Name:  "the deprecated count of adults is not needed",
		Reply: available("DBL", two, "BAR", bare),
		Want:  want,
	},
	{
		Name:  "a null price is no price",
		Reply: priced(`{"TotalAmount":{"EUR":{"GrossValue":null,"NetValue":100}}}`),
		Want:  "empty",
	},
	{
		Name:  "a price in another currency is left out",
		Reply: priced(`{"Total":{"CHF":110}}`),
		Want:  "empty",
	},
	{
		Name:  "a price for the nearest party is left out",
		Reply: available("DBL", `"AdultCount":1`, "BAR", bare),
		Want:  "empty",
	},
	{
		Name:  "a party with a child is not read",
		Reply: available("DBL", `"AdultCount":2,"ChildCount":1`, "BAR", bare),
		Want:  "empty",
	},
	{
		Name:  "a voucher's rate is left out",
		Reply: available("DBL", two, "VOUCHER", bare),
		Want:  "empty",
	},
	{
		Name:  "a hotel with only bikes left is sold out",
		Reply: available("P", two, "BAR", bare),
		Want:  "direct sold out",
	},
	{
		Name:  "a hotel with no category left is sold out",
		Reply: `{"RoomCategoryAvailabilities":[]}`,
		Want:  "direct sold out",
	},
	{
		Name:  "a reply that names no categories is not sold out",
		Reply: `{}`,
		Want:  "empty",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parserOfAvailability(t, sourcetest.Query(id)), cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parserOfAvailability(f, sourcetest.Query(id)), cases)
}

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
			fmt.Fprint(w, `{"ReservationPrice":[{"Identifier":"DBL/BAR",
				"TotalAmount":{"Currency":"EUR","GrossValue":110}}]}`)
		}
	}).Read(t.Context(), sourcetest.Query("https://app.mews.com/distributor/"+id+"?x=1")))
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestARateOfZeroDoesNotGetItsCityTaxAsAPrice(t *testing.T) {
	parse := sourcetest.ParserVia(t, Provider, sourcetest.Query(id), "hotels/getAvailability", map[string]string{
		"configuration/get":  hotel,
		"reservations/price": `{"ReservationPrice":[{"Identifier":"DBL/BAR","TotalAmount":{"EUR":6}}]}`,
	})

	free := available("DBL", two, "BAR", `{"Total":{"EUR":0}}`)
	if got := sourcetest.Describe(parse([]byte(free), sourcetest.Asked)); got != "empty" {
		t.Errorf("got %s", got)
	}
}

func TestFailuresGetTheirCauses(t *testing.T) {
	sourcetest.Failures(t, Provider, id, []sourcetest.Answer{
		{Status: 400, Body: `{"Message":"Your session has expired."}`, Want: source.BadKey},
		{Status: 403, Body: `{"Message":"Closed."}`, Want: source.Refused},
		{Status: 200, Body: `{"Configurations":[]}`, Want: source.HotelNotFound},
	})
}

func TestSeniorsNeverPassForAdults(t *testing.T) {
	const adults, seniors = "00000000-0000-4000-8000-00000000000a", "00000000-0000-4000-8000-00000000000b"
	party := func(category string, price int) string {
		return fmt.Sprintf(`{"AdultCount":2,"OccupancyData":[{"AgeCategoryId":%q,"PersonCount":2}],
			"Pricing":[{"RateId":"BAR","Price":{"Total":{"EUR":%d}}}]}`, category, price)
	}
	both := `{"RoomCategoryAvailabilities":[{"RoomCategoryId":"DBL",
		"RoomOccupancyAvailabilities":[` + party(seniors, 80) + "," + party(adults, 110) + `]}]}`

	sourcetest.Run(t, parserOfAvailability(t, sourcetest.Query(id)), []sourcetest.Case{
		{Name: "the read fails while it is unknown which category is adults", Reply: both, Want: "bad_reply"},
	})

	named := sourcetest.Query(id)
	named.Hotel[ageCategoryField] = adults
	sourcetest.Run(t, parserOfAvailability(t, named), []sourcetest.Case{
		{Name: "the hotel can name the category", Reply: both, Want: want},
	})
}
