// Package previo works out a hotel's own prices from its price list and its stock in Previo.
package previo

import (
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

const plansField = "plans"

// Provider is Previo.
var Provider = &source.Provider{
	Name:  "previo",
	Title: "Previo",
	Reads: parity.BookingEngine,
	Credentials: source.Fields{{
		Name:   "apiKey",
		Label:  "API key",
		Help:   "With rights to Hotel.get, getRates, getRoomKinds and getMeals, and to the calendar's availability.",
		Secret: true,
	}},
	Hotel: source.Fields{
		{
			Name:  source.HotelIDField,
			Label: "Hotel ID",
			Help:  "The hotId in the address of your booking form.",
			Tidy:  source.TidyNumber,
		},
		{
			Name:     plansField,
			Label:    "Rate plans on your website",
			Help:     "Their IDs, with commas between them. Needed if you have more than one rate plan.",
			Optional: true,
			Tidy:     tidyPlans,
		},
	},
	TestNeedsHotel: true,
	Origin:         "https://api.previo.app",
	PerSecond:      3,
	Connect:        connect,
}

func tidyPlans(text string) (string, error) {
	ids := strings.Fields(strings.ReplaceAll(text, ",", " "))
	for _, id := range ids {
		if _, err := source.TidyNumber(id); err != nil {
			return "", errors.New("must be numbers with commas between them, such as 101, 102")
		}
	}
	return strings.Join(ids, ","), nil
}

type connector struct {
	client *source.Client
	key    string

	oneAtATime sync.Mutex // Previo refuses a call while another is running
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, key: "ApiKey " + credentials["apiKey"]}
}

// call is the body of any XML method.
type call struct {
	XMLName  xml.Name `xml:"request"`
	Hotel    string   `xml:"hotId"`
	Language int      `xml:"lanId,omitempty"`
	Term     *term    `xml:"term"`
}

type term struct {
	From string `xml:"from"`
	To   string `xml:"to"`
}

const english = 2

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	hotel := query.HotelID()
	forStay := call{Hotel: hotel, Term: &term{From: query.CheckIn(), To: query.CheckOut()}}

	var got replies
	if err := c.post(ctx, "getRoomKinds", call{Hotel: hotel, Language: english}, &got.rooms); err != nil {
		return nil, err
	}
	if err := c.post(ctx, "getMeals", forStay, &got.meals); err != nil {
		return nil, err
	}
	if err := c.post(ctx, "getRates", forStay, &got.priceList); err != nil {
		return nil, err
	}
	if err := c.fetchStock(ctx, query, &got.stock); err != nil {
		return nil, err
	}
	return got.readings(query, c.client.Now())
}

func (c *connector) Test(ctx context.Context, hotel source.Values) error {
	var reply struct {
		XMLName xml.Name `xml:"hotel"`
	}
	return c.post(ctx, "get", call{Hotel: hotel[source.HotelIDField]}, &reply)
}

func (c *connector) post(ctx context.Context, method string, body call, into any) error {
	reply, err := c.do(ctx, source.Request{Path: "/x1/hotel/" + method, XML: body, Header: http.Header{}})
	if err != nil {
		return err
	}

	if err := xml.Unmarshal(reply, into); err != nil {
		return source.UnknownForm(err)
	}
	return nil
}

func (c *connector) fetchStock(ctx context.Context, query source.Query, into *stock) error {
	lastNight := query.Stay.Departure() - 1 // here, unlike in a term, the end is included
	reply, err := c.do(ctx, source.Request{
		Path:   "/rest/calendar/availability",
		Query:  url.Values{"filterFrom": {query.CheckIn()}, "filterTo": {lastNight.String()}},
		Header: http.Header{"X-Previo-Hotel-Id": {query.HotelID()}},
	})
	if err != nil {
		return err
	}
	return source.Decode(reply, into)
}

func (c *connector) do(ctx context.Context, request source.Request) ([]byte, error) {
	request.Header.Set("Authorization", c.key)
	request.FindError = findError

	c.oneAtATime.Lock()
	defer c.oneAtATime.Unlock()

	return c.client.Do(ctx, request)
}
