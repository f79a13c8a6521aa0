package portal_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// BenchmarkPages asks for each busy page in an account of 500 hotels, of one with 90 nights and 10 sellers.
func BenchmarkPages(b *testing.B) {
	s := servertest.Start(b, storetest.SQLite(b))
	a := s.NewAccount()
	for i := range 499 {
		details := hotel.Details{Name: fmt.Sprint("Hotel ", i), Currency: money.EUR, Timezone: "UTC"}
		_, err := s.Hotels.Create(b.Context(), a.Actor, details)
		must(b, err)
	}

	h := a.NewHotel("Hotel Aurora")
	for range 10 {
		h.Check(ninetyNightsOfTenSellers(h)...)
	}

	c := signedIn(b, s, a.Actor.User)
	for name, path := range map[string]string{
		"alerts":       h.Path + "/settings/alerts",
		"calendar":     h.Path + "/calendar",
		"case":         newestCase(h),
		"evidence":     newestCase(h) + "/evidence",
		"finding":      "/findings/" + h.Findings()[0].ID.String(),
		"findings":     h.Path + "?view=findings",
		"leaks":        h.Path + "/leaks",
		"overview":     "/",
		"queue":        h.Path,
		"report":       h.Path + "/parity",
		"rooms":        h.Path + "/settings/rooms",
		"side by side": "/parity",
		"taxes":        h.Path + "/settings/taxes",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.get(path).want(b, http.StatusOK)
			}
		})
	}
}

func ninetyNightsOfTenSellers(h *servertest.Hotel) []parity.Reading {
	var readings []parity.Reading
	for night := range 90 {
		for _, room := range []string{"Single", "Double", "Suite"} {
			readings = append(readings, offer(h, parity.Direct, night, room, 20000))

			for i := range 10 {
				seller := parity.Channel(fmt.Sprint("seller", i))
				readings = append(readings, offer(h, seller, night, room, money.Minor(19700+60*i)))
			}
		}
	}
	return readings
}
