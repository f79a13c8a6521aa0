// Package serpapi reads Google Hotels through SerpApi.
package serpapi

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

// Provider is SerpApi.
var Provider = &source.Provider{
	Name:        "serpapi",
	Title:       "SerpApi",
	Reads:       parity.Google,
	Paid:        true,
	MaxGuests:   google.MaxGuests,
	Credentials: source.Fields{{Name: "apiKey", Label: "API key", Secret: true}},
	Hotel:       google.HotelFields,
	Lookup:      source.Searched,
	Origin:      "https://serpapi.com",
	PerSecond:   5,
	Connect:     connect,
	Parse:       parse,
}

type connector struct {
	client *source.Client
	key    string
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, key: credentials["apiKey"]}
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	request := c.searchRequest("hotel", query) // some words are required, but the token decides
	request.Query.Set("property_token", query.HotelID())
	if query.Fresh {
		request.Query.Set("no_cache", "true")
	}

	reply, err := c.client.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	return parse(reply, query.Asked(c.client.Now()))
}

func (c *connector) Hotels(ctx context.Context, search source.Search) ([]source.Listing, error) {
	var reply struct {
		google.Property                   // a direct hit
		Properties      []google.Property `json:"properties"`
	}
	request := c.searchRequest(search.Name, search.Query(c.client.Now()))
	if err := c.client.Fetch(ctx, request, &reply); err != nil {
		return nil, err
	}
	return google.Listings(append(reply.Properties, reply.Property)), nil
}

func (c *connector) searchRequest(words string, query source.Query) source.Request {
	parameters := google.Parameters("google_hotels", query)
	parameters.Set("q", words)
	parameters.Set("hl", "en") // cancellation dates come as text
	parameters.Set("api_key", c.key)
	return source.Request{Path: "/search.json", Query: parameters, Paid: true, FindError: findError}
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	var account struct {
		SearchesLeft source.Number `json:"total_searches_left"`
	}
	request := source.Request{Path: "/account.json", Query: url.Values{"api_key": {c.key}}, FindError: findError}
	if err := c.client.Fetch(ctx, request, &account); err != nil {
		return err
	}

	if account.SearchesLeft == "0" {
		return source.Fail(source.QuotaUsedUp, "no searches are left this month")
	}
	return nil
}

func findError(status int, body []byte) *source.Error {
	var reply struct {
		Error string `json:"error"`
	}
	_ = source.Decode(body, &reply) // without a message, the status decides
	if reply.Error == "" && status < http.StatusBadRequest {
		return nil
	}

	// SerpApi does not count a search that failed. One that found nothing has not failed, and one that a gateway
	// gave up on may have ended well behind it.
	failure := explain(status, reply.Error)
	fromGateway := failure.Cause == source.Unavailable && reply.Error == ""
	if status >= http.StatusBadRequest && !fromGateway {
		failure.Unbilled = true
	}
	return failure
}

func explain(status int, message string) *source.Error {
	switch {
	case strings.Contains(message, "run out of searches"):
		return source.Fail(source.QuotaUsedUp, "no searches are left this month")
	case strings.Contains(message, "Invalid API key"):
		return source.Fail(source.BadKey, "")
	case strings.Contains(message, "returned any results"):
		return source.Fail(source.NoPrices, "Google found nothing")
	default:
		return source.FailWithStatus(status, message)
	}
}
