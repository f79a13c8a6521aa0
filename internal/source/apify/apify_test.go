package apify

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const hotel = "https://www.booking.com/hotel/cz/lipa.en-gb.html"

func dataset(room, option string) string {
	return `[{"name":"Lipa","price":1,"breakfast":"Buffet","checkIn":"From 15:00",
		"checkInDate":"2027-01-05","checkOutDate":"2027-01-06",
		"url":"` + hotel + `?group_adults=2;group_children=0&selected_currency=INR",
		"rooms":[{"roomType":"Suite",` + room + `,
			"options":[{"price":9999,"displayedPrice":1000.004,"currency":"R",` + option + `}]}]}]`
}

const own = `"id":11,"available":true`

var cases = []sourcetest.Case{
	{
		Name: "the price is what is payable, in the currency of the address",
		Reply: dataset(own, `"id":"11_22_2_1_0","excludedTaxesPrice":120.004,"cancellationType":"free_cancellation",
			"yourChoices":["Superb breakfast included","Free cancellation before 3 January 2027",
				"Pay nothing until 1 January 2027"]`),
		Want: "booking 1120.01 INR (1000.00) 'Suite' 11/22 breakfast free until 2027-01-03",
	},
	{
		Name:  "no meal listed is room only",
		Reply: dataset(own, `"persons":1,"cancellationType":"non_refundable","yourChoices":["Good breakfast Rs. 450"]`),
		Want:  "booking 1000.00 INR 'Suite' 11/ for 1 room_only no_free_cancellation",
	},
	{
		Name: "the board is unknown in a language whose meals we would miss",
		Reply: strings.Replace(dataset(own, `"cancellationType":"free_cancellation",
			"yourChoices":["Frühstück inbegriffen","Kostenlos stornierbar vor dem 3. Januar 2027"]`), "en-gb", "de", 1),
		Want: "booking 1000.00 INR 'Suite' 11/ free until 2027-01-03",
	},
	{
		Name: "the board of a partner offer is unknown",
		Reply: dataset(`"id":null,"isPartnerOfferRoom":true`,
			`"id":null,"yourChoices":null,"discount":null,"cancellationType":"fully_refundable"`),
		Want: "booking 1000.00 INR 'Suite' free partner_offer",
	},
	{
		Name:  "discounts say who is shown them and who pays",
		Reply: dataset(own, `"hasGeniusDiscount":true,"discount":{"text":"Booking.com pays"}`),
		Want:  "booking 1000.00 INR 'Suite' 11/ room_only member seller_funded",
	},
	{
		Name:  "a clear sign overrules the currency of the address",
		Reply: strings.Replace(dataset(own, `"persons":2`), `"R"`, `"€"`, 1),
		Want:  "booking 1000.00 EUR 'Suite' 11/ room_only",
	},
	{
		Name:  "dollars do not pass for the currency of the address",
		Reply: strings.Replace(dataset(own, `"persons":2`), `"R"`, `"US$"`, 1),
		Want:  "booking 1000.00 USD 'Suite' 11/ room_only",
	},
	{
		Name:  "a sign that several currencies share is that of the address",
		Reply: strings.NewReplacer(`"R"`, `"$"`, "=INR", "=MXN").Replace(dataset(own, `"persons":2`)),
		Want:  "booking 1000.00 MXN 'Suite' 11/ room_only",
	},
	{
		Name:  "a sign may be in its wide form",
		Reply: strings.NewReplacer(`"R"`, `"￥"`, "=INR", "=CNY").Replace(dataset(own, `"persons":2`)),
		Want:  "booking 1000.00 CNY 'Suite' 11/ room_only",
	},
	{
		Name:  "dollars of no known country are refused at an address in rupees",
		Reply: strings.Replace(dataset(own, `"persons":2`), `"R"`, `"$"`, 1),
		Want:  "bad_reply",
	},
	{
		Name:  "so is any other sign that is not the rupee's",
		Reply: strings.Replace(dataset(own, `"persons":2`), `"R"`, `"₩"`, 1),
		Want:  "bad_reply",
	},
	{
		Name:  "a room that is gone has no price",
		Reply: dataset(`"available":false`, `"persons":2`),
		Want:  "empty",
	},
	{
		Name:  "a reply for another night is refused",
		Reply: strings.NewReplacer("01-06", "01-07", "01-05", "01-06").Replace(dataset(own, `"persons":2`)),
		Want:  "bad_reply",
	},
	{
		Name:  "a party with a child is not read",
		Reply: strings.Replace(dataset(own, `"persons":2`), "children=0", "children=1", 1),
		Want:  "bad_reply",
	},
	{
		Name:  "no rooms is not sold out",
		Reply: `[{"name":"Lipa","rooms":[]}]`,
		Want:  "empty",
	},
	{
		Name:  "a run for two hotels is refused",
		Reply: `[{},{}]`,
		Want:  "bad_reply",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parse, cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parse, cases)
}

func TestFailuresGetTheirCauses(t *testing.T) {
	otherHotel := strings.Replace(dataset(own, `"persons":2`), "/lipa.", "/other.", 1)

	sourcetest.Failures(t, Provider, hotel, []sourcetest.Answer{
		{Status: 201, Body: otherHotel, Want: source.HotelNotFound},
		{Status: 400, Body: `{"error":{"type":"run-failed","message":"It stopped"}}`, Want: source.Unavailable},
		{Status: 403, Body: `{"error":{"type":"disabled","message":"Monthly usage limit"}}`, Want: source.QuotaUsedUp},
		{Status: 402, Body: `{"error":{"type":"concurrent-runs-limit-exceeded"}}`, Want: source.RateLimited},
		{Status: 402, Body: `{"error":{"type":"not-enough-usage-to-run-paid-actor"}}`, Want: source.QuotaUsedUp},
		{Status: 408, Want: source.Unavailable},
	})
}
