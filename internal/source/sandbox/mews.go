package sandbox

import (
	"cmp"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

var mews = protocol{
	name: "mews",
	key:  func(c call) string { return readMewsCall(c).Client },
	failures: map[source.Cause]answer{
		source.BadKey: {status: http.StatusBadRequest, body: object{"Message": "Your session has expired."}},
	},
}

// Every hotel in Mews also rents out bikes, and gives seniors half off.
const (
	mewsAdult  = "adult"
	mewsSenior = "senior"
	mewsBike   = "bike"
)

// mewsStay is a stay as Mews is asked about it. It may name no party.
type mewsStay struct {
	StartUtc      time.Time
	EndUtc        time.Time
	OccupancyData []struct {
		Category    string `json:"AgeCategoryId"`
		PersonCount int
	}
}

type mewsCall struct {
	mewsStay
	Client          string
	PrimaryID       string `json:"PrimaryId"`
	ConfigurationID string `json:"ConfigurationId"`
	Reservations    []struct {
		mewsStay
		Identifier string
		RateID     string `json:"RateId"`
		RoomID     string `json:"RoomCategoryId"`
	}
}

func readMewsCall(c call) mewsCall {
	var body mewsCall
	_ = json.Unmarshal(c.body, &body) // a bad body names no client
	return body
}

type mewsParty struct {
	ageCategory string
	size        int
}

// parties is the party that was asked about, or else all of them.
func (m mewsStay) parties() []mewsParty {
	if len(m.OccupancyData) > 0 {
		return []mewsParty{{ageCategory: m.OccupancyData[0].Category, size: m.OccupancyData[0].PersonCount}}
	}

	var all []mewsParty
	for size := 1; size <= largestParty; size++ {
		all = append(all, mewsParty{ageCategory: mewsAdult, size: size}, mewsParty{ageCategory: mewsSenior, size: size})
	}
	return all
}

func (m mewsStay) stay(hotel Hotel, party mewsParty) parity.Stay {
	arrival := hotel.dateAt(m.StartUtc)
	return parity.Stay{Date: arrival, Nights: int(hotel.dateAt(m.EndUtc) - arrival), Occupancy: party.size}
}

func (s *Sandbox) serveMews() {
	operation := func(path string, run func(Hotel, mewsCall) object) {
		s.route(mews, "POST /api/distributor/v1/"+path, func(c call) answer {
			body := readMewsCall(c)
			hotel, known := s.market.hotel(mews.name, cmp.Or(body.PrimaryID, body.ConfigurationID))
			if !known {
				return answer{status: http.StatusBadRequest, body: object{"Message": "Invalid PrimaryId."}}
			}
			return ok(run(hotel, body))
		})
	}

	operation("configuration/get", s.mewsConfiguration)
	operation("hotels/getAvailability", s.mewsAvailability)
	operation("reservations/price", s.mewsReservationPrices)
}

func (s *Sandbox) mewsConfiguration(hotel Hotel, body mewsCall) object {
	categories := []object{{"Id": mewsBike, "Name": object{"en-US": "City bike"}, "SpaceType": "Bike"}}
	for _, r := range s.market.catalogue(hotel) {
		room := object{"Id": r.RoomRef, "Name": object{"en-US": r.RoomLabel}, "SpaceType": "Room"}
		categories = append(categories, room)
	}

	enterprise := object{
		"Id":                     "enterprise",
		"IanaTimeZoneIdentifier": hotel.Zone.String(),
		"DefaultCurrencyCode":    hotel.Currency,
		"Categories":             categories,
	}
	return object{
		"Configurations": []object{{"Id": body.PrimaryID, "Enterprise": enterprise}},
		"AgeCategories": []object{
			{"Id": mewsSenior, "Classification": "Adult"},
			{"Id": mewsAdult, "Classification": "Adult", "IsDefault": true},
		},
	}
}

func (s *Sandbox) mewsAvailability(hotel Hotel, body mewsCall) object {
	rental := parity.Offer{RoomRef: mewsBike, RatePlanRef: "rental", Price: 25 * hotel.Currency.Unit()}
	bike := parity.Reading{Offer: rental}

	var categories, violated []object
	for _, party := range body.parties() {
		stock := s.market.engineStock(hotel, body.stay(hotel, party))
		if stock.minNights > 0 {
			violated = []object{{"MinimumTimeUnits": stock.minNights}}
		}

		for _, r := range append(stock.bookable(), bike) {
			price := object{"TotalAmount": object{string(hotel.Currency): mewsAmount(hotel, r, party)}}
			occupancy := object{
				"AdultCount":    party.size,
				"OccupancyData": []object{{"AgeCategoryId": party.ageCategory, "PersonCount": party.size}},
				"Pricing":       []object{{"RateId": r.RatePlanRef, "Price": price}},
			}
			categories = append(categories, object{
				"RoomCategoryId":              r.RoomRef,
				"RoomOccupancyAvailabilities": []object{occupancy},
			})
		}
	}
	return object{"RoomCategoryAvailabilities": categories, "ViolatedRestrictions": violated}
}

func (s *Sandbox) mewsReservationPrices(hotel Hotel, body mewsCall) object {
	var prices []object
	for _, asked := range body.Reservations {
		party := asked.parties()[0]
		for _, r := range s.market.engineStock(hotel, asked.stay(hotel, party)).bookable() {
			if r.RoomRef == asked.RoomID && r.RatePlanRef == asked.RateID {
				total := mewsAmount(hotel, r, party)
				prices = append(prices, object{"Identifier": asked.Identifier, "TotalAmount": total})
			}
		}
	}
	return object{"ReservationPrice": prices}
}

func mewsAmount(hotel Hotel, r parity.Reading, party mewsParty) object {
	gross, net := r.Price, preTax(r)
	if party.ageCategory == mewsSenior {
		gross, net = gross/2, net/2
	}
	return object{"Currency": hotel.Currency, "GrossValue": hotel.exact(gross), "NetValue": hotel.exact(net)}
}
