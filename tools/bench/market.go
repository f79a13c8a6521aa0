package main

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

var (
	sellers = []parity.Channel{"booking", "expedia", "agoda", "trip", "hotels", "priceline", "hrs", "opodo", "vio"}
	rooms   = []string{"Double Room with Sea View", "Superior Twin Room", "Junior Suite", "Family Room with Balcony", "Deluxe King"}
)

// addHotel creates a hotel that sends its confirmed findings to a URL, and returns its path in the API.
func (s *server) addHotel(number int, webhookURL string) string {
	var created hotel.Hotel
	details := hotel.Details{Name: fmt.Sprintf("Hotel %03d", number), Currency: money.EUR, Timezone: "Europe/Prague"}
	check(json.Unmarshal(s.call("POST", "/hotels", must(json.Marshal(details))), &created))
	path := "/hotels/" + created.ID.String()
	s.call("PUT", path+"/alert-rule", fmt.Appendf(nil, `{"enabled": true, "minDeltaEurMinor": 500, "minDeltaPct": 3, "webhookUrl": %q}`, webhookURL))
	return path
}

// shop is the shape of a check: every room of every night, from the hotel and from some sellers.
type shop struct {
	firstNight, nights int
	sellers, rooms     int
	undercutEvery      int // the first seller undercuts on every nth night; zero for none
	at                 chrono.Instant
}

func night(daysAhead int) chrono.Date { return chrono.DateOf(time.Now()) + chrono.Date(2+daysAhead) }

func (b *bench) readings(s shop) []parity.Reading {
	var all []parity.Reading
	for n := range s.nights {
		for _, room := range rooms[:s.rooms] {
			direct := parity.Reading{
				Channel: parity.Direct, Source: parity.BookingEngine, Stay: parity.Stay{Date: night(s.firstNight + n), Occupancy: 2},
				Offer: parity.Offer{ReadAt: s.at, Price: money.Minor(12000 + b.random.IntN(30000)), Currency: money.EUR,
					RoomLabel: room, Board: parity.Breakfast, Cancellation: parity.FreeCancellation},
			}
			all = append(all, direct)
			for i, seller := range sellers[:s.sellers] {
				offer := direct
				offer.Channel, offer.Source = seller, parity.SellerPage
				if i == 0 && s.undercutEvery > 0 && n%s.undercutEvery == 0 {
					offer.Price -= offer.Price * money.Minor(6+b.random.IntN(20)) / 100
				} else {
					offer.Price += money.Minor(b.random.IntN(3) * 500)
				}
				all = append(all, offer)
			}
		}
	}
	return all
}

func (b *bench) checkBody(s shop) []byte {
	return must(json.Marshal(parity.Check{Readings: b.readings(s)}))
}
