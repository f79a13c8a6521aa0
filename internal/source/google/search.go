package google

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Parameters ask SerpApi or SearchApi about a stay.
func Parameters(engine string, query source.Query) url.Values {
	parameters := url.Values{
		"engine":         {engine},
		"check_in_date":  {query.CheckIn()},
		"check_out_date": {query.CheckOut()},
		"adults":         {strconv.Itoa(query.Stay.Occupancy)},
		"currency":       {string(CurrencyToAsk(query.Currency))},
	}
	if query.Country != "" {
		parameters.Set("gl", strings.ToLower(query.Country))
	}
	return parameters
}

// Echo is how SerpApi and SearchApi repeat the request in a reply.
type Echo struct {
	Metadata struct {
		CreatedAt string `json:"created_at"` // a cached reply keeps the time of the first
	} `json:"search_metadata"`
	Parameters struct {
		CheckIn  string        `json:"check_in_date"`
		CheckOut string        `json:"check_out_date"`
		Adults   source.Number `json:"adults"`
		Currency string        `json:"currency"`
	} `json:"search_parameters"`
}

// Readings reads a hotel's two lists. Both providers answer in dollars unless they name another currency.
func (e *Echo) Readings(asked source.Asked, organic, ads []Entry) ([]parity.Reading, error) {
	currency, err := source.Currency(cmp.Or(e.Parameters.Currency, "USD"))
	if err != nil {
		return nil, err
	}

	collector, err := source.NewCollector(parity.Google, asked, source.Stated{
		CheckIn:  source.DateIn(e.Parameters.CheckIn),
		CheckOut: source.DateIn(e.Parameters.CheckOut),
		Adults:   e.Parameters.Adults.Int(),
		At:       source.InstantIn(e.Metadata.CreatedAt),
	})
	if err != nil {
		return nil, err
	}

	for _, seller := range organic {
		seller.AddTo(collector, parity.Organic, currency)
	}
	for _, seller := range ads {
		seller.AddTo(collector, parity.Ad, currency)
	}
	return collector.Readings()
}

// Property is a hotel as SerpApi and SearchApi describe it.
type Property struct {
	Name    string `json:"name"`
	Token   string `json:"property_token"`
	Address string `json:"address"`
	Link    string `json:"link"`
}

// Listings leaves out properties that cannot be asked about.
func Listings(properties []Property) []source.Listing {
	var listings []source.Listing
	for _, property := range properties {
		if property.Token == "" {
			continue
		}

		site, _, _ := strings.Cut(property.Link, "?")
		listings = append(listings, source.Listing{
			Hotel:  source.Values{source.HotelIDField: property.Token},
			Name:   property.Name,
			Detail: cmp.Or(property.Address, site),
		})
	}
	return listings
}

// NoDetails explains a reply that is not about one hotel, given the error in it and how many hotels it lists.
func NoDetails(stated *source.Error, listed int) error {
	switch {
	case stated != nil:
		return stated
	case listed > 0:
		return source.Fail(source.HotelNotFound, "the reply is a list of hotels, not one hotel's prices")
	default:
		return source.Fail(source.BadReply, "it holds no hotel's details")
	}
}
