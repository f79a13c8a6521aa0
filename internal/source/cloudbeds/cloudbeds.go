// Package cloudbeds reads a hotel's own prices from the Cloudbeds API.
package cloudbeds

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is Cloudbeds.
var Provider = &source.Provider{
	Name:  "cloudbeds",
	Title: "Cloudbeds",
	Reads: parity.BookingEngine,
	Credentials: source.Fields{{
		Name:   "apiKey",
		Label:  "API key",
		Help:   "With the scopes read:hotel, read:room, read:rate and read:taxesAndFees.",
		Secret: true,
	}},
	Hotel: source.Fields{
		// Cloudbeds would take a list of ids, and mix the prices of several hotels.
		{Name: source.HotelIDField, Label: "Property ID", Tidy: source.TidyNumber},
		source.BookingPage("For links to a night. It starts with hotels.cloudbeds.com/reservation/."),
	},
	Lookup:      source.Listed,
	Origin:      "https://api.cloudbeds.com",
	PerSecond:   4, // above 5, Cloudbeds may suspend the key
	StrictLimit: true,
	Connect:     connect,
}

var stayParameters = source.StayParameters{CheckIn: "checkin", CheckOut: "checkout", Adults: "adults"}

type connector struct {
	client *source.Client
	key    http.Header
}

func connect(client *source.Client, credentials source.Values) source.Connector {
	return &connector{client: client, key: http.Header{"X-Api-Key": {credentials["apiKey"]}}}
}

// Read takes prices from the rate plans, the one call whose totals are defined to include extra guests.
// Board and cancellation come from mapping the rate plan.
func (c *connector) Read(ctx context.Context, query source.Query) ([]parity.Reading, error) {
	onSale, err := c.stock(ctx, query)
	if err != nil {
		return nil, err
	}
	totals, err := c.taxedTotals(ctx, query, onSale.plans)
	if err != nil {
		return nil, err
	}

	collector, err := source.NewCollector(parity.BookingEngine, query.Asked(c.client.Now()), source.Stated{})
	if err != nil {
		return nil, err
	}
	collector.Link = stayParameters.Link(query.Hotel[source.SiteField], query.Stay)
	if onSale.soldOut {
		return collector.SoldOut(onSale.minNights), nil
	}

	for _, plan := range onSale.plans {
		collector.Add(parity.Direct, parity.Offer{
			Price:       source.Price(onSale.currency, totals[plan.Total].AllIn),
			PreTaxPrice: source.Price(onSale.currency, totals[plan.Total].PreTax),
			Currency:    onSale.currency,
			Taxes:       parity.TaxesIncluded,
			Guests:      query.Stay.Occupancy,
			RoomLabel:   onSale.roomNames[plan.RoomID],
			RoomRef:     string(plan.RoomID),
			RatePlanRef: string(cmp.Or(plan.PlanID, plan.RateID)),
		})
	}
	return collector.Readings()
}

func (c *connector) stock(ctx context.Context, query source.Query) (*stock, error) {
	parameters := stayQuery(query)
	parameters.Set("rooms", "1")
	parameters.Set("pageSize", "100")
	var rooms roomsReply
	if err := c.fetch(ctx, "getAvailableRoomTypes", parameters, &rooms); err != nil {
		return nil, err
	}

	parameters = stayQuery(query)
	parameters.Set("includePromoCode", "false")
	parameters.Set("detailedRates", "true")
	var plans plansReply
	if err := c.fetch(ctx, "getRatePlans", parameters, &plans); err != nil {
		return nil, err
	}

	return stockOf(rooms, plans, query.Asked(c.client.Now()))
}

func stayQuery(query source.Query) url.Values {
	return url.Values{
		"propertyIDs": {query.HotelID()},
		"startDate":   {query.CheckIn()},
		"endDate":     {query.CheckOut()},
		"adults":      {strconv.Itoa(query.Stay.Occupancy)},
		"children":    {"0"},
	}
}

// taxedTotal is a rate plan's total with and without its taxes and fees.
type taxedTotal struct {
	AllIn  source.Number `json:"grandTotal"`
	PreTax source.Number `json:"roomsTotalWithoutTaxes"`
}

// taxedTotals asks once for each different total among the plans.
func (c *connector) taxedTotals(
	ctx context.Context, query source.Query, plans []ratePlan,
) (map[source.Number]taxedTotal, error) {
	totals := map[source.Number]taxedTotal{}
	for _, plan := range plans {
		if _, known := totals[plan.Total]; known {
			continue
		}

		parameters := url.Values{
			"propertyID":    {query.HotelID()},
			"startDate":     {query.CheckIn()},
			"endDate":       {query.CheckOut()},
			"roomsTotal":    {string(plan.Total)},
			"roomsCount":    {"1"},
			"adultsPerRoom": {strconv.Itoa(query.Stay.Occupancy)}, // without it, taxes per person come out as zero
		}
		var reply struct {
			Total taxedTotal `json:"data"`
		}
		if err := c.fetch(ctx, "getRoomsFeesAndTaxes", parameters, &reply); err != nil {
			return nil, err
		}

		// To skip this rate could make the hotel look dearer than it is.
		if reply.Total.AllIn == "" {
			return nil, source.Fail(source.BadReply, "a rate has no total with taxes")
		}
		totals[plan.Total] = reply.Total
	}
	return totals, nil
}

func (c *connector) Hotels(ctx context.Context, _ source.Search) ([]source.Listing, error) {
	var reply struct {
		Hotels []struct {
			ID   source.Number `json:"propertyID"`
			Name string        `json:"propertyName"`
		} `json:"data"`
	}
	if err := c.fetch(ctx, "getHotels", url.Values{"pageSize": {"100"}}, &reply); err != nil {
		return nil, err
	}

	var listings []source.Listing
	for _, hotel := range reply.Hotels {
		reference := source.Values{source.HotelIDField: string(hotel.ID)}
		listings = append(listings, source.Listing{Hotel: reference, Name: hotel.Name})
	}
	return listings, nil
}

func (c *connector) Test(ctx context.Context, _ source.Values) error {
	_, err := c.Hotels(ctx, source.Search{})
	return err
}

func (c *connector) fetch(ctx context.Context, operation string, parameters url.Values, into any) error {
	request := source.Request{Path: "/api/v1.3/" + operation, Query: parameters, Header: c.key, FindError: findError}
	return c.client.Fetch(ctx, request, into)
}

// findError knows that many failures come as HTTP 200.
func findError(status int, body []byte) *source.Error {
	var reply struct {
		Success bool   `json:"success"`
		Message string `json:"message"`
	}
	err := source.Decode(body, &reply)

	switch {
	case status != http.StatusOK:
		return source.FailWithStatus(status, reply.Message)
	case reply.Success:
		return nil
	case err != nil || reply.Message == "":
		return source.Fail(source.BadReply, "it reports neither success nor an error")
	case strings.Contains(reply.Message, "approved this connection"):
		return source.Fail(source.BadKey, "the user who made it is no longer active").Quoting(reply.Message)
	case strings.Contains(reply.Message, "have access to"):
		return source.Fail(source.HotelNotFound, "the key does not cover this property").Quoting(reply.Message)
	default:
		return source.Refusal(reply.Message)
	}
}
