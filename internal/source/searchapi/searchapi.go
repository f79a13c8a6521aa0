// Package searchapi reads Google Hotels through SearchApi.io.
package searchapi

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

// Provider is SearchApi.
var Provider = &source.Provider{
	Name: "searchapi", Title: "SearchApi", Reads: parity.Google, Paid: true, Lookup: source.Searched,
	Credentials: source.Fields{{Name: "apiKey", Label: "API key", Secret: true}},
	Hotel:       google.HotelFields,
	Origin:      "https://www.searchapi.io", PerSecond: 5,
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client, source.Bearer(credentials["apiKey"])}
	},
	Parse: Parse,
}

type connector struct {
	client *source.Client
	key    http.Header
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	request := c.search("google_hotels_property", query)
	request.Query.Set("property_token", query.Hotel[source.HotelIDField])
	reply, err := c.client.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	return Parse(reply, source.Asked{Stay: query.Stay, At: c.client.Now()})
}

func (c *connector) Hotels(ctx context.Context, search source.Search) ([]source.Listing, error) {
	var reply struct {
		Property   google.Property   `json:"property"` // a direct hit
		Properties []google.Property `json:"properties"`
	}
	request := c.search("google_hotels", source.Query{Stay: search.Stay(c.client.Now()), Country: search.Country})
	request.Query.Set("q", search.Name)
	err := c.client.Fetch(ctx, request, &reply)
	return google.Listings(append(reply.Properties, reply.Property)), err
}

// search names no language: the default is English, yet hl=en is refused.
func (c *connector) search(engine string, query source.Query) source.Request {
	return source.Request{Path: "/api/v1/search", Query: google.Parameters(engine, query), Header: c.key, Paid: true, Judge: judge}
}

// Test ignores remaining_credits, which need not count a plan's monthly allowance.
func (c *connector) Test(ctx context.Context, _ source.Values) error {
	return c.client.Fetch(ctx, source.Request{Path: "/api/v1/me", Header: c.key, Judge: judge}, &struct{}{})
}

var quotaWords = regexp.MustCompile(`(?i)month|credits|used all`)

func judge(status int, body []byte) *source.Error {
	var reply struct {
		Error string `json:"error"`
	}
	_ = source.Decode(body, &reply) // without a message, the status decides
	switch {
	case reply.Error == "":
		return nil
	case status == http.StatusTooManyRequests && quotaWords.MatchString(reply.Error):
		return source.Fail(source.QuotaUsedUp, "%s", reply.Error)
	case strings.Contains(reply.Error, "any results"):
		return source.Fail(source.NoPrices, "Google found nothing")
	}
	return source.FailWithStatus(status, reply.Error)
}
