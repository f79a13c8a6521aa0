package searchapi

import (
	"testing"

	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

var cases = []sourcetest.Case{
	{
		Name:  "a row with only a price before tax is kept, and says so",
		Reply: `{"property":{"all_offers":[{"source":"klook","total_price":{"extracted_price_before_taxes":679}}]}}`,
		Want:  "klook 679.00 USD (679.00) before tax",
	},
	{
		Name: "both lists are read",
		Reply: `{"search_parameters":{"currency":"CZK"},
		"property":{"price_per_night":{"extracted_price":1},
		"all_offers":[{"source":"Lipa","is_official":true,
			"price_per_night":{"extracted_price":2400,"extracted_price_before_taxes":2100}},
			{"source":"Agoda","num_guests":3,"total_price":{"extracted_price":2300},
				"has_free_cancellation":true,"free_cancellation_until":{"date":"Jan 3","time":"3:00 PM"}}],
		"featured_offers":[{"source":"Hotels.com","price_per_night":{"extracted_price":2200},
			"rooms":[{"name":"King","has_breakfast":true,"price_per_night":{"extracted_price":2600}}]}]}}`,
		Want: "direct 2400.00 CZK (2100.00)\nagoda 2300.00 CZK for 3 free until 2027-01-03\n" +
			"hotels 2200.00 CZK ad\nhotels 2600.00 CZK ad 'King' breakfast",
	},
	{
		Name:  "a hotel without offers is not sold out",
		Reply: `{"property":{"name":"Lipa"}}`,
		Want:  "empty",
	},
	{
		Name:  "a list of hotels is not one hotel",
		Reply: `{"properties":[{"name":"Lipa"}]}`,
		Want:  "hotel_not_found",
	},
	{
		Name:  "another provider's reply is refused",
		Reply: `{"name":"Lipa","prices":[]}`,
		Want:  "bad_reply",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parse, cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parse, cases)
}
