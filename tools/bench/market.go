package main

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

var (
	sellers = []parity.Channel{"booking", "expedia", "agoda", "trip", "hotels", "priceline", "hrs", "opodo", "vio"}
	rooms   = []string{"Double Room with Sea View", "Superior Twin Room", "Junior Suite", "Family Room", "Deluxe King"}
)

// addHotel creates a hotel that sends its confirmed findings to a URL, and returns its path in the API.
func (s *server) addHotel(number int, webhookURL string) string {
	details := fmt.Appendf(nil, `{"name": "Hotel %03d", "currency": "EUR", "timezone": "Europe/Prague"}`, number)
	path := "/hotels/" + idOf(s.call("POST", "/hotels", details))

	rule := fmt.Appendf(nil,
		`{"enabled": true, "minDeltaEurMinor": 500, "minDeltaPct": 3, "webhookUrl": %q}`, webhookURL)
	s.call("PUT", path+"/alert-rule", rule)
	return path
}

func (s *server) addHotels(count int, webhookURL string) []string {
	paths := make([]string, count)
	for i := range paths {
		paths[i] = s.addHotel(i, webhookURL)
	}
	return paths
}

func idOf(reply []byte) string {
	var created struct {
		ID string `json:"id"`
	}
	check(json.Unmarshal(reply, &created))
	return created.ID
}

// shape is what a check holds: every room of every night, from the hotel and from some sellers.
type shape struct {
	firstNight    int
	nights        int
	sellers       int
	rooms         int
	undercutEvery int // the first seller undercuts on every nth night; zero for none
	at            chrono.Instant
}

func (s shape) readings() int { return s.nights * s.rooms * (1 + s.sellers) }

// night counts from the day after tomorrow, which is still to come in every time zone.
func night(daysAhead int) chrono.Date { return chrono.DateOf(time.Now()) + chrono.Date(2+daysAhead) }

func (b *bench) drawReadings(s shape) []parity.Reading {
	var all []parity.Reading
	for n := range s.nights {
		undercut := s.undercutEvery > 0 && n%s.undercutEvery == 0

		for _, room := range rooms[:s.rooms] {
			direct := parity.Reading{
				Channel: parity.Direct,
				Source:  parity.BookingEngine,
				Stay:    parity.Stay{Date: night(s.firstNight + n), Occupancy: 2},
				Offer: parity.Offer{
					ReadAt:       s.at,
					Price:        money.Minor(12000 + b.random.IntN(30000)),
					Currency:     money.EUR,
					RoomLabel:    room,
					Board:        parity.Breakfast,
					Cancellation: parity.FreeCancellation,
				},
			}
			all = append(all, direct)

			for i, seller := range sellers[:s.sellers] {
				all = append(all, b.drawSellerReading(direct, seller, undercut && i == 0))
			}
		}
	}
	return all
}

func (b *bench) drawSellerReading(direct parity.Reading, seller parity.Channel, undercut bool) parity.Reading {
	reading := direct
	reading.Channel = seller
	reading.Source = parity.SellerPage

	if undercut {
		percent := money.Minor(6 + b.random.IntN(20))
		reading.Price -= reading.Price * percent / 100
	} else {
		reading.Price += money.Minor(b.random.IntN(3) * 500)
	}
	return reading
}

func (b *bench) checkBody(s shape) []byte {
	return must(json.Marshal(parity.Check{Readings: b.drawReadings(s)}))
}
