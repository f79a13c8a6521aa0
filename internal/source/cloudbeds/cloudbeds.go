// Package cloudbeds reads a hotel's own prices from the Cloudbeds API.
package cloudbeds

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is Cloudbeds.
var Provider = &source.Provider{
	Name: "cloudbeds", Title: "Cloudbeds", Reads: parity.BookingEngine, Lookup: source.Listed,
	Credentials: source.Fields{
		{Name: "apiKey", Label: "API key", Help: "With the scopes read:hotel, read:room, read:rate and read:taxesAndFees.", Secret: true},
	},
	Hotel:  source.Fields{{Name: source.HotelIDField, Label: "Property ID", Tidy: propertyID}},
	Origin: "https://api.cloudbeds.com", PerSecond: 4, // above 5, Cloudbeds may suspend the key
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client, http.Header{"X-Api-Key": {credentials["apiKey"]}}}
	},
}

// propertyID refuses a list, which would mix the prices of several hotels.
func propertyID(text string) (string, error) {
	if _, err := strconv.ParseUint(text, 10, 64); err != nil {
		return "", errors.New("must be a number")
	}
	return text, nil
}

type connector struct {
	client *source.Client
	key    http.Header
}

func (c *connector) get(ctx context.Context, operation string, parameters ...url.Values) ([]byte, error) {
	query := url.Values{}
	for _, some := range parameters {
		maps.Copy(query, some)
	}
	return c.client.Do(ctx, source.Request{Path: "/api/v1.3/" + operation, Query: query, Header: c.key, Judge: judge})
}

// Read takes prices from the rate plans, the one call whose totals are defined to include extra guests.
func (c *connector) Read(ctx context.Context, query source.Query) (_ []parity.Reading, err error) {
	property, adults := query.Hotel[source.HotelIDField], strconv.Itoa(query.Stay.Occupancy)
	night := url.Values{"startDate": {query.CheckIn()}, "endDate": {query.CheckOut()}}
	party := url.Values{"propertyIDs": {property}, "adults": {adults}, "children": {"0"}}
	replies := Replies{Taxes: map[source.Number][]byte{}}
	if replies.Rooms, err = c.get(ctx, "getAvailableRoomTypes", night, party, url.Values{"rooms": {"1"}, "pageSize": {"100"}}); err != nil {
		return nil, err
	}
	if replies.Plans, err = c.get(ctx, "getRatePlans", night, party, url.Values{"includePromoCode": {"false"}, "detailedRates": {"true"}}); err != nil {
		return nil, err
	}
	stock, err := stockOf(replies, query.Stay)
	if err != nil {
		return nil, err
	}
	for _, plan := range stock.plans {
		if replies.Taxes[plan.Total] != nil {
			continue
		}
		// Without adultsPerRoom, taxes per person come out as zero.
		total := url.Values{"propertyID": {property}, "roomsTotal": {string(plan.Total)}, "roomsCount": {"1"}, "adultsPerRoom": {adults}}
		if replies.Taxes[plan.Total], err = c.get(ctx, "getRoomsFeesAndTaxes", night, total); err != nil {
			return nil, err
		}
	}
	return Parse(replies, source.Asked{Stay: query.Stay, At: c.client.Now()})
}

func (c *connector) Hotels(ctx context.Context, _ source.Search) ([]source.Listing, error) {
	body, err := c.get(ctx, "getHotels", url.Values{"pageSize": {"100"}})
	if err != nil {
		return nil, err
	}
	var reply struct {
		Hotels []struct {
			ID   source.Number `json:"propertyID"`
			Name string        `json:"propertyName"`
		} `json:"data"`
	}
	err = source.Decode(body, &reply)
	var listings []source.Listing
	for _, hotel := range reply.Hotels {
		listings = append(listings, source.Listing{Hotel: source.Values{source.HotelIDField: string(hotel.ID)}, Name: hotel.Name})
	}
	return listings, err
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	_, err := c.Hotels(ctx, source.Search{})
	return err
}

// judge knows that many failures come as HTTP 200.
func judge(status int, body []byte) *source.Error {
	var reply struct {
		Success bool   `json:"success"`
		Message string `json:"message"`
	}
	err := source.Decode(body, &reply)
	switch {
	case status != http.StatusOK:
		return source.FailWithStatus(status, reply.Message)
	case reply.Success:
		return nil
	case err != nil || reply.Message == "":
		return source.Fail(source.BadReply, "it reports neither success nor an error")
	case strings.Contains(reply.Message, "approved this connection"):
		return source.Fail(source.BadKey, "%s", reply.Message)
	}
	return source.Fail(source.Refused, "%s", reply.Message)
}
