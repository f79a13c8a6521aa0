package report_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// year is 20,000 readings: 1,000 stays with four rooms at the hotel and four sellers, 400 undercuts and 50 leaks.
func year(h *servertest.Hotel) (readings []parity.Reading) {
	for stay := range 1000 {
		for i, channel := range []parity.Channel{parity.Direct, "booking", "expedia", "agoda", "vio"} {
			for room := range 4 {
				r := h.Reading(channel, parity.SellerPage, stay/3, money.Minor(15000+3000*room+stay))
				r.Occupancy, r.RoomLabel, r.Board, r.Cancellation = 1+stay%3, fmt.Sprint("Room ", room), parity.Breakfast, parity.FreeCancellation
				switch {
				case channel == parity.Direct:
					r.Source = parity.BookingEngine
				case stay%10 == i && room == 0:
					r.Price -= r.Price * money.Minor(5*i+stay%3*4) / 100
				case stay%20 == 0 && i == 1 && room == 0:
					r.Price, r.Audience = r.Price*9/10, parity.Member
				}
				readings = append(readings, r)
			}
		}
	}
	return readings
}

func BenchmarkLargeHotel(b *testing.B) {
	s := servertest.Start(b, storetest.SQLite(b))
	account := s.NewAccount()
	for range 499 {
		small := account.NewHotel("Hotel Buk")
		small.Check(small.Pair("booking", 1, 20000, 20000)...)
	}
	h := account.NewHotel("Hotel Lipa")
	h.OK("PUT", h.Path+"/alert-rule", `{"enabled": false}`)
	readings := year(h)
	h.Check(readings...)
	for name, path := range map[string]string{"report": h.Path + "/parity", "cases": h.Path + "/cases", "leaks": h.Path + "/leaks", "side by side": "/parity?limit=500"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.OK("GET", path, nil)
			}
		})
	}
	b.Run("check of 1000", func(b *testing.B) {
		for b.Loop() {
			s.Clock.Advance(time.Second)
			h.Check(readings[:1000]...)
		}
	})
}
