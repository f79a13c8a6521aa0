package report_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

func TestReportsScoreAHotelsParity(t *testing.T) {
	servertest.Run(t,
		aHotelWithNoPricesHasNoParity,
		aReportBreaksItsLossesDown,
		theScoreFollowsSettingsAndTheDate,
		pricesPostedAfterwardsCountByTheirOwnTimes,
		aPeriodIsSetAgainstTheOneBefore,
		aPastPeriodKeepsItsFigures,
		aReportSaysHowMuchOfThePlanWasCompared,
		anExportIsNamedAfterItsHotelAndPeriod,
	)
}

// wantScore checks that the report and the hotels side by side both give a score.
func wantScore(t *testing.T, h *servertest.Hotel, want parity.Score) api.ParityReport {
	t.Helper()
	r := get[api.ParityReport](h.Account, h.Path+"/parity")
	servertest.Equal(t, "the report's score", countsOf(r.Score), want)
	servertest.Equal(t, "the score side by side", countsOf(get[api.SideBySide](h.Account, "/parity").Items[0].Score),
		want)
	return r
}

func countsOf(s api.Score) parity.Score {
	return parity.Score{Win: s.Win, Meet: s.Meet, Loss: s.Loss, NotCompared: s.NotCompared}
}

// mixedPrices has a win, a meet, four losses, a stay that lacks a tax rule, and one that has passed.
func mixedPrices(h *servertest.Hotel) []parity.Reading {
	untaxed := h.Pair("agoda", 40, 20000, 19000)
	untaxed[1].Taxes = parity.TaxesExcluded

	return slices.Concat(
		untaxed,
		h.Pair("booking", -1, 20000, 10000),
		h.Pair("booking", 0, 20000, 21000),
		h.Pair("booking", 5, 20000, 20000),
		h.Pair("booking", 8, 20000, 18000),
		h.Pair("booking", 9, 21000, 18900),
		h.Pair("booking", 10, 22000, 19800),
		h.Pair("trip", 10, 22000, 21000),
		h.Pair("vio", 20, 20000, 15000),
	)
}

func aHotelWithNoPricesHasNoParity(t *testing.T, h *servertest.Hotel) {
	if r := wantScore(t, h, parity.Score{}); r.ParityPct != nil || len(r.Trend) > 0 {
		t.Errorf("a parity that nobody saw: %+v", r)
	}
}

func aReportBreaksItsLossesDown(t *testing.T, h *servertest.Hotel) {
	h.Check(mixedPrices(h)...)

	r := wantScore(t, h, parity.Score{Win: 1, Meet: 1, Loss: 4, NotCompared: 1})
	servertest.Equal(t, "parity", r.ParityPct.String(), "33.33")
	servertest.Equal(t, "by seller", r.LossesBySeller, []api.StayCount{
		{Key: "booking", Label: "Booking.com", Stays: 3, SharePct: 75 * money.Point},
		{Key: "vio", Label: "Vio.com", Stays: 1, SharePct: 25 * money.Point},
	})
	servertest.Equal(t, "by cause", []string{r.LossesByCause[0].Key, r.LossesByCause[1].Key},
		[]string{"promotion", "wholesale"})
	servertest.Equal(t, "why not compared", r.NotComparedWhy[0].Key, "no_tax_rule")

	bands := r.ByLeadTime
	servertest.Equal(t, "by lead time",
		[]int{bands[0].Win, bands[1].Meet, bands[2].Loss, bands[3].Loss, bands[4].NotCompared}, []int{1, 1, 3, 1, 1})
}

