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
		_, err := s.Hotels.Create(b.Context(), a.Actor, hotel.Details{Name: fmt.Sprint("Hotel ", i), Currency: money.EUR, Timezone: "UTC"})
		must(b, err)
	}
	h := a.NewHotel("Hotel Aurora")
	for range 10 {
		var readings []parity.Reading
		for night := range 90 {
			for _, room := range []string{"Single", "Double", "Suite"} {
				readings = append(readings, offer(h, parity.Direct, night, room, 20000))
				for seller := range 10 {
					readings = append(readings, offer(h, parity.Channel(fmt.Sprint("seller", seller)), night, room, money.Minor(19700+60*seller)))
				}
			}
		}
		h.Check(readings...)
	}
	c := signedIn(b, s, a.Actor.User)
	for name, path := range map[string]string{
		"overview": "/", "queue": h.Path, "calendar": h.Path + "/calendar", "finding": "/findings/" + h.Findings()[0].ID.String(),
		"findings": h.Path + "?view=findings", "case": newestCase(h), "evidence": newestCase(h) + "/evidence",
		"leaks": h.Path + "/leaks", "report": h.Path + "/parity", "side by side": "/parity",
		"alerts": h.Path + "/settings/alerts", "rooms": h.Path + "/settings/rooms",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.get(path).want(b, http.StatusOK)
			}
		})
	}
}
