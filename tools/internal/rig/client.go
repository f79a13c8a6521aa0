package rig

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Client calls one node's API.
type Client struct{ URL, Token string }

var httpClient = &http.Client{Timeout: time.Minute}

// Do sends a body, if any, as JSON to a path below the API's prefix. A refusal is an *api.Problem.
func (c Client) Do(ctx context.Context, method, path string, body any) ([]byte, error) {
	reply, err := c.send(ctx, method, path, body)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return reply, nil
}

func (c Client) send(ctx context.Context, method, path string, body any) ([]byte, error) {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.MarshalWrite(&encoded, body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL+api.Prefix+path, &encoded)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)

	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}

	if response.StatusCode/100 != 2 {
		problem := &api.Problem{Status: response.StatusCode, Detail: string(reply)}
		_ = json.Unmarshal(reply, problem) // other text stays the detail
		return nil, fmt.Errorf("%d: %w", response.StatusCode, problem)
	}
	return reply, nil
}

// Call is Do with the reply decoded.
func Call[Reply any](ctx context.Context, c Client, method, path string, body any) (Reply, error) {
	var reply Reply
	text, err := c.Do(ctx, method, path, body)
	if err != nil {
		return reply, err
	}
	err = json.Unmarshal(text, &reply)
	return reply, err
}

// List reads every page.
func List[Item any](ctx context.Context, c Client, path string) (all []Item, err error) {
	for cursor := new(""); cursor != nil; {
		page, err := Call[store.List[Item]](ctx, c, "GET", path+"?limit=1000&cursor="+*cursor, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, page.Items...)
		cursor = page.Next
	}
	return all, nil
}

// NewKey makes the account's signing key.
func (c Client) NewKey(ctx context.Context) (string, error) {
	made, err := Call[api.SigningKey](ctx, c, "POST", "/signing-key", nil)
	return made.Key, err
}

// NewHotel adds a hotel that sends every confirmed finding to a URL, and returns its path.
func (c Client) NewHotel(ctx context.Context, webhookURL string) (path string, err error) {
	details := hotel.Details{Name: "Hotel Aurora", Currency: money.EUR, Timezone: "Europe/Prague"}
	h, err := Call[hotel.Hotel](ctx, c, "POST", "/hotels", details)
	if err != nil {
		return "", err
	}

	rule := hotel.AlertRule{WebhookURL: webhookURL}
	rule.Enabled = true
	rule.PayloadVersion = hotel.Version3
	rule.MinTrust = parity.Confirmed

	path = "/hotels/" + h.ID.String()
	_, err = Call[hotel.AlertRule](ctx, c, "PUT", path+"/alert-rule", rule)
	return path, err
}

// DirectPrice is the hotel's own price in Prices.
const DirectPrice money.Minor = 20000

// Prices is a check of one stay in which each of the sellers asks the same for the hotel's room.
func Prices(stay parity.Stay, at chrono.Instant, theirs money.Minor, sellers ...parity.Channel) parity.Check {
	direct := parity.Reading{
		Channel: parity.Direct,
		Source:  parity.BookingEngine,
		Stay:    stay,
		Offer:   parity.Offer{ReadAt: at, Price: DirectPrice, Currency: money.EUR, RoomLabel: "Double"},
	}

	check := parity.Check{Readings: []parity.Reading{direct}}
	for _, seller := range sellers {
		reading := direct
		reading.Channel = seller
		reading.Source = parity.SellerPage
		reading.Price = theirs
		check.Readings = append(check.Readings, reading)
	}
	return check
}
