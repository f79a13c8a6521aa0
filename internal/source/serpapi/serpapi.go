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
	Name: "serpapi", Title: "SerpApi", Reads: parity.Google, Paid: true, Lookup: source.Searched,
	Credentials: source.Fields{{Name: "apiKey", Label: "API key", Secret: true}},
	Hotel:       google.HotelFields,
	Origin:      "https://serpapi.com", PerSecond: 5,
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client, credentials["apiKey"]}
	},
	Parse: Parse,
}

type connector struct {
	client *source.Client
	key    string
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	request := c.search("hotel", query) // the words are required, but the token decides
	request.Query.Set("property_token", query.Hotel[source.HotelIDField])
	if query.Fresh {
		request.Query.Set("no_cache", "true")
	}
	reply, err := c.client.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	return Parse(reply, source.Asked{Stay: query.Stay, At: c.client.Now()})
}

func (c *connector) Hotels(ctx context.Context, search source.Search) ([]source.Listing, error) {
	var reply struct {
		google.Property                   // a direct hit
		Properties      []google.Property `json:"properties"`
	}
	err := c.client.Fetch(ctx, c.search(search.Name, source.Query{Stay: search.Stay(c.client.Now()), Country: search.Country}), &reply)
	return google.Listings(append(reply.Properties, reply.Property)), err
}

func (c *connector) search(words string, query source.Query) source.Request {
	parameters := google.Parameters("google_hotels", query)
	parameters.Set("q", words)
	parameters.Set("hl", "en") // cancellation dates come as text
	parameters.Set("api_key", c.key)
	return source.Request{Path: "/search.json", Query: parameters, Paid: true, Judge: judge}
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	var account struct {
		Left source.Number `json:"total_searches_left"`
	}
	err := c.client.Fetch(ctx, source.Request{Path: "/account.json", Query: url.Values{"api_key": {c.key}}, Judge: judge}, &account)
	if account.Left == "0" {
		return source.Fail(source.QuotaUsedUp, "no searches are left this month")
	}
	return err
}

func judge(status int, body []byte) *source.Error {
	var reply struct {
		Error string `json:"error"`
	}
	_ = source.Decode(body, &reply) // without a message, the status decides
	switch {
	case reply.Error == "":
		return nil
	case strings.Contains(reply.Error, "run out of searches"):
		return source.Fail(source.QuotaUsedUp, "%s", reply.Error)
	case strings.Contains(reply.Error, "Invalid API key"):
		return source.Fail(source.BadKey, "")
	case strings.Contains(reply.Error, "returned any results"):
		return source.Fail(source.NoPrices, "Google found nothing")
	case status == http.StatusOK:
		return source.Fail(source.Refused, "%s", reply.Error)
	}
	return source.FailWithStatus(status, reply.Error)
}
