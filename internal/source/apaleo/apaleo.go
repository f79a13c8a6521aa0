// Package apaleo reads a hotel's own prices from Apaleo's Booking API.
package apaleo

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is Apaleo.
var Provider = &source.Provider{
	Name:  "apaleo",
	Title: "Apaleo",
	Reads: parity.BookingEngine,
	Credentials: source.Fields{
		{Name: "clientId", Label: "Client ID", Help: "Of a simple client with the scopes offers.read and setup.read."},
		{Name: "clientSecret", Label: "Client secret", Secret: true},
	},
	Hotel: source.Fields{
		{Name: source.HotelIDField, Label: "Property code", Help: "Such as MUC."},
		source.BookingPage("To link to a night, write {checkIn}, {checkOut} and {adults} where its address has them."),
	},
	Lookup:    source.Listed,
	Origin:    "https://api.apaleo.com",
	PerSecond: 5,
	Connect:   connect,
}

const (
	offersPath     = "/booking/v1/offers"
	cityTaxPath    = "/settings/v1/city-tax"
	propertiesPath = "/inventory/v1/properties"
)

type connector struct {
	client *source.Client
	tokens *tokenCache
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	key := source.Basic(credentials["clientId"], credentials["clientSecret"])
	return &connector{client: client, tokens: &tokenCache{client: client, key: key}}
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	offers, err := c.offers(ctx, query)
	if err != nil {
		return nil, err
	}

	collector, err := source.NewCollector(parity.BookingEngine, query.Asked(c.client.Now()), offers.stated())
	if err != nil {
		return nil, err
	}
	collector.Link = source.FillLink(query.Hotel[source.SiteField], query.Stay)

	if len(offers.bookable()) == 0 {
		return c.explainNoOffer(ctx, query, offers, collector)
	}

	taxes, err := c.cityTaxes(ctx, query, offers)
	if err != nil {
		return nil, err
	}
	for _, bookable := range offers.bookable() {
		collector.Add(parity.Direct, bookable.toOffer(taxes, collector))
	}
	return collector.Readings()
}

// offers includes those that cannot be booked, with the reasons. Otherwise a full hotel, a minimum stay
// and a hotel that sells nothing on its booking engine would all get the same empty answer.
func (c *connector) offers(ctx context.Context, query source.Query) (offerList, error) {
	body, err := c.get(ctx, offersPath, url.Values{
		"propertyId":         {query.HotelID()},
		"arrival":            {query.CheckIn()},
		"departure":          {query.CheckOut()},
		"adults":             {strconv.Itoa(query.Stay.Occupancy)},
		"channelCode":        {"Ibe"},
		"unitGroupTypes":     {"BedRoom"},
		"includeUnavailable": {"true"},
	})
	if err != nil {
		return nil, err
	}
	return parseOffers(body)
}

func (c *connector) explainNoOffer(
	ctx context.Context, query source.Query, offers offerList, collector *source.Collector,
) ([]parity.Reading, error) {
	if len(offers) == 0 {
		return nil, source.Fail(source.NoPrices, "no public rate plan is sold for this stay on Apaleo's channel IBE")
	}
	if !offers.anyRestricted() {
		return collector.SoldOut(0), nil
	}

	minNights, err := source.FindMinimumStay(query.Stay, func(longer parity.Stay) (bool, error) {
		query.Stay = longer
		offers, err := c.offers(ctx, query)
		return len(offers.bookable()) > 0, err
	})
	if err != nil {
		return nil, err
	}
	return collector.SoldOut(minNights), nil
}

// cityTaxes is empty where no offer has such a tax, or the client may not read the settings.
func (c *connector) cityTaxes(ctx context.Context, query source.Query, offers offerList) (cityTaxSettings, error) {
	if !offers.anyCityTax() {
		return nil, nil
	}

	body, err := c.get(ctx, cityTaxPath, url.Values{"propertyId": {query.HotelID()}})
	if cause := source.CauseOf(err); cause != "" && !cause.Temporary() {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return parseCityTaxes(body)
}

func (c *connector) Hotels(ctx context.Context, _ source.Search) ([]source.Listing, error) {
	body, err := c.get(ctx, propertiesPath, url.Values{"pageSize": {"500"}})
	if err != nil || len(body) == 0 {
		return nil, err
	}

	var reply struct {
		Properties []named `json:"properties"`
	}
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}

	var listings []source.Listing
	for _, property := range reply.Properties {
		hotel := source.Values{source.HotelIDField: property.ID}
		listings = append(listings, source.Listing{Hotel: hotel, Name: property.Name})
	}
	return listings, nil
}

// Test asks for offers too, since a client without their scope still gets a token.
func (c *connector) Test(ctx context.Context, hotel source.Values) error {
	if _, err := c.tokens.renew(ctx); err != nil {
		return err
	}

	query := source.Search{}.Query(c.client.Now())
	query.Hotel = hotel
	if query.HotelID() == "" {
		listings, err := c.Hotels(ctx, source.Search{})
		if err != nil || len(listings) == 0 {
			return err
		}
		query.Hotel = listings[0].Hotel
	}

	_, err := c.offers(ctx, query)
	if cause := source.CauseOf(err); cause == source.HotelNotFound || cause == source.Refused {
		return nil // the key got through, and the hotel or the night is at fault
	}
	return err
}

// get tries once more with a new token, since one can be revoked before it expires.
func (c *connector) get(ctx context.Context, path string, query url.Values) ([]byte, error) {
	tokenRefused := false
	request := source.Request{Path: path, Query: query}
	request.FindError = func(status int, body []byte) *source.Error {
		tokenRefused = status == http.StatusUnauthorized
		return findError(path, status, body)
	}

	token, err := c.tokens.current(ctx)
	if err != nil {
		return nil, err
	}
	request.Header = source.Bearer(token)
	body, err := c.client.Do(ctx, request)
	if !tokenRefused {
		return body, err
	}

	token, err = c.tokens.renew(ctx)
	if err != nil {
		return nil, err
	}
	request.Header = source.Bearer(token)
	return c.client.Do(ctx, request)
}

func findError(path string, status int, body []byte) *source.Error {
	switch {
	case status == http.StatusOK && len(body) == 0: // only a 204 means that there is nothing
		return source.Fail(source.BadReply, "it is empty")
	case status == http.StatusForbidden && path == offersPath:
		return source.Fail(source.BadKey, "give the client the scope offers.read")
	case status == http.StatusForbidden:
		return source.Fail(source.BadKey, "give the client the scope setup.read")
	case status == http.StatusNotFound:
		return source.Fail(source.HotelNotFound, "")
	case status == http.StatusUnprocessableEntity:
		var reply struct {
			Messages []string `json:"messages"`
		}
		_ = source.Decode(body, &reply) // without a message, the status decides
		return source.FailWithStatus(status, strings.Join(reply.Messages, " "))
	default:
		return nil
	}
}
