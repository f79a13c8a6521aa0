package searchapi

import (
	"testing"

	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

var cases = []sourcetest.Case{
	{Name: "both lists", Reply: `{"search_parameters":{"currency":"CZK"},"property":{"price_per_night":{"extracted_price":1},
		"all_offers":[{"source":"Lipa","is_official":true,"price_per_night":{"extracted_price":2400,"extracted_price_before_taxes":2100}},
			{"source":"Agoda","num_guests":3,"total_price":{"extracted_price":2300},"has_free_cancellation":true,"free_cancellation_until":{"date":"Jan 3","time":"3:00 PM"}}],
		"featured_offers":[{"source":"Hotels.com","price_per_night":{"extracted_price":2200},
			"rooms":[{"name":"King","has_breakfast":true,"price_per_night":{"extracted_price":2600}}]}]}}`,
		Want: "direct 2400.00 CZK (2100.00)\nagoda 2300.00 CZK for 3 free until 2027-01-03\nhotels 2200.00 CZK ad\nhotels 2600.00 CZK ad 'King' breakfast"},
	{Name: "no offers", Reply: `{"property":{"name":"Lipa"}}`, Want: "empty"},
	{Name: "a list of hotels", Reply: `{"properties":[{"name":"Lipa"}]}`, Want: "hotel_not_found"},
	{Name: "another provider's reply", Reply: `{"name":"Lipa","prices":[]}`, Want: "bad_reply"},
}

func TestParse(t *testing.T) { sourcetest.Run(t, Parse, cases) }
func FuzzParse(f *testing.F) { sourcetest.Fuzz(f, Parse, cases) }
