package report_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAGroupsReport(t *testing.T) {
	servertest.Run(t, aGroupThatIsReadInPartsAddsUpAllItsHotels)
}

func aGroupThatIsReadInPartsAddsUpAllItsHotels(t *testing.T, first *servertest.Hotel) {
	const hotels = 70

	// Each hotel loses one night in the period before. In the period it loses one, and has had another fixed.
	for i := range hotels {
		h := first
		if i > 0 {
			h = first.NewHotel(fmt.Sprint("Hotel ", i))
		}
		h.OK("PUT", h.Path+"/costs", `{"sellers": [{"ota": "booking", "commissionPct": 10, "lostBookings": 1}]}`)

		for _, night := range []int{9, 10, 11} {
			h.Check(readAgo(h, 3*time.Hour, h.Pair("booking", night, 20000, 18000))...)
		}
		h.Check(h.Pair("booking", 11, 20000, 20000)...)
	}

	period := report.Period{From: first.Today + 10, To: first.Today + 11}
	r, err := first.Server.Reports.Group(t.Context(), first.Actor, period)
	servertest.Must(t, err)

	const perNight money.Minor = 1800
	servertest.Equal(t, "the score", r.Score.Score, parity.Score{Meet: hotels, Loss: hotels})
	servertest.Equal(t, "the score before", r.Before.Score.Score, parity.Score{Loss: hotels})
	servertest.Equal(t, "by seller", r.LossesBySeller, []report.StayCount{
		{Key: "booking", Label: "Booking.com", Stays: hotels, SharePct: 100 * money.Point, StaysBefore: hotels},
	})
	servertest.Equal(t, "by cause", r.LossesByCause[0].Stays, hotels)
	servertest.Equal(t, "fixes", r.TimeToFix.Fixed, hotels)
	servertest.Equal(t, "the nights undercut", r.EstimateBySeller[0].Nights, 2*hotels)
	servertest.Equal(t, "the estimate", r.Estimate.ByCurrency[money.EUR], 2*hotels*perNight)
	servertest.Equal(t, "the estimate before", r.Before.Estimate.ByCurrency[money.EUR], hotels*perNight)

	servertest.Equal(t, "rows", len(r.Hotels), hotels)
	for _, row := range r.Hotels {
		servertest.Equal(t, row.Name, row.Estimate.ByCurrency[money.EUR], 2*perNight)
	}
}
