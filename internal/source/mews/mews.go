// Package mews reads a hotel's own prices from the Mews Booking Engine API.
package mews

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is Mews.
var Provider = &source.Provider{
	Name: "mews", Title: "Mews", Reads: parity.BookingEngine,
	Credentials: source.Fields{{Name: "client", Label: "Client name", Help: "As registered with Mews support.", Secret: true}},
	Hotel: source.Fields{
		{Name: source.HotelIDField, Label: "Configuration ID", Help: "Or paste the address of your booking engine.", Tidy: configurationID},
	},
	Origin: "https://api.mews.com", PerSecond: 3,
	Connect: func(client *source.Client, credentials source.Values) source.Connector {
		return &connector{client, credentials["client"]}
	},
}

var guid = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

func configurationID(text string) (string, error) {
	if id := guid.FindString(strings.ToLower(text)); id != "" {
		return id, nil
	}
	return "", errors.New("must be the 36 characters after /distributor/ in your booking engine's address")
}

type connector struct {
	client *source.Client
	name   string
}

// call is the body of any operation.
type call struct {
	Client          string
	IDs             []string      `json:"Ids,omitzero"`
	PrimaryID       string        `json:"PrimaryId,omitzero"`
	ConfigurationID string        `json:"ConfigurationId,omitzero"`
	HotelID         string        `json:"HotelId,omitzero"`
	CurrencyCode    string        `json:",omitzero"`
	StartUtc        time.Time     `json:",omitzero"`
	EndUtc          time.Time     `json:",omitzero"`
	Reservations    []reservation `json:",omitzero"`
}

type reservation struct {
	Identifier       string
	StartUtc, EndUtc time.Time
	RateID           string `json:"RateId"`
	RoomID           string `json:"RoomCategoryId"`
	OccupancyData    []ageCount
}

func (c *connector) post(ctx context.Context, operation string, body call) ([]byte, error) {
	body.Client = c.name
	return c.client.Do(ctx, source.Request{Path: "/api/distributor/v1/" + operation, JSON: body, Judge: judge})
}

func (c *connector) configuration(ctx context.Context, id string) ([]byte, error) {
	return c.post(ctx, "configuration/get", call{IDs: []string{id}, PrimaryID: id})
}

// Read asks for every occupancy, which needs no age category, and then for each offer's full price,
// which alone includes compulsory products such as city tax.
func (c *connector) Read(ctx context.Context, query source.Query) (_ []parity.Reading, err error) {
	var replies Replies
	id := query.Hotel[source.HotelIDField]
	if replies.Configuration, err = c.configuration(ctx, id); err != nil {
		return nil, err
	}
	hotel, err := configurationOf(replies.Configuration)
	if err != nil {
		return nil, err
	}
	zone := query.Zone
	if own, err := time.LoadLocation(hotel.Enterprise.Zone); err == nil && hotel.Enterprise.Zone != "" {
		zone = own
	}
	start, end := midnight(query.Stay.Date, zone), midnight(query.Stay.Date+1, zone)
	ask := call{ConfigurationID: id, HotelID: hotel.Enterprise.ID, CurrencyCode: hotel.Enterprise.Currency, StartUtc: start, EndUtc: end}
	if replies.Availability, err = c.post(ctx, "hotels/getAvailability", ask); err != nil {
		return nil, err
	}
	quotes, _, err := hotel.quotes(replies.Availability, query.Stay.Occupancy)
	if err != nil {
		return nil, err
	}
	ask = call{ConfigurationID: id, CurrencyCode: hotel.Enterprise.Currency}
	for _, q := range quotes {
		if len(q.party) > 0 {
			ask.Reservations = append(ask.Reservations, reservation{q.identifier(), start, end, q.rate, q.room, q.party})
		}
	}
	if len(ask.Reservations) > 0 {
		if replies.Totals, err = c.post(ctx, "reservations/price", ask); err != nil {
			return nil, err
		}
	}
	return Parse(replies, source.Asked{Stay: query.Stay, At: c.client.Now()})
}

// midnight is where Mews starts a day. UTC's midnight would be the night before, west of Greenwich.
func midnight(date chrono.Date, zone *time.Location) time.Time {
	year, month, day := date.Time().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, zone).UTC()
}

// Test needs the hotel: Mews has no call without one.
func (c *connector) Test(ctx context.Context, hotel source.Values) error {
	id, err := configurationID(hotel[source.HotelIDField])
	if err != nil {
		return fault.Field(source.HotelIDField, "%v", err)
	}
	body, err := c.configuration(ctx, id)
	if err == nil {
		_, err = configurationOf(body)
	}
	return err
}

func judge(status int, body []byte) *source.Error {
	if status < http.StatusBadRequest {
		return nil
	}
	var reply struct{ Message string }
	_ = source.Decode(body, &reply) // without a message, the status decides
	switch {
	case status == http.StatusUnauthorized, strings.Contains(strings.ToLower(reply.Message), "session"): // Mews says that one expired
		return source.Fail(source.BadKey, "ask Mews support to register the client name")
	case status == http.StatusForbidden: // a business rule, not the key
		return source.Fail(source.Refused, "%s", reply.Message)
	}
	return source.FailWithStatus(status, reply.Message)
}
