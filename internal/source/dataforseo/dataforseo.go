// Package dataforseo reads Google Hotels through DataForSEO.
package dataforseo

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

// Provider is DataForSEO.
var Provider = &source.Provider{
	Name: "dataforseo", Title: "DataForSEO", Reads: parity.Google, Paid: true, Lookup: source.Searched,
	Credentials: source.Fields{
		{Name: "login", Label: "API login"},
		{Name: "password", Label: "API password", Help: "From API Access, not the one you sign in with.", Secret: true},
	},
	Hotel:  google.HotelFields,
	Origin: "https://api.dataforseo.com", PerSecond: 10,
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client, source.Basic(credentials["login"], credentials["password"])}
	},
	Parse: Parse,
}

type connector struct {
	client *source.Client
	key    http.Header
}

type task struct {
	Hotel          string         `json:"hotel_identifier,omitzero"`
	Keyword        string         `json:"keyword,omitzero"`
	SearchThisArea *bool          `json:"search_this_area,omitzero"`
	Location       int            `json:"location_code"`
	Language       string         `json:"language_code"`
	CheckIn        chrono.Date    `json:"check_in"`
	CheckOut       chrono.Date    `json:"check_out"`
	Adults         int            `json:"adults"`
	Currency       money.Currency `json:"currency,omitzero"`
}

func (c *connector) post(ctx context.Context, path string, t task, stay parity.Stay, country string) ([]byte, error) {
	// A country's location code is 2000 plus its ISO 3166 number. One is required, and Germany is shown taxes.
	region, err := language.ParseRegion(cmp.Or(country, "DE"))
	if err != nil {
		return nil, fault.Field("country", "must be an ISO 3166 code, such as DE")
	}
	t.Location, t.Language, t.CheckIn, t.CheckOut, t.Adults = 2000+region.M49(), "en", stay.Date, stay.Date+1, stay.Occupancy
	return c.client.Do(ctx, source.Request{
		Path: "/v3/business_data/google/" + path, Header: c.key, JSON: []task{t}, Paid: true, Timeout: 130 * time.Second, Judge: judge,
	})
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	reply, err := c.post(ctx, "hotel_info/live/advanced", task{Hotel: query.Hotel[source.HotelIDField], Currency: query.Currency}, query.Stay, query.Country)
	if err != nil {
		return nil, err
	}
	return Parse(reply, source.Asked{Stay: query.Stay, At: c.client.Now()})
}

// DataForSEO decodes these two signs in a keyword.
var keywordEscapes = strings.NewReplacer("%", "%25", "+", "%2B")

func (c *connector) Hotels(ctx context.Context, search source.Search) ([]source.Listing, error) {
	t := task{Keyword: keywordEscapes.Replace(search.Name), SearchThisArea: new(false)} // or the shopper's country joins the name
	reply, err := c.post(ctx, "hotel_searches/live", t, search.Stay(c.client.Now()), search.Country)
	if err != nil {
		return nil, err
	}
	found, err := resultOf(reply)
	if err != nil {
		return nil, err
	}
	var properties []google.Property
	for _, hotel := range found.Hotels {
		if !hotel.Ad {
			properties = append(properties, google.Property{Name: hotel.Title, Token: hotel.ID})
		}
	}
	return google.Listings(properties), nil
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	return c.client.Fetch(ctx, source.Request{Path: "/v3/appendix/user_data", Header: c.key, Judge: judge}, &struct{}{})
}

type outcome struct {
	Code    int    `json:"status_code"`
	Message string `json:"status_message"`
}

// judge looks at the envelope and at its task: either can fail under HTTP 200.
func judge(_ int, body []byte) *source.Error {
	var reply struct {
		outcome
		Tasks []outcome `json:"tasks"`
	}
	_ = source.Decode(body, &reply) // without a code, the status decides
	for _, o := range append([]outcome{reply.outcome}, reply.Tasks...) {
		if o.Code != 0 && o.Code != 20000 {
			return source.Fail(o.cause(), "code %d: %s", o.Code, o.Message)
		}
	}
	return nil
}

func (o outcome) cause() source.Cause {
	switch o.Code {
	case 40100, 40104, 40207:
		return source.BadKey
	case 40200, 40203, 40210:
		return source.QuotaUsedUp
	case 40202, 40209:
		return source.RateLimited
	case 40102:
		return source.NoPrices
	}
	if o.Code >= 50000 {
		return source.Unavailable
	}
	return source.Refused
}
