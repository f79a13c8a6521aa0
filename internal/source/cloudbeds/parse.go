package cloudbeds

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Replies are the answers that make one read.
type Replies struct {
	Rooms, Plans []byte
	Taxes        map[source.Number][]byte // by a rate plan's total
}

type property struct {
	Currency currencies `json:"propertyCurrency"`
	Rooms    []struct {
		ID        source.Number `json:"roomTypeID"`
		Name      string        `json:"roomTypeName"`
		MaxGuests source.Number `json:"maxGuests"`
	} `json:"propertyRooms"`
}

type currency struct {
	Code string `json:"currencyCode"`
}

// currencies is specified as a list, and arrives as one object.
type currencies []currency

func (c *currencies) UnmarshalJSON(value []byte) error {
	if value[0] == '{' {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	return json.Unmarshal(value, (*[]currency)(c), source.Lenient)
}

type plan struct {
	RateID    source.Number `json:"rateID"`
	PlanID    source.Number `json:"ratePlanID"` // absent for a room's base rate
	RoomID    source.Number `json:"roomTypeID"`
	Total     source.Number `json:"totalRate"`
	Available source.Number `json:"roomsAvailable"`
	PromoCode string        `json:"promoCode"`
	Days      []struct {
		Date              string        `json:"date"`
		MinNights         source.Number `json:"minLos"`
		ClosedToArrival   bool          `json:"closedToArrival"`
		ClosedToDeparture bool          `json:"closedToDeparture"`
		Blocked           bool          `json:"blocked"`
	} `json:"roomRateDetailed"`
}

// bookable reports that anyone could book just this night.
func (p *plan) bookable(night chrono.Date) bool {
	for _, day := range p.Days {
		date := source.DateIn(day.Date)
		if date == night && (day.ClosedToArrival || day.Blocked || day.MinNights.Int() > 1) || date == night+1 && day.ClosedToDeparture {
			return false
		}
	}
	return p.PromoCode == "" && p.Available != "0" && p.Total != ""
}

// stock is what is on sale for a stay.
type stock struct {
	soldOut  bool
	currency money.Currency
	rooms    map[source.Number]string
	plans    []plan
}

func stockOf(replies Replies, stay parity.Stay) (*stock, error) {
	var available struct {
		Properties []property `json:"data"`
	}
	var rates struct {
		Plans []plan `json:"data"`
	}
	if err := cmp.Or(source.Decode(replies.Rooms, &available), source.Decode(replies.Plans, &rates)); err != nil {
		return nil, err
	}
	if len(available.Properties) == 0 || len(available.Properties[0].Rooms) == 0 {
		return &stock{soldOut: available.Properties != nil}, nil
	}
	hotel := available.Properties[0]
	code, err := source.Currency(cmp.Or(hotel.Currency...).Code)
	if err != nil {
		return nil, err
	}
	s := &stock{currency: code, rooms: map[source.Number]string{}}
	for _, room := range hotel.Rooms {
		if room.MaxGuests == "" || room.MaxGuests.Int() >= stay.Occupancy {
			s.rooms[room.ID] = room.Name
		}
	}
	s.plans = slices.DeleteFunc(rates.Plans, func(p plan) bool {
		_, fits := s.rooms[p.RoomID]
		return !fits || !p.bookable(stay.Date)
	})
	return s, nil
}

// Parse reads the public rates with their taxes and fees. Board and cancellation come from mapping the rate plan.
func Parse(replies Replies, asked source.Asked) ([]parity.Reading, error) {
	sheet, err := asked.Sheet(parity.BookingEngine, source.Shown{})
	if err != nil {
		return nil, err
	}
	stock, err := stockOf(replies, sheet.Stay)
	if err != nil {
		return nil, err
	}
	if stock.soldOut {
		return sheet.SoldOut(parity.Direct), nil
	}
	for _, plan := range stock.plans {
		var taxed struct {
			Data struct {
				Total  source.Number `json:"grandTotal"`
				PreTax source.Number `json:"roomsTotalWithoutTaxes"`
			} `json:"data"`
		}
		if err := source.Decode(replies.Taxes[plan.Total], &taxed); err != nil {
			return nil, err
		}
		if taxed.Data.Total == "" { // without its cheapest rate, the hotel would look dearer than it is
			return nil, source.Fail(source.BadReply, "a rate has no total with taxes")
		}
		sheet.Add(parity.Direct, parity.Offer{
			Price: source.Nightly(stock.currency, 1, taxed.Data.Total), PreTaxPrice: source.Nightly(stock.currency, 1, taxed.Data.PreTax),
			Currency: stock.currency, Taxes: parity.TaxesIncluded, Guests: sheet.Stay.Occupancy,
			RoomLabel: stock.rooms[plan.RoomID], RoomRef: string(plan.RoomID), RatePlanRef: string(cmp.Or(plan.PlanID, plan.RateID)),
		})
	}
	return sheet.Readings()
}
