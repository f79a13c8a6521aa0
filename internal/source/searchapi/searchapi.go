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
	Name:        "searchapi",
	Title:       "SearchApi",
	Reads:       parity.Google,
	Paid:        true,
	MaxGuests:   google.MaxGuests,
	Credentials: source.Fields{{Name: "apiKey", Label: "API key", Secret: true}},
	Hotel:       google.HotelFields,
	Lookup:      source.Searched,
	Origin:      "https://www.searchapi.io",
	PerSecond:   5,
	Connect:     connect,
	Parse:       parse,
}

type connector struct {
	client *source.Client
	key    http.Header
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, key: source.Bearer(credentials["apiKey"])}
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	request := c.searchRequest("google_hotels_property", query)
	request.Query.Set("property_token", query.HotelID())

	reply, err := c.client.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	return parse(reply, query.Asked(c.client.Now()))
}

func (c *connector) Hotels(ctx context.Context, search source.Search) ([]source.Listing, error) {
	request := c.searchRequest("google_hotels", search.Query(c.client.Now()))
	request.Query.Set("q", search.Name)

	var reply struct {
		Property   google.Property   `json:"property"` // a direct hit
		Properties []google.Property `json:"properties"`
	}
	if err := c.client.Fetch(ctx, request, &reply); err != nil {
		return nil, err
	}
	return google.Listings(append(reply.Properties, reply.Property)), nil
}

// searchRequest names no language: the default is English, yet hl=en is refused.
func (c *connector) searchRequest(engine string, query source.Query) source.Request {
	return source.Request{
		Path:      "/api/v1/search",
		Query:     google.Parameters(engine, query),
		Header:    c.key,
		Paid:      true,
		FindError: findError,
	}
}

// Test ignores remaining_credits, which need not count a plan's monthly allowance.
func (c *connector) Test(ctx context.Context, _ source.Values) error {
	request := source.Request{Path: "/api/v1/me", Header: c.key, FindError: findError}
	return c.client.Fetch(ctx, request, &struct{}{})
}

var quotaWords = regexp.MustCompile(`(?i)month|credits|used all`)

func findError(status int, body []byte) *source.Error {
	var reply struct {
		Error string `json:"error"`
	}
	_ = source.Decode(body, &reply) // without a message, the status decides

	switch {
	case reply.Error == "":
		return nil
	case status == http.StatusTooManyRequests && quotaWords.MatchString(reply.Error):
		return source.Fail(source.QuotaUsedUp, "no searches are left this month").Quoting(reply.Error)
	case strings.Contains(reply.Error, "any results"):
		return source.Fail(source.NoPrices, "Google found nothing")
	default:
		return source.FailWithStatus(status, reply.Error)
	}
}
