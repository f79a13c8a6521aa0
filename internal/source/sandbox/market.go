package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Market is what the providers see. Its functions are called concurrently.
type Market struct {
	Clock  chrono.Clock
	Hotels []Hotel
	Rates  map[money.Currency]money.Rate // the same on every day

	// Offers gives each channel's offers at one source, for the whole stay and in the hotel's currency.
	// Only what a provider's protocol can say counts. A minimum stay is a sold-out reading with MinNights.
	Offers func(hotel Hotel, stay parity.Stay, at parity.Source) []parity.Reading

	// LowestPrice, if set, is a night's price in Google's calendar, or zero. Otherwise that is the lowest of Offers.
	LowestPrice func(hotel Hotel, night chrono.Date) money.Minor
}

// Hotel is known to every provider by its name and, through Reference, its number.
type Hotel struct {
	Number   uint32
	Name     string
	Currency money.Currency
	Zone     *time.Location
}

// Reference fills in a provider's fields for the hotel.
func (h Hotel) Reference(provider string) source.Values {
	return source.Values{source.HotelIDField: h.idAt(provider)}
}

func (h Hotel) idAt(provider string) string {
	switch provider {
	case "mews", "siteminder":
		return fmt.Sprintf("00000000-0000-4000-8000-%012d", h.Number)
	case "apify":
		return fmt.Sprintf("https://www.booking.com/hotel/xx/sandbox-%d.en-gb.html", h.Number)
	default:
		return fmt.Sprint(h.Number)
	}
}

// exact is a price as a JSON number.
func (h Hotel) exact(price money.Minor) jsontext.Value {
	return jsontext.Value(h.Currency.Decimal(price))
}

func (h Hotel) dateAt(moment time.Time) chrono.Date {
	return chrono.DateOf(moment.In(cmp.Or(h.Zone, time.UTC)))
}

func (m Market) hotel(provider, id string) (Hotel, bool) {
	for _, hotel := range m.Hotels {
		if hotel.idAt(provider) == id {
			return hotel, true
		}
	}
	return Hotel{}, false
}

// search describes the hotels whose name holds the words, with a provider's names for the two fields.
func (m Market) search(words, idField, nameField string) []object {
	var found []object
	for _, hotel := range m.Hotels {
		if strings.Contains(parity.Fold(hotel.Name), parity.Fold(words)) {
			found = append(found, object{idField: hotel.idAt(""), nameField: hotel.Name})
		}
	}
	return found
}

// onSale is the offers that have a price.
func (m Market) onSale(hotel Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
	all := slices.Clone(m.Offers(hotel, stay, at))
	return slices.DeleteFunc(all, func(r parity.Reading) bool { return r.SoldOut })
}

// engineStock is what a booking engine has for a stay.
type engineStock struct {
	offers []parity.Reading

	// minNights is set if the stay is too short. The offers are then those of the shortest that is sold.
	minNights int
}

// bookable is the offers for the stay itself.
func (e engineStock) bookable() []parity.Reading {
	if e.minNights > 0 {
		return nil
	}
	return e.offers
}

func (m Market) engineStock(hotel Hotel, stay parity.Stay) engineStock {
	var stock engineStock
	for _, reading := range m.Offers(hotel, stay, parity.BookingEngine) {
		if reading.SoldOut && reading.MinNights > stay.Nights {
			stock.minNights = reading.MinNights
		}
	}
	stay.Nights = max(stay.Nights, stock.minNights)

	// Every engine has ids for its rooms and rate plans, whether or not the market gave any.
	for _, offer := range m.onSale(hotel, stay, parity.BookingEngine) {
		offer.Stay = stay
		offer.RoomRef = cmp.Or(offer.RoomRef, offer.RoomLabel, "room")
		offer.RatePlanRef = cmp.Or(offer.RatePlanRef, "standard")
		stock.offers = append(stock.offers, offer)
	}
	return stock
}

// The market has no list of a hotel's rooms, so they are gathered from the offers of so many nights and parties.
const (
	catalogueNights = 90
	largestParty    = 4
)

// catalogue has one offer for each room and rate plan that a hotel's engine sells.
func (m Market) catalogue(hotel Hotel) []parity.Reading {
	today := hotel.dateAt(m.Clock().Time())

	var offers []parity.Reading
	seen := map[string]bool{}
	for night := today; night < today+catalogueNights; night++ {
		for guests := 1; guests <= largestParty; guests++ {
			stay := parity.Stay{Date: night, Nights: 1, Occupancy: guests}
			for _, offer := range m.engineStock(hotel, stay).offers {
				if !seen[roomRateID(offer)] {
					seen[roomRateID(offer)] = true
					offers = append(offers, offer)
				}
			}
		}
	}
	return offers
}

// roomRateID names one room on one rate plan.
func roomRateID(offer parity.Reading) string { return offer.RoomRef + "~" + offer.RatePlanRef }

func stayOf(checkIn, checkOut, adults string) parity.Stay {
	arrival := source.DateIn(checkIn)
	return parity.Stay{
		Date:      arrival,
		Nights:    int(source.DateIn(checkOut) - arrival),
		Occupancy: source.Number(adults).Int(),
	}
}

// preTax is the price itself where the market names no other.
func preTax(r parity.Reading) money.Minor { return cmp.Or(r.PreTaxPrice, r.Price) }
