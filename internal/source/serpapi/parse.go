package serpapi

import (
	"cmp"
	"net/http"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

type details struct {
	google.Echo
	Name       string     `json:"name"`
	Prices     []row      `json:"prices"`
	Ads        []row      `json:"featured_prices"`
	Properties []struct{} `json:"properties"`
}

// row is a seller, one of its rooms, or one of a room's rates.
type row struct {
	Source           string        `json:"source"`
	Official         bool          `json:"official"`
	Name             string        `json:"name"`
	Link             string        `json:"link"`
	Guests           source.Number `json:"num_guests"`
	Nightly          amount        `json:"rate_per_night"`
	Total            amount        `json:"total_rate"`
	Breakfast        bool          `json:"breakfast_included"`
	FreeCancellation bool          `json:"free_cancellation"`
	FreeUntil        string        `json:"free_cancellation_until_date"`
	Rooms            []row         `json:"rooms"`
	Rates            []row         `json:"rates"`
}

type amount struct {
	Lowest    source.Number `json:"extracted_lowest"`
	AfterTax  source.Number `json:"extracted_after_taxes_fees"`
	BeforeTax source.Number `json:"extracted_before_taxes_fees"`
}

func (a amount) price() google.Price {
	return google.Price{AllIn: cmp.Or(a.AfterTax, a.Lowest), PreTax: a.BeforeTax}
}

// Parse reads a property's details.
func Parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	var reply details
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}
	if reply.Name == "" && len(reply.Prices)+len(reply.Ads) == 0 {
		if failure := judge(http.StatusOK, body); failure != nil {
			return nil, failure
		}
		if len(reply.Properties) > 0 {
			return nil, google.ListNotHotel()
		}
		if reply.Prices == nil && reply.Echo == (google.Echo{}) {
			return nil, source.Fail(source.BadReply, "it is not a hotel's details")
		}
	}
	sheet, currency, err := reply.Sheet(asked)
	if err != nil {
		return nil, err
	}
	add := func(placement parity.Placement, seller, room, rate *row) {
		google.Add(sheet, google.Row{
			Seller: seller.Source, Official: seller.Official, Placement: placement, Room: room.Name, Link: rate.Link,
			Guests: cmp.Or(rate.Guests, room.Guests).Int(), Currency: currency, Nightly: rate.Nightly.price(), Total: rate.Total.price(),
			Breakfast: rate.Breakfast, FreeCancellation: rate.FreeCancellation, FreeUntil: google.Deadline(rate.FreeUntil, sheet.Stay.Date),
		})
	}
	for _, seller := range reply.Prices {
		add(parity.Organic, &seller, &seller, &seller)
	}
	for _, seller := range reply.Ads {
		add(parity.Ad, &seller, &seller, &seller) // an ad's price need not be that of any room in it
		for _, room := range seller.Rooms {
			if len(room.Rates) == 0 {
				add(parity.Ad, &seller, &room, &room)
			}
			for _, rate := range room.Rates {
				add(parity.Ad, &seller, &room, &rate)
			}
		}
	}
	return sheet.Readings()
}
