// Package apify reads a hotel's page on Booking.com through Apify's Booking Scraper.
package apify

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

// Provider is Apify.
var Provider = &source.Provider{
	Name:        "apify",
	Title:       "Apify",
	Reads:       parity.SellerPage,
	Seller:      booking.Channel,
	Paid:        true,
	Credentials: source.Fields{{Name: "token", Label: "API token", Secret: true}},
	Hotel: source.Fields{{
		Name:  source.HotelIDField,
		Label: "The hotel's page on Booking.com",
		Help:  "Paste its address from your browser.",
		Tidy:  booking.HotelURL,
	}},
	Origin:    "https://api.apify.com",
	PerSecond: 5,
	Connect:   connect,
	Parse:     parse,
}

const (
	runPath = "/v2/actors/voyager~booking-scraper/run-sync-get-dataset-items"

	// A run is ended before Apify stops waiting for it, after 300 seconds, so that none goes on at the hotel's cost.
	runSeconds     = "240"
	requestTimeout = 310 * time.Second

	// maxRunCost, in dollars, bounds a run that goes wrong. One that goes right costs about half a cent.
	maxRunCost = "0.50"
)

type connector struct {
	client *source.Client
	key    http.Header
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, key: source.Bearer(credentials["token"])}
}

type startURL struct {
	URL string `json:"url"`
}

// input is what the scraper is asked.
type input struct {
	StartURLs []startURL     `json:"startUrls"`
	CheckIn   string         `json:"checkIn"`
	CheckOut  string         `json:"checkOut"`
	Adults    int            `json:"adults"`
	Children  int            `json:"children"`
	Rooms     int            `json:"rooms"`
	Currency  money.Currency `json:"currency"`
	Language  string         `json:"language"`
	MaxItems  int            `json:"maxItems"`
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	reply, err := c.client.Do(ctx, source.Request{
		Path:      runPath,
		Query:     url.Values{"timeout": {runSeconds}, "maxTotalChargeUsd": {maxRunCost}},
		Header:    c.key,
		JSON:      inputFor(query),
		Paid:      true,
		Timeout:   requestTimeout,
		FindError: findError,
	})
	if err != nil {
		return nil, err
	}
	scraped, err := pageOf(reply)
	if err != nil {
		return nil, err
	}

	// Booking.com sends the visitors of a closed hotel on to others.
	if shown, _ := booking.HotelURL(scraped.URL); shown != query.HotelID() {
		return nil, source.Fail(source.HotelNotFound,
			"Booking.com showed another page, of %q; paste the hotel's address again", scraped.Name)
	}
	return scraped.readings(query.Asked(c.client.Now()))
}

func inputFor(query source.Query) input {
	currency := cmp.Or(query.Currency, money.EUR)
	return input{
		StartURLs: []startURL{{URL: booking.StayURL(query.HotelID(), query.Stay, currency)}},
		CheckIn:   query.CheckIn(),
		CheckOut:  query.CheckOut(),
		Adults:    query.Stay.Occupancy,
		Rooms:     1,
		Currency:  currency,
		Language:  "en-gb",
		MaxItems:  1,
	}
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	return c.client.Fetch(ctx, source.Request{Path: "/v2/users/me", Header: c.key, FindError: findError}, &struct{}{})
}

func findError(status int, body []byte) *source.Error {
	var reply struct {
		Error struct {
			Type    string `json:"type"`
			Message string `json:"message"`
		} `json:"error"`
	}
	_ = source.Decode(body, &reply) // without a message, the status decides
	kind, message := reply.Error.Type, reply.Error.Message

	switch {
	case kind == "":
		return nil
	case kind == "actor-memory-limit-exceeded", kind == "concurrent-runs-limit-exceeded":
		// These come as 402, like a spent plan, but pass when other runs end.
		return source.Fail(source.RateLimited, "the account's other runs must end first").Quoting(kind)
	case kind == "run-failed":
		return source.Fail(source.Unavailable, "its visit to Booking.com failed").Quoting(message)
	case status == http.StatusForbidden && strings.Contains(message, "usage"):
		return source.Fail(source.QuotaUsedUp, "").Quoting(message)
	default:
		return source.FailWithStatus(status, kind+" "+message)
	}
}
