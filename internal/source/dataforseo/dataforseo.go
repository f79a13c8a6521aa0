// Package dataforseo reads Google Hotels through DataForSEO.
package dataforseo

import (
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
	Name:        "dataforseo",
	Title:       "DataForSEO",
	Reads:       parity.Google,
	Paid:        true,
	HasCalendar: true,
	MaxGuests:   google.MaxGuests,
	Credentials: source.Fields{
		{Name: "login", Label: "API login"},
		{Name: "password", Label: "API password", Help: "From API Access, not the one you sign in with.", Secret: true},
	},
	Hotel:     google.HotelFields,
	Lookup:    source.Searched,
	Origin:    "https://api.dataforseo.com",
	PerSecond: 10,
	Connect:   connect,
	Parse:     parse,
}

const (
	hotelInfoPath   = "/v3/business_data/google/hotel_info/live/advanced"
	hotelSearchPath = "/v3/business_data/google/hotel_searches/live"

	liveTimeout = 130 * time.Second // DataForSEO itself gives up after 120
)

type connector struct {
	client *source.Client
	key    http.Header
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, key: source.Basic(credentials["login"], credentials["password"])}
}

// task is the body of a live call.
type task struct {
	Hotel          string `json:"hotel_identifier,omitzero"`
	Keyword        string `json:"keyword,omitzero"`
	SearchThisArea *bool  `json:"search_this_area,omitzero"`

	Location int            `json:"location_code"`
	Language string         `json:"language_code"`
	CheckIn  string         `json:"check_in"`
	CheckOut string         `json:"check_out"`
	Adults   int            `json:"adults"`
	Currency money.Currency `json:"currency"`

	WithCalendar  bool        `json:"load_prices_by_dates,omitzero"`
	CalendarStart chrono.Date `json:"prices_start_date,omitzero"`
	CalendarEnd   chrono.Date `json:"prices_end_date,omitzero"`
}

func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	reply, err := c.post(ctx, hotelInfoPath, task{Hotel: query.HotelID()}, query)
	if err != nil {
		return nil, err
	}
	return parse(reply, query.Asked(c.client.Now()))
}

// longestCalendar is the longest range that DataForSEO names, in days.
const longestCalendar = 365

func (c *connector) ReadCalendar(
	ctx context.Context, query source.Query, firstNight, lastNight chrono.Date,
) (source.Calendar, error) {
	lastNight = min(lastNight, firstNight+longestCalendar)
	calendarTask := task{Hotel: query.HotelID(), WithCalendar: true, CalendarStart: firstNight, CalendarEnd: lastNight}

	reply, err := c.post(ctx, hotelInfoPath, calendarTask, query)
	if err != nil {
		return source.Calendar{}, err
	}
	return parseCalendar(reply, query.Asked(c.client.Now()), firstNight, lastNight)
}

// DataForSEO decodes these two signs in a keyword.
var keywordEscapes = strings.NewReplacer("%", "%25", "+", "%2B")

func (c *connector) Hotels(ctx context.Context, search source.Search) ([]source.Listing, error) {
	searchTask := task{
		Keyword:        keywordEscapes.Replace(search.Name),
		SearchThisArea: new(false), // or the shopper's country is added to the name
	}
	reply, err := c.post(ctx, hotelSearchPath, searchTask, search.Query(c.client.Now()))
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
	reply, err := c.client.Do(ctx, source.Request{Path: "/v3/appendix/user_data", Header: c.key, FindError: findError})
	if err != nil {
		return err
	}
	account, err := resultOf(reply)
	if err != nil {
		return err
	}

	if sign, stated := account.Money.Balance.Sign(); stated && sign <= 0 {
		return source.Fail(source.QuotaUsedUp, balanceTooLow)
	}
	return nil
}

// post completes a task with the query's stay, country and currency, and runs it.
func (c *connector) post(ctx context.Context, path string, t task, query source.Query) ([]byte, error) {
	location, err := locationCode(query.Country)
	if err != nil {
		return nil, err
	}

	t.Location = location
	t.Language = "en"
	t.CheckIn = query.CheckIn()
	t.CheckOut = query.CheckOut()
	t.Adults = query.Stay.Occupancy
	t.Currency = google.CurrencyToAsk(query.Currency)

	return c.client.Do(ctx, source.Request{
		Path:      path,
		Header:    c.key,
		JSON:      []task{t},
		Paid:      true,
		Timeout:   liveTimeout,
		FindError: findError,
	})
}

// locationCode is 2000 plus a country's ISO 3166 number. Every task needs one.
func locationCode(country string) (int, error) {
	if country == "" {
		country, _ = google.ShopFrom(country)
	}

	region, err := language.ParseRegion(country)
	if err != nil {
		return 0, fault.Field("country", "must be an ISO 3166 code, such as DE")
	}
	return 2000 + region.M49(), nil
}
