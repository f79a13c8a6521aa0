package previo

import (
	"encoding/xml"
	"math/big"
	"net/url"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// replies are the answers that make one read.
type replies struct {
	priceList priceList
	stock     stock
	rooms     struct {
		XMLName xml.Name   `xml:"roomKinds"`
		Kinds   []roomKind `xml:"objectKind"`
	}
	meals struct {
		Default string `xml:"default"`
	}
}

type roomKind struct {
	ID        string `xml:"obkId"`
	Name      string `xml:"name"`
	Beds      int    `xml:"numOfBeds"`
	ExtraBeds int    `xml:"numOfExtraBeds"`
}

// boards are Previo's meal ids. Lunch alone, dinner alone and packages have no board of ours.
var boards = map[string]parity.Board{
	"1": parity.RoomOnly,
	"2": parity.Breakfast,
	"5": parity.HalfBoard,
	"6": parity.FullBoard,
	"8": parity.AllInclusive,
}

var stayParameters = source.StayParameters{CheckIn: "arrival", CheckOut: "departure", Adults: "adults"}

// readings states neither taxes nor cancellation, since Previo does not tell them for a rate plan.
func (r *replies) readings(query source.Query, now chrono.Instant) ([]parity.Reading, error) {
	plans, err := plansOnWebsite(r.priceList.ratePlans(), query.Hotel[plansField])
	if err != nil {
		return nil, err
	}

	collector, err := source.NewCollector(parity.BookingEngine, query.Asked(now), source.Stated{})
	if err != nil {
		return nil, err
	}
	form := url.Values{"hotId": {query.HotelID()}, "lang": {"en"}, "currency": {string(query.Currency)}}
	collector.Link = stayParameters.Link("https://booking.previo.app/?"+form.Encode(), query.Stay)

	stay := query.Stay
	var anyPriced, anyBookable bool
	var minimumStays []int

	for _, plan := range plans {
		for _, room := range r.rooms.Kinds {
			offers := r.offers(plan, room, stay, query.Currency)
			if len(offers) == 0 {
				continue
			}
			anyPriced = true

			if !r.stock.hasRoom(plan.id, room.ID, stay) || !plan.allowsArrival(stay) {
				continue
			}
			if !plan.allowsLength(stay) {
				if minNights := plan.seasonOf(stay.Date).MinNights; minNights > stay.Nights {
					minimumStays = append(minimumStays, minNights)
				}
				continue
			}

			anyBookable = true
			for _, offer := range offers {
				collector.Add(parity.Direct, offer)
			}
		}
	}

	switch {
	case anyBookable || !anyPriced:
		return collector.Readings()
	case len(minimumStays) > 0:
		return collector.SoldOut(slices.Min(minimumStays)), nil
	default:
		return collector.SoldOut(0), nil
	}
}

// plansOnWebsite keeps the plans that the hotel chose. Previo does not mark them, and lists those of sellers too.
func plansOnWebsite(plans []ratePlan, chosen string) ([]ratePlan, error) {
	var ids []string
	for _, plan := range plans {
		ids = append(ids, plan.id)
	}
	listed := strings.Join(ids, ", ")

	if chosen == "" {
		if len(plans) > 1 {
			return nil, source.Fail(source.BadReply,
				"it has the rate plans %s; link the hotel again with those that your website sells", listed)
		}
		return plans, nil
	}

	wanted := strings.Split(chosen, ",")
	kept := slices.DeleteFunc(plans, func(plan ratePlan) bool { return !slices.Contains(wanted, plan.id) })
	if len(kept) == 0 && listed != "" {
		return nil, source.Fail(source.NoPrices, "only the rate plans %s have prices for this stay", listed)
	}
	return kept, nil
}

// offers is a room's price on each board. It is empty if the party does not fit, or a night has no price.
func (r *replies) offers(plan ratePlan, room roomKind, stay parity.Stay, preferred money.Currency) []parity.Offer {
	if beds := room.Beds + room.ExtraBeds; beds > 0 && stay.Occupancy > beds {
		return nil
	}

	first := plan.seasonOf(stay.Date)
	currency := chooseCurrency(first.roomRates(room.ID), preferred)
	roomPrice := plan.sumOfNights(stay, func(s season) *big.Rat {
		return s.roomPrice(room.ID, stay.Occupancy, currency)
	})
	if roomPrice == nil {
		return nil
	}

	offer := parity.Offer{
		Price:       source.ToMinor(currency, roomPrice),
		Currency:    currency,
		Guests:      stay.Occupancy,
		RoomLabel:   room.Name,
		RoomRef:     room.ID,
		RatePlanRef: plan.id,
		Board:       boards[r.meals.Default],
	}
	offers := []parity.Offer{offer}

	seen := map[string]bool{r.meals.Default: true}
	for _, meal := range first.Meals {
		board, known := boards[meal.ID]
		if seen[meal.ID] || !known {
			continue
		}
		seen[meal.ID] = true

		perGuest := plan.sumOfNights(stay, func(s season) *big.Rat {
			return s.mealRates(meal.ID).price(stay.Occupancy, currency)
		})
		if perGuest == nil {
			continue
		}
		difference := perGuest.Mul(perGuest, big.NewRat(int64(stay.Occupancy), 1))

		offer.Board = board
		offer.Price = source.ToMinor(currency, difference.Add(difference, roomPrice))
		offers = append(offers, offer)
	}
	return offers
}

// chooseCurrency is the preferred one if the room has a price in it, and otherwise the first.
func chooseCurrency(all rates, preferred money.Currency) money.Currency {
	for _, rate := range all {
		if rate.Currency == preferred {
			return preferred
		}
	}
	if len(all) == 0 {
		return preferred
	}
	return all[0].Currency
}

// sumOfNights adds up what each night's season asks. It is nil if any night has no price.
func (p ratePlan) sumOfNights(stay parity.Stay, priceIn func(season) *big.Rat) *big.Rat {
	sum := new(big.Rat)
	for night := stay.Date; night < stay.Departure(); night++ {
		price := priceIn(p.seasonOf(night))
		if price == nil {
			return nil
		}
		sum.Add(sum, price)
	}
	return sum
}
