package mews

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Replies are the answers that make one read.
type Replies struct {
	Configuration, Availability []byte
	Totals                      []byte // of reservations/price; may be empty
}

type configuration struct {
	ID         string `json:"Id"`
	Enterprise struct {
		ID         string `json:"Id"`
		Zone       string `json:"IanaTimeZoneIdentifier"`
		Currency   string `json:"DefaultCurrencyCode"`
		Language   string `json:"DefaultLanguageCode"`
		Categories []struct {
			ID        string `json:"Id"`
			Name      map[string]string
			SpaceType string
		}
	}
}

func configurationOf(body []byte) (*configuration, error) {
	var reply struct{ Configurations []configuration }
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}
	if len(reply.Configurations) == 0 {
		return nil, source.Fail(source.HotelNotFound, "")
	}
	return &reply.Configurations[0], nil
}

var notForSleeping = []string{"ParkingSpot", "MeetingRoom", "Desk", "Office", "TeamArea"}

type space struct{ name, kind string }

// spaces names each category, in English if it can.
func (c *configuration) spaces() map[string]space {
	rooms := map[string]space{}
	for _, category := range c.Enterprise.Categories {
		names := []string{category.Name["en-US"], category.Name["en-GB"], category.Name[c.Enterprise.Language]}
		rooms[category.ID] = space{cmp.Or(append(names, slices.Sorted(maps.Values(category.Name))...)...), category.SpaceType}
	}
	return rooms
}

type availability struct {
	Rates []struct {
		ID        string `json:"Id"`
		IsPrivate bool
	}
	Rooms []struct {
		ID      string `json:"RoomCategoryId"`
		Parties []struct {
			AdultCount, ChildCount int
			OccupancyData          []ageCount
			Pricing                []struct {
				RateID string `json:"RateId"`
				Price  struct{ TotalAmount, Total jsontext.Value }
			}
		} `json:"RoomOccupancyAvailabilities"`
	} `json:"RoomCategoryAvailabilities"`
}

type ageCount struct {
	Category    string `json:"AgeCategoryId"`
	PersonCount int
}

// quote is one room at one public rate, for the party that was asked about.
type quote struct {
	room, rate string
	party      []ageCount
	price      amount
}

func (q *quote) identifier() string { return q.room + "/" + q.rate }

func (c *configuration) quotes(body []byte, adults int) (quotes []quote, soldOut bool, err error) {
	var reply availability
	if err := source.Decode(body, &reply); err != nil {
		return nil, false, err
	}
	rooms, private := c.spaces(), map[string]bool{}
	for _, rate := range reply.Rates {
		private[rate.ID] = rate.IsPrivate
	}
	for _, room := range reply.Rooms {
		bedroom := !slices.Contains(notForSleeping, rooms[room.ID].kind)
		for _, party := range room.Parties {
			people := slices.DeleteFunc(party.OccupancyData, func(count ageCount) bool { return count.PersonCount == 0 })
			if party.AdultCount == 0 && len(people) == 1 { // AdultCount is deprecated
				party.AdultCount = people[0].PersonCount
			}
			if !bedroom || party.AdultCount != adults || party.ChildCount != 0 {
				continue
			}
			for _, pricing := range party.Pricing {
				price := cmp.Or(amountOf(pricing.Price.TotalAmount, c.Enterprise.Currency), amountOf(pricing.Price.Total, c.Enterprise.Currency))
				if !private[pricing.RateID] && price.GrossValue != "" {
					quotes = append(quotes, quote{room.ID, pricing.RateID, people, price})
				}
			}
		}
	}
	return quotes, reply.Rooms != nil && len(reply.Rooms) == 0, nil
}

type amount struct {
	Currency             string
	GrossValue, NetValue source.Number
}

// amountOf reads any of Mews's shapes: one amount, or amounts or bare numbers by currency. It is zero for another.
func amountOf(value jsontext.Value, currency string) amount {
	var byCurrency map[string]jsontext.Value
	if source.Decode(value, &byCurrency) == nil && byCurrency[currency] != nil {
		value = byCurrency[currency]
	}
	a := amount{Currency: currency}
	if source.Decode(value, &a) != nil && source.Decode(value, &a.GrossValue) != nil || a.GrossValue == "" {
		return amount{}
	}
	return a
}

// Parse reads the public rates. Mews states neither board nor cancellation: they come from mapping the rate.
func Parse(replies Replies, asked source.Asked) ([]parity.Reading, error) {
	sheet, err := asked.Sheet(parity.BookingEngine, source.Shown{})
	if err != nil {
		return nil, err
	}
	hotel, err := configurationOf(replies.Configuration)
	if err != nil {
		return nil, err
	}
	quotes, soldOut, err := hotel.quotes(replies.Availability, sheet.Stay.Occupancy)
	if err != nil {
		return nil, err
	}
	if soldOut {
		return sheet.SoldOut(parity.Direct), nil
	}
	totals, err := totalsOf(replies.Totals, hotel.Enterprise.Currency)
	if err != nil {
		return nil, err
	}
	rooms, stay := hotel.spaces(), sheet.Stay
	for _, q := range quotes {
		price := cmp.Or(totals[q.identifier()], q.price)
		currency := money.Currency(price.Currency)
		sheet.Add(parity.Direct, parity.Offer{
			Price: source.Nightly(currency, 1, price.GrossValue), PreTaxPrice: source.Nightly(currency, 1, price.NetValue),
			Currency: currency, Taxes: parity.TaxesIncluded, Guests: stay.Occupancy, RoomLabel: rooms[q.room].name, RoomRef: q.room, RatePlanRef: q.rate,
			Link: fmt.Sprintf("https://app.mews.com/distributor/%s?mewsStart=%s&mewsEnd=%s&mewsAdultCount=%d&currency=%s&mewsRoute=rates&mewsRoom=%s",
				url.PathEscape(hotel.ID), stay.Date, stay.Date+1, stay.Occupancy, currency, url.QueryEscape(q.room)),
		})
	}
	return sheet.Readings()
}

func totalsOf(body []byte, currency string) (map[string]amount, error) {
	var reply struct {
		ReservationPrice []struct {
			Identifier  string
			TotalAmount jsontext.Value
		}
	}
	if err := source.Decode(body, &reply); err != nil && len(body) > 0 {
		return nil, err
	}
	totals := map[string]amount{}
	for _, price := range reply.ReservationPrice {
		totals[price.Identifier] = amountOf(price.TotalAmount, currency)
	}
	return totals, nil
}
