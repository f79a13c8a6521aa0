// Package siteminder reads a hotel's own prices from SiteMinder's Direct Booking API, which also serves
// Little Hotelier.
package siteminder

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is SiteMinder.
var Provider = &source.Provider{
	Name:  "siteminder",
	Title: "SiteMinder or Little Hotelier",
	Reads: parity.BookingEngine,
	Credentials: source.Fields{
		{Name: "apiKey", Label: "API key", Help: "From Direct Booking, under API integration.", Secret: true},
	},
	Hotel: source.Fields{
		{Name: source.HotelIDField, Label: "Property ID", Help: "It stands beside the API key.", Tidy: source.TidyUUID},
	},
	TestNeedsHotel: true,
	Origin:         "https://directbooking.siteminder.com",
	PerSecond:      1, // the limit is 100 a minute
	Connect:        connect,
}

var stayParameters = source.StayParameters{
	CheckIn:  "check_in_date",
	CheckOut: "check_out_date",
	Adults:   "number_adults",
}

type connector struct {
	client *source.Client
	key    http.Header

	mutex      sync.Mutex
	catalogues map[string]*catalogue // by property
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{
		client:     client,
		key:        http.Header{"X-Sm-Api-Key": {credentials["apiKey"]}},
		catalogues: map[string]*catalogue{},
	}
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	// The catalogue can take a while, so it comes first: the quotes must be as fresh as their time says.
	known, err := c.catalogue(ctx, query.HotelID())
	if err != nil {
		return nil, err
	}

	parameters := url.Values{
		"checkIn":  {query.CheckIn()},
		"checkOut": {query.CheckOut()},
		"adults":   {strconv.Itoa(query.Stay.Occupancy)},
	}
	var quotes []quote
	if err := c.fetch(ctx, query.HotelID()+"/quotes", parameters, &quotes); err != nil {
		return nil, err
	}
	asked := query.Asked(c.client.Now())

	if !known.covers(quotes) {
		c.forgetCatalogue(query.HotelID())
		if known, err = c.catalogue(ctx, query.HotelID()); err != nil {
			return nil, err
		}
	}
	return known.readings(quotes, asked)
}

func (c *connector) Test(ctx context.Context, hotel source.Values) error {
	return c.fetch(ctx, hotel[source.HotelIDField], nil, &property{})
}

func (c *connector) fetch(ctx context.Context, path string, parameters url.Values, into any) error {
	request := source.Request{
		Path:      "/public-api/api/properties/" + path,
		Query:     parameters,
		Header:    c.key,
		FindError: findError,
	}
	return c.client.Fetch(ctx, request, into)
}

// findError goes by the status alone, since the bodies of errors come in several shapes.
func findError(status int, _ []byte) *source.Error {
	switch status {
	case http.StatusForbidden:
		return source.Fail(source.HotelNotFound, "the key does not cover this property")
	case http.StatusNotFound:
		return source.Fail(source.HotelNotFound, "check the property ID")
	case http.StatusTooManyRequests:
		failure := source.Fail(source.RateLimited, "")
		failure.RetryAfter = time.Minute
		return failure
	default:
		return nil
	}
}
