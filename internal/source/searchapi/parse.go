package searchapi

import (
	"net/http"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

type details struct {
	google.Echo
	Property *struct {
		Offers []row `json:"all_offers"`
		Ads    []row `json:"featured_offers"`
	} `json:"property"`
	Properties []struct{} `json:"properties"`
}

// row is a seller, one of its rooms, or one of a room's rates.
type row struct {
	Source           string        `json:"source"`
	Official         bool          `json:"is_official"`
	Name             string        `json:"name"`
	Link             string        `json:"link"`
	Guests           source.Number `json:"num_guests"`
	Nightly          amount        `json:"price_per_night"`
	Total            amount        `json:"total_price"`
	Breakfast        bool          `json:"has_breakfast"`
	FreeCancellation bool          `json:"has_free_cancellation"`
	FreeUntil        struct {
		Date string `json:"date"`
	} `json:"free_cancellation_until"`
	Rooms []row `json:"rooms"`
	Rates []row `json:"rates"`
}

type amount struct {
	AllIn  source.Number `json:"extracted_price"`
	PreTax source.Number `json:"extracted_price_before_taxes"`
}

func (r row) entry() google.Entry {
	return google.Entry{
		Seller:           r.Source,
		Official:         r.Official,
		Room:             r.Name,
		Link:             r.Link,
		Guests:           r.Guests.Int(),
		Nightly:          google.Price(r.Nightly),
		Total:            google.Price(r.Total),
		Breakfast:        r.Breakfast,
		FreeCancellation: r.FreeCancellation,
		FreeUntil:        r.FreeUntil.Date,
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
	if reply.Property == nil {
		return nil, google.NoDetails(findError(http.StatusOK, body), len(reply.Properties))
	}

	organic := google.Entries(reply.Property.Offers, row.entry)
	ads := google.Entries(reply.Property.Ads, row.entry)
	return reply.Readings(asked, organic, ads)
}
