// Package mews reads a hotel's own prices from the Mews Booking Engine API.
package mews

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

const ageCategoryField = "ageCategory"

// Provider is Mews.
var Provider = &source.Provider{
	Name:  "mews",
	Title: "Mews",
	Reads: parity.BookingEngine,
	Credentials: source.Fields{
		{Name: "client", Label: "Client name", Help: "As registered with Mews support.", Secret: true},
	},
	Hotel: source.Fields{
		{
			Name:  source.HotelIDField,
			Label: "Configuration ID",
			Help:  "Or paste the address of your booking engine.",
			Tidy:  tidyConfigurationID,
		},
		{
			Name:     ageCategoryField,
			Label:    "Age category ID of adults",
			Help:     "Needed only if a check asks for it.",
			Optional: true,
			Tidy:     source.TidyUUID,
		},
	},
	TestNeedsHotel: true,
	Origin:         "https://api.mews.com",
	PerSecond:      3,
	Connect:        connect,
}

func tidyConfigurationID(text string) (string, error) {
	id, err := source.TidyUUID(text)
	if err != nil {
		return "", errors.New("must be the 36 characters after /distributor/ in your booking engine's address")
	}
	return id, nil
}

type connector struct {
	client *source.Client
	name   string
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, name: credentials["client"]}
}

// call is the body of any operation.
type call struct {
	Client          string
	IDs             []string      `json:"Ids,omitzero"`
	PrimaryID       string        `json:"PrimaryId,omitzero"`
	ConfigurationID string        `json:"ConfigurationId,omitzero"`
	HotelID         string        `json:"HotelId,omitzero"`
	CurrencyCode    string        `json:",omitzero"`
	StartUtc        time.Time     `json:",omitzero"`
	EndUtc          time.Time     `json:",omitzero"`
	OccupancyData   []ageCount    `json:",omitzero"`
	Reservations    []reservation `json:",omitzero"`
}

type reservation struct {
	Identifier    string
	StartUtc      time.Time
	EndUtc        time.Time
	RateID        string `json:"RateId"`
	RoomID        string `json:"RoomCategoryId"`
	OccupancyData []ageCount
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	hotel, err := c.configuration(ctx, query)
	if err != nil {
		return nil, err
	}
	available, err := c.availability(ctx, hotel, query.Stay)
	if err != nil {
		return nil, err
	}
	if err := c.addCompulsoryProducts(ctx, hotel, query.Stay, available.quotes); err != nil {
		return nil, err
	}

	collector, err := source.NewCollector(parity.BookingEngine, query.Asked(c.client.Now()), source.Stated{})
	if err != nil {
		return nil, err
	}
	collector.Link = hotel.link(query.Stay)

	if len(available.quotes) == 0 && available.restricted {
		minNights, err := c.minimumStay(ctx, hotel, query.Stay)
		if err != nil {
			return nil, err
		}
		return collector.SoldOut(minNights), nil
	}
	if available.soldOut {
		return collector.SoldOut(0), nil
	}

	// Mews states neither board nor cancellation: they come from mapping the rate.
	for _, q := range available.quotes {
		currency := money.Currency(q.price.Currency)
		collector.Add(parity.Direct, parity.Offer{
			Price:       source.Price(currency, q.price.GrossValue),
			PreTaxPrice: source.Price(currency, q.price.NetValue),
			Currency:    currency,
			Taxes:       parity.TaxesIncluded,
			Guests:      query.Stay.Occupancy,
			RoomLabel:   hotel.bedrooms[q.room],
			RoomRef:     q.room,
			RatePlanRef: q.rate,
			Link:        collector.Link + "&mewsRoute=rates&mewsRoom=" + url.QueryEscape(q.room),
		})
	}
	return collector.Readings()
}

func (c *connector) Test(ctx context.Context, hotel source.Values) error {
	_, err := c.configuration(ctx, source.Query{Hotel: hotel})
	return err
}

func (c *connector) configuration(ctx context.Context, query source.Query) (*property, error) {
	id := query.HotelID()
	body, err := c.post(ctx, "configuration/get", call{IDs: []string{id}, PrimaryID: id})
	if err != nil {
		return nil, err
	}
	return parseConfiguration(body, query)
}

// availability asks for every party where the adults' age category is not known.
func (c *connector) availability(ctx context.Context, hotel *property, stay parity.Stay) (availability, error) {
	request := call{
		ConfigurationID: hotel.configurationID,
		HotelID:         hotel.id,
		CurrencyCode:    hotel.currency,
		StartUtc:        hotel.midnight(stay.Date),
		EndUtc:          hotel.midnight(stay.Departure()),
	}
	if hotel.adultCategory != "" {
		request.OccupancyData = []ageCount{{Category: hotel.adultCategory, PersonCount: stay.Occupancy}}
	}

	body, err := c.post(ctx, "hotels/getAvailability", request)
	if err != nil {
		return availability{}, err
	}
	return parseAvailability(body, hotel, stay.Occupancy)
}

// minimumStay asks again rather than read the violated restrictions, whose fields Mews does not document.
func (c *connector) minimumStay(ctx context.Context, hotel *property, stay parity.Stay) (int, error) {
	return source.FindMinimumStay(stay, func(longer parity.Stay) (bool, error) {
		available, err := c.availability(ctx, hotel, longer)
		return len(available.quotes) > 0, err
	})
}

// addCompulsoryProducts replaces each quote's price with that of a reservation, which alone includes city tax.
func (c *connector) addCompulsoryProducts(
	ctx context.Context, hotel *property, stay parity.Stay, quotes []quote,
) error {
	request := call{ConfigurationID: hotel.configurationID, CurrencyCode: hotel.currency}
	for _, q := range quotes {
		if q.ageCategory == "" {
			continue
		}
		request.Reservations = append(request.Reservations, reservation{
			Identifier:    q.identifier(),
			StartUtc:      hotel.midnight(stay.Date),
			EndUtc:        hotel.midnight(stay.Departure()),
			RateID:        q.rate,
			RoomID:        q.room,
			OccupancyData: []ageCount{{Category: q.ageCategory, PersonCount: stay.Occupancy}},
		})
	}
	if len(request.Reservations) == 0 {
		return nil
	}

	body, err := c.post(ctx, "reservations/price", request)
	if err != nil {
		return err
	}
	totals, err := parseTotals(body, hotel.currency)
	if err != nil {
		return err
	}

	for i, q := range quotes {
		if total := totals[q.identifier()]; total.GrossValue != "" {
			quotes[i].price = total
		}
	}
	return nil
}

func (c *connector) post(ctx context.Context, operation string, body call) ([]byte, error) {
	body.Client = c.name
	return c.client.Do(ctx, source.Request{Path: "/api/distributor/v1/" + operation, JSON: body, FindError: findError})
}

func findError(status int, body []byte) *source.Error {
	if status < http.StatusBadRequest {
		return nil
	}
	var reply struct{ Message string }
	_ = source.Decode(body, &reply) // without a message, the status decides

	// To a client name that it does not know, Mews says that a session has expired.
	unknownClient := strings.Contains(strings.ToLower(reply.Message), "session")

	switch {
	case status == http.StatusUnauthorized, unknownClient:
		return source.Fail(source.BadKey, "ask Mews support to register the client name")
	case status == http.StatusBadRequest && strings.Contains(reply.Message, "PrimaryId"):
		return source.Fail(source.HotelNotFound, "check the configuration ID")
	case status == http.StatusForbidden: // a business rule, not the key
		return source.Refusal(reply.Message)
	default:
		return source.FailWithStatus(status, reply.Message)
	}
}
