package apify

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const hotel = "https://www.booking.com/hotel/cz/lipa.en-gb.html"

func dataset(room, option string) string {
	return `[{"name":"Lipa","price":1,"breakfast":"Buffet","checkIn":"From 15:00","checkInDate":"2027-01-05","checkOutDate":"2027-01-06",
		"url":"` + hotel + `?group_adults=2;group_children=0&selected_currency=INR",
		"rooms":[{"roomType":"Suite",` + room + `,"options":[{"price":9999,"displayedPrice":1000.004,"currency":"R",` + option + `}]}]}]`
}

const own = `"id":11,"available":true`

var cases = []sourcetest.Case{
	{Name: "what is payable, in the currency of the address", Want: "booking 1120.01 INR (1000.00) 'Suite' 11/22 breakfast free until 2027-01-03",
		Reply: dataset(own, `"id":"11_22_2_1_0","excludedTaxesPrice":120.004,"cancellationType":"free_cancellation",
			"yourChoices":["Superb breakfast included","Free cancellation before 3 January 2027","Pay nothing until 1 January 2027"]`)},
	{Name: "no meal listed is room only", Want: "booking 1000.00 INR 'Suite' 11/ for 1 room_only no_free_cancellation",
		Reply: dataset(own, `"persons":1,"cancellationType":"non_refundable","yourChoices":["Good breakfast Rs. 450"]`)},
	{Name: "but not in a language whose meals we would miss", Want: "booking 1000.00 INR 'Suite' 11/ free until 2027-01-03",
		Reply: strings.Replace(dataset(own, `"cancellationType":"free_cancellation",
			"yourChoices":["Frühstück inbegriffen","Kostenlos stornierbar vor dem 3. Januar 2027"]`), "en-gb", "de", 1)},
	{Name: "nor for a partner offer", Want: "booking 1000.00 INR 'Suite' free partner_offer",
		Reply: dataset(`"id":null,"isPartnerOfferRoom":true`, `"id":null,"yourChoices":null,"discount":null,"cancellationType":"fully_refundable"`)},
	{Name: "discounts", Want: "booking 1000.00 INR 'Suite' 11/ room_only member seller_funded",
		Reply: dataset(own, `"hasGeniusDiscount":true,"discount":{"text":"Booking.com pays"}`)},
	{Name: "a sign that contradicts the address", Want: "booking 1000.00 EUR 'Suite' 11/ room_only", Reply: strings.Replace(dataset(own, `"persons":2`), `"R"`, `"€"`, 1)},
	{Name: "a room that is gone", Reply: dataset(`"available":false`, `"persons":2`), Want: "empty"},
	{Name: "another night", Reply: strings.NewReplacer("01-06", "01-07", "01-05", "01-06").Replace(dataset(own, `"persons":2`)), Want: "bad_reply"},
	{Name: "with a child", Reply: strings.Replace(dataset(own, `"persons":2`), "children=0", "children=1", 1), Want: "bad_reply"},
	{Name: "no rooms is not sold out", Reply: `[{"name":"Lipa","rooms":[]}]`, Want: "empty"},
	{Name: "two hotels", Reply: `[{},{}]`, Want: "bad_reply"},
}

func TestParse(t *testing.T) { sourcetest.Run(t, Parse, cases) }
func FuzzParse(f *testing.F) { sourcetest.Fuzz(f, Parse, cases) }

func TestFailures(t *testing.T) {
	sourcetest.Failures(t, Provider, hotel, []sourcetest.Answer{
		{Status: 201, Body: strings.Replace(dataset(own, `"persons":2`), "/lipa.", "/other.", 1), Want: source.HotelNotFound},
		{Status: 400, Body: `{"error":{"type":"run-failed","message":"It stopped"}}`, Want: source.Unavailable},
		{Status: 403, Body: `{"error":{"type":"platform-feature-disabled","message":"Monthly usage limit exceeded"}}`, Want: source.QuotaUsedUp},
		{Status: 408, Want: source.Unavailable},
	})
}
