// Package apaleo reads a hotel's own prices from Apaleo's Booking API.
package apaleo

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is Apaleo.
var Provider = &source.Provider{
	Name: "apaleo", Title: "Apaleo", Reads: parity.BookingEngine, Lookup: source.Listed,
	Credentials: source.Fields{
		{Name: "clientId", Label: "Client ID", Help: "Of a simple client with the scopes offers.read and setup.read."},
		{Name: "clientSecret", Label: "Client secret", Secret: true},
	},
	Hotel:  source.Fields{{Name: source.HotelIDField, Label: "Property code", Help: "Such as MUC."}},
	Origin: "https://api.apaleo.com", PerSecond: 5,
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client: client, key: source.Basic(credentials["clientId"], credentials["clientSecret"])}
	},
}

type connector struct {
	client *source.Client
	key    http.Header

	mutex   sync.Mutex
	token   string
	renewAt chrono.Instant
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	var replies Replies
	var err error
	property := query.Hotel[source.HotelIDField]
	replies.Offers, err = c.get(ctx, "/booking/v1/offers", url.Values{
		"propertyId": {property}, "arrival": {query.CheckIn()}, "departure": {query.CheckOut()},
		"adults": {strconv.Itoa(query.Stay.Occupancy)}, "channelCode": {"Ibe"}, "unitGroupTypes": {"BedRoom"},
	})
	if err != nil {
		return nil, err
	}
	asked := source.Asked{Stay: query.Stay, At: c.client.Now()}
	if bytes.Contains(replies.Offers, []byte(`"cityTax`)) {
		// A client that may not read the settings still gets prices.
		if replies.CityTaxes, err = c.get(ctx, "/settings/v1/city-tax", url.Values{"propertyId": {property}}); source.CauseOf(err).Temporary() {
			return nil, err
		}
	}
	return Parse(replies, asked)
}

func (c *connector) Hotels(ctx context.Context, _ source.Search) ([]source.Listing, error) {
	body, err := c.get(ctx, "/inventory/v1/properties", url.Values{"pageSize": {"500"}})
	if err != nil || len(body) == 0 {
		return nil, err
	}
	var reply struct {
		Properties []named `json:"properties"`
	}
	err = source.Decode(body, &reply)
	var listings []source.Listing
	for _, property := range reply.Properties {
		listings = append(listings, source.Listing{Hotel: source.Values{source.HotelIDField: property.ID}, Name: property.Name})
	}
	return listings, err
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	_, err := c.accessToken(ctx, true)
	return err
}

// get tries once more with a new token, since one can be revoked before it expires.
func (c *connector) get(ctx context.Context, path string, query url.Values) ([]byte, error) {
	for renew := false; ; renew = true {
		token, err := c.accessToken(ctx, renew)
		if err != nil {
			return nil, err
		}
		revoked := false
		body, err := c.client.Do(ctx, source.Request{Path: path, Query: query, Header: source.Bearer(token),
			Judge: func(status int, body []byte) *source.Error {
				revoked = status == http.StatusUnauthorized
				return judge(status, body)
			}})
		if !revoked || renew {
			return body, err
		}
	}
}

func (c *connector) accessToken(ctx context.Context, renew bool) (string, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if now := c.client.Now(); renew || now >= c.renewAt {
		var reply struct {
			Token   string `json:"access_token"`
			Seconds int32  `json:"expires_in"`
		}
		request := source.Request{
			Origin: "https://identity.apaleo.com", Path: "/connect/token", Header: c.key,
			Form: url.Values{"grant_type": {"client_credentials"}}, Judge: judgeToken,
		}
		if err := c.client.Fetch(ctx, request, &reply); err != nil {
			return "", err
		}
		if reply.Token == "" {
			return "", source.Fail(source.BadReply, "it holds no access token")
		}
		c.token, c.renewAt = reply.Token, now.Add(time.Duration(reply.Seconds)*time.Second-time.Minute)
	}
	return c.token, nil
}

func judgeToken(status int, _ []byte) *source.Error {
	if status == http.StatusBadRequest {
		return source.Fail(source.BadKey, "")
	}
	return nil
}

func judge(status int, body []byte) *source.Error {
	switch {
	case status == http.StatusOK && len(body) == 0: // only a 204 means sold out
		return source.Fail(source.BadReply, "it is empty")
	case status == http.StatusNotFound:
		return source.Fail(source.HotelNotFound, "")
	case status == http.StatusUnprocessableEntity:
		var reply struct {
			Messages []string `json:"messages"`
		}
		_ = source.Decode(body, &reply) // without a message, the status decides
		return source.FailWithStatus(status, strings.Join(reply.Messages, " "))
	}
	return nil
}