func theScoreFollowsSettingsAndTheDate(t *testing.T, h *servertest.Hotel) {
	h.Check(mixedPrices(h)...)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"percent": 10}]}`)
	wantScore(t, h, parity.Score{Win: 2, Meet: 1, Loss: 4})

	h.Server.Clock.Advance(72 * time.Hour)
	later := parity.Score{Win: 1, Meet: 1, Loss: 4}
	wantScore(t, h, later)
	servertest.Must(t, h.Server.Monitor.StartDailyScores(t.Context()))
	servertest.Equal(t, "days in the trend without new readings", len(wantScore(t, h, later).Trend), 1)

	h.Check(h.Pair("vio", 20, 20000, 20000)...)
	r := wantScore(t, h, parity.Score{Win: 1, Meet: 2, Loss: 3})
	servertest.Equal(t, "losses in the trend", []int{r.Trend[0].Loss, r.Trend[1].Loss}, []int{4, 3})
	servertest.Equal(t, "time to fix", r.TimeToFixSellers[0].SellerName+" "+r.TimeToFix.MedianText, "Vio.com 3 days")

	// These zones are always on different dates.
	h.OK("PATCH", h.Path, api.HotelChange{Timezone: "Pacific/Kiritimati"})
	h.Check(h.Pair("vio", 20, 20000, 25000)...)
	h.OK("PATCH", h.Path, api.HotelChange{Timezone: "Pacific/Pago_Pago"})
	wantScore(t, h, parity.Score{Win: 2, Meet: 1, Loss: 3})
}

func pricesPostedAfterwardsCountByTheirOwnTimes(t *testing.T, h *servertest.Hotel) {
	h.Server.Clock.AdvanceToNoon()
	for daysAgo := 6; daysAgo > 0; daysAgo-- {
		theirs := money.Minor(18000 + 2000*(daysAgo%2))
		h.Check(readAgo(h, time.Duration(daysAgo)*24*time.Hour, h.Pair("booking", 30, 20000, theirs))...)
	}

	r := get[api.ParityReport](h.Account, h.Path+"/parity")
	servertest.Equal(t, "fixes", r.TimeToFix.Fixed, 3)
	servertest.Equal(t, "time to fix", r.TimeToFix.MedianText, "24 hours")

	var losses []int
	for _, day := range r.Trend {
		losses = append(losses, day.Loss)
	}
	servertest.Equal(t, "the trend", losses, []int{1, 0, 1, 0, 1, 0, 0})
}

func aPeriodIsSetAgainstTheOneBefore(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Hotel Buk")
	h.Check(append(cheaper(h, "booking", 10, 8, 12), cheaper(h, "vio", 25, 7, 7)...)...)
	other.Undercut(21000, 11, 12, 13, 20)
	period := fmt.Sprintf("?from=%s&to=%s", h.Today+11, h.Today+14)

	r := get[api.GroupReport](h.Account, "/report"+period)
	servertest.Equal(t, "the period", countsOf(r.Score), parity.Score{Win: 3, Loss: 2})
	servertest.Equal(t, "the one before", countsOf(r.Before.Score), parity.Score{Loss: 4})
	servertest.Equal(t, "by seller", r.LossesBySeller, []api.StayCount{
		{Key: "booking", Label: "Booking.com", Stays: 2, SharePct: 100 * money.Point, StaysBefore: 3},
		{Key: "vio", Label: "Vio.com", StaysBefore: 1},
	})
	servertest.Equal(t, "the worst hotel", r.Hotels[0].Name, "Hotel Aurora")
	servertest.Equal(t, "the total side by side", get[api.SideBySide](h.Account, "/parity"+period+"&limit=1").Total,
		r.Score)

	region := h.NewRegion("North", other)
	inRegion := get[api.GroupReport](h.Account, "/report"+period+"&regionId="+region.ID.String())
	servertest.Equal(t, "a region", countsOf(inRegion.Score), parity.Score{Win: 3})

	h.WantStatus(http.StatusUnprocessableEntity, "GET", "/report?from=2030-01-02&to=2030-01-01", nil)
}

func aPastPeriodKeepsItsFigures(t *testing.T, h *servertest.Hotel) {
	today := h.Server.Now().Date(time.UTC)
	h.Check(cheaper(h, "booking", 10, 2, 5)...)
	h.Server.Clock.Advance(5 * time.Hour)
	h.Check(cheaper(h, "booking", 0, 5, 5)...)

	h.Server.Clock.Advance(10 * 24 * time.Hour)
	servertest.Must(t, h.Server.Monitor.Expire(t.Context()))

	r := get[api.ParityReport](h.Account, fmt.Sprintf("%s/parity?from=%s&to=%s", h.Path, today, today+7))
	servertest.Equal(t, "the score", countsOf(r.Score), parity.Score{Meet: 1, Loss: 3})
	servertest.Equal(t, "the cause", r.LossesByCause[0].Key, "promotion")
	servertest.Equal(t, "time to fix", r.TimeToFix.MedianText, "5 hours")
}

func aReportSaysHowMuchOfThePlanWasCompared(t *testing.T, h *servertest.Hotel) {
	h.Check(cheaper(h, "booking", 10, 2, 65)...)
	servertest.Equal(t, "a plan without a source", get[api.ParityReport](h.Account, h.Path+"/parity").Plan, nil)

	h.OK("PUT", "/sources/serpapi", `{"credentials": {"apiKey": "a key"}}`)
	h.OK("PUT", h.Path+"/sources/serpapi", `{"reference": {"id": "1"}}`)
	h.OK("PUT", h.Path+"/check-plan", api.CheckPlan{NightsAhead: 90, PartySizes: []int{2}})

	servertest.Equal(t, "the plan", get[api.ParityReport](h.Account, h.Path+"/parity").Plan,
		&api.PlanCoverage{Compared: 64, Planned: 90})
	wantWords(t, string(h.OK("GET", h.Path+"/parity/export", nil)), "64 of 90 planned stays compared")
}

func anExportIsNamedAfterItsHotelAndPeriod(t *testing.T, h *servertest.Hotel) {
	h.Check(mixedPrices(h)...)

	wantWords(t, string(h.OK("GET", h.Path+"/parity/export", nil)),
		"All coming stays,"+h.Today.String()+",1,1,4,1,33.33,,", "Hotel,Hotel Aurora,",
		"Losses by seller,Booking.com,,,3,,,,")
	wantWords(t, string(h.OK("GET", "/parity/export", nil)), "Hotel Aurora,1,1,4,1,33.33,5,")
	wantWords(t, string(h.OK("GET", "/report/export?format=xlsx", nil)), "xl/workbook.xml")

	march, err := report.ParsePeriod("2031-03-01", "2031-03-31")
	servertest.Must(t, err)
	r, err := h.Server.Reports.Hotel(t.Context(), h.Actor, h.ID, march, 0)
	servertest.Must(t, err)
	file, err := r.Export(export.CSV)
	servertest.Must(t, err)

	servertest.Equal(t, "the name", file.Name, "hotel-aurora-parity-2031-03-01-to-2031-03-31.csv")
	wantWords(t, string(file.Body), "Period,March 2031", "Period before,February 2031")

	inNorth, err := h.Server.Accounts.InRegion(t.Context(), h.Actor, h.NewRegion("North", h).ID)
	servertest.Must(t, err)
	ofRegion, err := h.Server.Reports.ExportGroup(t.Context(), inNorth, march, export.CSV)
	servertest.Must(t, err)
	servertest.Equal(t, "a region's name", ofRegion.Name, "north-report-2031-03-01-to-2031-03-31.csv")
}
