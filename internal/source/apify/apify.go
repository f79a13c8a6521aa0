// Package apify reads a hotel's page on Booking.com through Apify's Booking Scraper.
package apify

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

// Provider is Apify.
var Provider = &source.Provider{
	Name: "apify", Title: "Apify", Reads: parity.SellerPage, Seller: booking.Channel, Paid: true,
	Credentials: source.Fields{{Name: "token", Label: "API token", Secret: true}},
	Hotel: source.Fields{
		{Name: source.HotelIDField, Label: "The hotel's page on Booking.com", Help: "Paste its address from your browser.", Tidy: booking.HotelURL},
	},
	Origin: "https://api.apify.com", PerSecond: 5,
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client, source.Bearer(credentials["token"])}
	},
	Parse: Parse,
}

type connector struct {
	client *source.Client
	key    http.Header
}

type startURL struct {
	URL string `json:"url"`
}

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
	hotel, currency := query.Hotel[source.HotelIDField], cmp.Or(query.Currency, money.EUR)
	reply, err := c.client.Do(ctx, source.Request{
		// The run ends before Apify stops waiting for it, so that none is left running at our cost.
		Path: "/v2/actors/voyager~booking-scraper/run-sync-get-dataset-items", Query: url.Values{"timeout": {"240"}},
		Header: c.key, Paid: true, Timeout: 310 * time.Second, Judge: judge,
		JSON: input{
			StartURLs: []startURL{{stayURL(hotel, query.Stay, 1, currency)}}, CheckIn: query.CheckIn(), CheckOut: query.CheckOut(),
			Adults: query.Stay.Occupancy, Rooms: 1, Currency: currency, Language: "en-gb", MaxItems: 1,
		},
	})
	if err != nil {
		return nil, err
	}
	page, err := pageOf(reply)
	if err != nil {
		return nil, err
	}
	// Booking.com sends the visitors of a closed hotel on to others.
	if shown, _ := booking.HotelURL(page.URL); shown != hotel {
		return nil, source.Fail(source.HotelNotFound, "Booking.com showed another page, of %q; paste the hotel's address again", page.Name)
	}
	return page.readings(source.Asked{Stay: query.Stay, At: c.client.Now()})
}

func stayURL(hotel string, stay parity.Stay, nights int, currency money.Currency) string {
	return fmt.Sprintf("%s?checkin=%s&checkout=%s&group_adults=%d&group_children=0&no_rooms=1&selected_currency=%s",
		hotel, stay.Date, stay.Date+chrono.Date(nights), stay.Occupancy, currency)
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	return c.client.Fetch(ctx, source.Request{Path: "/v2/users/me", Header: c.key, Judge: judge}, &struct{}{})
}

func judge(status int, body []byte) *source.Error {
	var reply struct {
		Error struct {
			Type    string `json:"type"`
			Message string `json:"message"`
		} `json:"error"`
	}
	_ = source.Decode(body, &reply) // without a message, the status decides
	switch problem := reply.Error; {
	case problem.Type == "":
		return nil
	case problem.Type == "run-failed":
		return source.Fail(source.Unavailable, "%s", problem.Message)
	case status == http.StatusForbidden && strings.Contains(problem.Message, "usage"):
		return source.Fail(source.QuotaUsedUp, "%s", problem.Message)
	default:
		return source.FailWithStatus(status, problem.Message)
	}
}
