package mews

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/source"
)

// availability is what Mews has for one stay.
type availability struct {
	quotes     []quote
	soldOut    bool // it lists no bedroom at all
	restricted bool // the stay breaks some restriction, such as a minimum stay
}

// quote is one room at one public rate, for the party that was asked about.
type quote struct {
	room        string
	rate        string
	ageCategory string // empty if the reply names none
	price       amount
}

func (q quote) identifier() string { return q.room + "/" + q.rate }

type availabilityReply struct {
	Rates []struct {
		ID        string `json:"Id"`
		IsPrivate bool
	}
	Rooms []struct {
		ID      string  `json:"RoomCategoryId"`
		Parties []party `json:"RoomOccupancyAvailabilities"`
	} `json:"RoomCategoryAvailabilities"`
	ViolatedRestrictions []jsontext.Value
}

// party is a room's prices for one mix of guests.
type party struct {
	AdultCount    int // deprecated, and counts seniors too
	ChildCount    int // deprecated
	OccupancyData []ageCount
	Pricing       []struct {
		RateID string `json:"RateId"`
		Price  struct {
			TotalAmount jsontext.Value
			Total       jsontext.Value // the older name
		}
	}
}

type ageCount struct {
	Category    string `json:"AgeCategoryId"`
	PersonCount int
}

func parseAvailability(body []byte, hotel *property, adults int) (availability, error) {
	var reply availabilityReply
	if err := source.Decode(body, &reply); err != nil {
		return availability{}, err
	}

	private := map[string]bool{}
	for _, rate := range reply.Rates {
		private[rate.ID] = rate.IsPrivate
	}

	available := availability{soldOut: reply.Rooms != nil, restricted: len(reply.ViolatedRestrictions) > 0}
	for _, room := range reply.Rooms {
		if _, isBedroom := hotel.bedrooms[room.ID]; !isBedroom {
			continue
		}
		available.soldOut = false

		for _, guests := range room.Parties {
			quotes := guests.quotes(room.ID, hotel, adults)
			available.quotes = append(available.quotes, quotes...)
		}
	}
	available.quotes = slices.DeleteFunc(available.quotes, func(q quote) bool { return private[q.rate] })

	for _, q := range available.quotes {
		if q.ageCategory != available.quotes[0].ageCategory {
			return availability{}, source.Fail(source.BadReply,
				"it prices several age categories; link the hotel again with the age category ID of adults")
		}
	}
	return available, nil
}

// quotes is empty unless the party is so many adults and nobody else.
func (p party) quotes(room string, hotel *property, adults int) []quote {
	category, count := p.onlyCategory()
	ofOtherAge := category != "" && hotel.adultCategory != "" && category != hotel.adultCategory
	if count != adults || p.ChildCount != 0 || ofOtherAge {
		return nil
	}

	var quotes []quote
	for _, pricing := range p.Pricing {
		price := amountOf(pricing.Price.TotalAmount, hotel.currency)
		if price.GrossValue == "" {
			price = amountOf(pricing.Price.Total, hotel.currency)
		}
		if price.GrossValue.IsPrice() {
			quotes = append(quotes, quote{room: room, rate: pricing.RateID, ageCategory: category, price: price})
		}
	}
	return quotes
}

// onlyCategory is the age category of all in the party, and their number. For a mix of ages the number is zero.
func (p party) onlyCategory() (string, int) {
	present := slices.DeleteFunc(slices.Clone(p.OccupancyData), func(c ageCount) bool { return c.PersonCount == 0 })
	switch len(present) {
	case 0:
		return "", p.AdultCount
	case 1:
		return present[0].Category, present[0].PersonCount
	default:
		return "", 0
	}
}

type amount struct {
	Currency   string
	GrossValue source.Number // empty if there is no price
	NetValue   source.Number
}

// amountOf reads any of Mews's shapes: one amount, amounts by currency, or bare numbers by currency.
func amountOf(value jsontext.Value, currency string) amount {
	var byCurrency map[string]jsontext.Value
	if source.Decode(value, &byCurrency) == nil && byCurrency[currency] != nil {
		value = byCurrency[currency]
	}

	var bare source.Number
	if source.Decode(value, &bare) == nil {
		return amount{Currency: currency, GrossValue: bare}
	}

	whole := amount{Currency: currency}
	if source.Decode(value, &whole) != nil {
		return amount{}
	}
	return whole
}

// parseTotals reads the prices of reservations, by the identifiers that they were sent with.
func parseTotals(body []byte, currency string) (map[string]amount, error) {
	var reply struct {
		ReservationPrice []struct {
			Identifier  string
			TotalAmount jsontext.Value
		}
	}
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}

	totals := map[string]amount{}
	for _, price := range reply.ReservationPrice {
		totals[price.Identifier] = amountOf(price.TotalAmount, currency)
	}
	return totals, nil
}
