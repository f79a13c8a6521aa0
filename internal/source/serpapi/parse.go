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

func (r row) entry() google.Entry {
	return google.Entry{
		Seller:           r.Source,
		Official:         r.Official,
		Room:             r.Name,
		Link:             r.Link,
		Guests:           r.Guests.Int(),
		Nightly:          r.Nightly.price(),
		Total:            r.Total.price(),
		Breakfast:        r.Breakfast,
		FreeCancellation: r.FreeCancellation,
		FreeUntil:        r.FreeUntil,
		Rooms:            google.Entries(r.Rooms, row.entry),
		Rates:            google.Entries(r.Rates, row.entry),
	}
}

// parse reads a property's details.
func parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	var reply details
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}
	if reply.Name == "" && reply.Prices == nil && reply.Ads == nil {
		return nil, google.NoDetails(findError(http.StatusOK, body), len(reply.Properties))
	}

	organic := google.Entries(reply.Prices, row.entry)
	ads := google.Entries(reply.Ads, row.entry)
	return reply.Readings(asked, organic, ads)
}
