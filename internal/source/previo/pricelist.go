package previo

import (
	"encoding/xml"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// priceList is the reply to getRates. It nests seasons in rate plans or, in its older form, the other way round.
type priceList struct {
	XMLName xml.Name `xml:"rates"`
	Plans   []struct {
		ID      string   `xml:"prlId"`
		Seasons []season `xml:"season"`
	} `xml:"ratePlan"`
	Seasons []struct {
		From  string   `xml:"from"`
		To    string   `xml:"to"`
		Plans []season `xml:"ratePlan"`
	} `xml:"season"`
}

// season is the prices and restrictions of one rate plan for some nights.
type season struct {
	PlanID string `xml:"prlId"`
	From   string `xml:"from"`
	To     string `xml:"to"` // the first night that it does not cover

	Rooms []struct {
		ID    string `xml:"obkId"`
		Rates rates  `xml:"rate"` // for one night and the whole room
	} `xml:"objectKind"`
	Meals []struct {
		ID    string `xml:"meaId"`
		Rates rates  `xml:"rate"` // for one night and one person, as a difference from the default board
	} `xml:"meal"`

	MinNights         int  `xml:"minStay"`
	MaxNights         int  `xml:"maxStay"`
	ClosedToArrival   bool `xml:"closeToArrival"`
	ClosedToDeparture bool `xml:"closeToDeparture"`
	Weekdays          []struct {
		Arrival   string `xml:"arrival"`
		Departure string `xml:"departure"`
	} `xml:"range"`
}

type rates []struct {
	Guests   int            `xml:"occupancy"` // absent where the price is the same for any party
	Price    string         `xml:"price"`
	Currency money.Currency `xml:"currency>code"`
}

// price is nil if there is none for so many guests in this currency.
func (all rates) price(guests int, currency money.Currency) *big.Rat {
	for _, rate := range all {
		if rate.Currency != currency || rate.Guests != 0 && rate.Guests != guests {
			continue
		}
		if price, err := money.ParseDecimal(strings.TrimSpace(rate.Price)); err == nil {
			return price
		}
	}
	return nil
}

// basePlan stands for the id of the base rate plan, which had none in the older form.
const basePlan = "0"

// ratePlan is all seasons of one plan.
type ratePlan struct {
	id      string
	seasons []season
}

// ratePlans gives the plans in the order of their ids, from either nesting.
func (l *priceList) ratePlans() []ratePlan {
	seasons := map[string][]season{}
	add := func(id string, s season) {
		if id == "" {
			id = basePlan
		}
		seasons[id] = append(seasons[id], s)
	}

	for _, plan := range l.Plans {
		for _, inner := range plan.Seasons {
			add(plan.ID, inner)
		}
	}
	for _, outer := range l.Seasons {
		for _, inner := range outer.Plans {
			inner.From, inner.To = outer.From, outer.To
			add(inner.PlanID, inner)
		}
	}

	var plans []ratePlan
	for _, id := range slices.Sorted(maps.Keys(seasons)) {
		plans = append(plans, ratePlan{id: id, seasons: seasons[id]})
	}
	return plans
}

// seasonOf is the zero season, with no prices and no restrictions, for a day between seasons.
func (p ratePlan) seasonOf(day chrono.Date) season {
	for _, s := range p.seasons {
		if source.DateIn(s.From) <= day && day < source.DateIn(s.To) {
			return s
		}
	}
	return season{}
}

// allowsArrival leaves aside the minimum stay, and what depends on the day of departure.
func (p ratePlan) allowsArrival(stay parity.Stay) bool {
	return !p.seasonOf(stay.Date).ClosedToArrival
}

// allowsLength reports that a stay may end when it does.
func (p ratePlan) allowsLength(stay parity.Stay) bool {
	first := p.seasonOf(stay.Date)
	tooShort := stay.Nights < first.MinNights
	tooLong := first.MaxNights > 0 && stay.Nights > first.MaxNights

	return !tooShort && !tooLong && first.allowsWeekdays(stay) && !p.seasonOf(stay.Departure()).ClosedToDeparture
}

func (s season) allowsWeekdays(stay parity.Stay) bool {
	for _, allowed := range s.Weekdays {
		if isWeekday(stay.Date, allowed.Arrival) && isWeekday(stay.Departure(), allowed.Departure) {
			return true
		}
	}
	return len(s.Weekdays) == 0
}

// isWeekday takes a name such as thu. The empty name is any day.
func isWeekday(day chrono.Date, name string) bool {
	return name == "" || strings.EqualFold(day.Time().Format("Mon"), name)
}

func (s season) roomRates(roomID string) rates {
	for _, room := range s.Rooms {
		if room.ID == roomID {
			return room.Rates
		}
	}
	return nil
}

// roomPrice is nil if the room has none. A price of zero is one that was never set.
func (s season) roomPrice(roomID string, guests int, currency money.Currency) *big.Rat {
	price := s.roomRates(roomID).price(guests, currency)
	if price == nil || price.Sign() <= 0 {
		return nil
	}
	return price
}

// mealRates are those of the default category of guests, which comes first.
func (s season) mealRates(mealID string) rates {
	for _, meal := range s.Meals {
		if meal.ID == mealID {
			return meal.Rates
		}
	}
	return nil
}
