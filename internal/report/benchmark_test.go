package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// year is 20,000 readings: 1,000 stays with four rooms at the hotel and four sellers, 400 undercuts and 50 leaks.
func year(h *servertest.Hotel) []parity.Reading {
	var readings []parity.Reading
	for stay := range 1000 {
		for i, channel := range []parity.Channel{parity.Direct, "booking", "expedia", "agoda", "vio"} {
			for room := range 4 {
				r := h.Reading(channel, parity.SellerPage, stay/3, money.Minor(15000+3000*room+stay))
				r.Occupancy = 1 + stay%3
				r.RoomLabel = fmt.Sprint("Room ", room)
				r.Board, r.Cancellation = parity.Breakfast, parity.FreeCancellation

				switch {
				case channel == parity.Direct:
					r.Source = parity.BookingEngine
				case stay%10 == i && room == 0:
					r.Price -= r.Price * money.Minor(5*i+stay%3*4) / 100
				case stay%20 == 0 && i == 1 && room == 0:
					r.Price = r.Price * 9 / 10
					r.Audience = parity.Member
				}
				readings = append(readings, r)
			}
		}
	}
	return readings
}

// copyRows gives a hotel another's stays, scores, cases and findings, far sooner than checks would. The copies'
// ids are the originals' less an offset. Evidence is kept, but not the stays' offers: no report of a group reads those.
func copyRows(b *testing.B, from, to *servertest.Hotel, offset int) {
	for _, statement := range []string{
		`INSERT INTO stays SELECT $2, stay_date, nights, occupancy, read_at, result, why, lost_to, leaks,
			list_at, list_outdated, zeroblob(600), lost_case - $3 FROM stays WHERE hotel_id = $1`,
		`INSERT INTO scores SELECT $2, day, win, meet, loss, not_compared, read_at
			FROM scores WHERE hotel_id = $1 AND $3 > 0`,
		`CREATE TEMP TABLE copied AS SELECT * FROM cases WHERE hotel_id = $1 AND $2 + $3 > 0`,
		`UPDATE copied SET id = id - $3, hotel_id = $2 WHERE hotel_id = $1`,
		`INSERT INTO cases SELECT * FROM copied; DROP TABLE copied`,
		`CREATE TEMP TABLE copied AS SELECT * FROM findings WHERE hotel_id = $1 AND $2 + $3 > 0`,
		`UPDATE copied SET id = id - $3, case_id = case_id - $3, hotel_id = $2 WHERE hotel_id = $1`,
		`INSERT INTO findings SELECT * FROM copied; DROP TABLE copied`,
	} {
		_, err := from.Server.DB.Exec(b.Context(), store.Unscoped, statement, from.ID, to.ID, offset)
		servertest.Must(b, err)
	}
}

// BenchmarkLargeGroup has 500 hotels with the stays and the 200,000 open findings of 10 million readings.
func BenchmarkLargeGroup(b *testing.B) {
	group := servertest.Start(b, storetest.SQLite(b)).NewAccount()
	h := group.NewHotel("Hotel Lipa")
	h.OK("PUT", h.Path+"/alert-rule", `{"enabled": false}`)
	h.Check(year(h)...)
	for i := range 499 {
		copyRows(b, h, group.NewHotel("Hotel Buk"), (i+1)<<36)
	}

	month := report.MonthOf(h.Today + 70)
	period := fmt.Sprintf("?from=%s&to=%s", month.From, month.To)

	for _, path := range []string{
		"/cases?sort=size", "/cases?ota=vio&sort=gap", "/findings", "/patterns", "/parity" + period, "/report" + period,
		"HOTEL/parity", "HOTEL/cases", "HOTEL/leaks",
	} {
		name, _, _ := strings.Cut(path, "=")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.OK("GET", strings.Replace(path, "HOTEL", h.Path, 1), nil)
			}
		})
	}
}
