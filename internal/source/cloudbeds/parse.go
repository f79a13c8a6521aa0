package cloudbeds

import (
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
)

type roomsReply struct {
	Properties []property `json:"data"`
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
	return json.Unmarshal(value, (*[]currency)(c), source.LenientJSON)
}

func (c currencies) first() (money.Currency, error) {
	if len(c) == 0 {
		return source.Currency("")
	}
	return source.Currency(c[0].Code)
}

type plansReply struct {
	Plans []ratePlan `json:"data"`
}

// ratePlan is one room at one rate.
type ratePlan struct {
	RateID    source.Number  `json:"rateID"`
	PlanID    source.Number  `json:"ratePlanID"` // absent for a room's base rate
	RoomID    source.Number  `json:"roomTypeID"`
	Total     source.Number  `json:"totalRate"`
	Available source.Number  `json:"roomsAvailable"`
	PromoCode string         `json:"promoCode"`
	Days      []restrictions `json:"roomRateDetailed"`
}

// restrictions are those of one day. A limit of zero is none.
type restrictions struct {
	Date              string        `json:"date"`
	MinNights         source.Number `json:"minLos"`
	MaxNights         source.Number `json:"maxLos"`
	MinDaysAhead      source.Number `json:"cutOff"`
	MaxDaysAhead      source.Number `json:"lastMinuteBooking"`
	ClosedToArrival   bool          `json:"closedToArrival"`
	ClosedToDeparture bool          `json:"closedToDeparture"`
	Blocked           bool          `json:"blocked"`
}

// isOpen reports that the stay can be booked today, leaving aside the minimum stay.
func (p ratePlan) isOpen(asked source.Asked) bool {
	stay := asked.Stay
	for _, day := range p.Days {
		date := source.DateIn(day.Date)
		switch {
		case date == stay.Date && !day.allowsArrival(asked):
			return false
		case stay.Date <= date && date < stay.Departure() && day.Blocked:
			return false
		case date == stay.Departure() && day.ClosedToDeparture:
			return false
		}
	}
	return p.Available != "0"
}

func (r restrictions) allowsArrival(asked source.Asked) bool {
	daysAhead := int(asked.Stay.Date - asked.Today)
	tooLate := daysAhead < r.MinDaysAhead.Int()
	tooEarly := r.MaxDaysAhead.Int() > 0 && daysAhead > r.MaxDaysAhead.Int()
	tooLong := r.MaxNights.Int() > 0 && asked.Stay.Nights > r.MaxNights.Int()

	return !r.ClosedToArrival && !tooLate && !tooEarly && !tooLong
}

// minNights is the minimum stay of the day of arrival.
func (p ratePlan) minNights(asked source.Asked) int {
	for _, day := range p.Days {
		if source.DateIn(day.Date) == asked.Stay.Date {
			return day.MinNights.Int()
		}
	}
	return 0
}

// stock is what is on sale for a stay.
type stock struct {
	currency  money.Currency
	roomNames map[source.Number]string // of the rooms that are listed and large enough
	plans     []ratePlan

	soldOut   bool
	minNights int // if sold out for that reason
}

func stockOf(rooms roomsReply, plans plansReply, asked source.Asked) (*stock, error) {
	onSale := &stock{roomNames: map[source.Number]string{}}
	tooSmall := map[source.Number]bool{}
	if len(rooms.Properties) > 0 {
		for _, room := range rooms.Properties[0].Rooms {
			if room.MaxGuests != "" && room.MaxGuests.Int() < asked.Stay.Occupancy {
				tooSmall[room.ID] = true
				continue
			}
			onSale.roomNames[room.ID] = room.Name
		}
	}

	anyClosed := false
	for _, plan := range plans.Plans {
		_, listed := onSale.roomNames[plan.RoomID]
		minNights := plan.minNights(asked)

		switch {
		case plan.PromoCode != "" || tooSmall[plan.RoomID]:
			// It is not for this party.
		case !plan.isOpen(asked):
			anyClosed = true
		case minNights > asked.Stay.Nights:
			// Its room need not be listed, since it is not available for this stay.
			anyClosed = true
			if onSale.minNights == 0 || minNights < onSale.minNights {
				onSale.minNights = minNights
			}
		case listed && plan.Total.IsPrice():
			onSale.plans = append(onSale.plans, plan)
		}
	}

	if len(onSale.plans) == 0 {
		noRoomListed := rooms.Properties != nil && len(onSale.roomNames)+len(tooSmall) == 0
		onSale.soldOut = anyClosed || noRoomListed
		return onSale, nil
	}

	var err error
	onSale.currency, err = rooms.Properties[0].Currency.first()
	return onSale, err
}
