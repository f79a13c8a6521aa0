package report_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/report/leak"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// scores checks that the report and the hotels side by side both give a score.
func scores(t *testing.T, h *servertest.Hotel, win, meet, loss, notCompared int) report.ParityReport {
	t.Helper()
	want := parity.Score{Win: win, Meet: meet, Loss: loss, NotCompared: notCompared}
	r := servertest.Call[report.ParityReport](h.Account, "GET", h.Path+"/parity", nil)
	expect(t, "the report's score", r.Score, want)
	expect(t, "the score side by side", servertest.Call[store.List[report.HotelParity]](h.Account, "GET", "/parity", nil).Items[0].Score, want)
	return r
}

func TestTheReportFollowsChecksSettingsAndTheDate(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		h := s.NewAccount().NewHotel("Hotel Lipa")
		if r := scores(t, h, 0, 0, 0, 0); r.ParityPct != nil || len(r.Trend) > 0 {
			t.Errorf("a parity that nobody saw: %+v", r)
		}
		untaxed := h.Pair("agoda", 40, 20000, 19000)
		untaxed[1].Taxes = parity.TaxesExcluded
		h.Check(slices.Concat(untaxed, h.Pair("booking", -1, 20000, 10000), h.Pair("booking", 0, 20000, 21000), h.Pair("booking", 5, 20000, 20000),
			h.Pair("booking", 8, 20000, 18000), h.Pair("booking", 9, 21000, 18900), h.Pair("booking", 10, 22000, 19800), h.Pair("trip", 10, 22000, 21000),
			h.Pair("vio", 20, 20000, 15000))...)
		r := scores(t, h, 1, 1, 4, 1)
		expect(t, "parity", r.ParityPct.String(), "33.33")
		expect(t, "by seller", r.LossesBySeller, []report.StayCount{
			{Key: "booking", Label: "Booking.com", Stays: 3, SharePct: 75 * money.Point}, {Key: "vio", Label: "Vio.com", Stays: 1, SharePct: 25 * money.Point}})
		expect(t, "by cause", []string{r.LossesByCause[0].Key, r.LossesByCause[1].Key, r.NotComparedWhy[0].Key}, []string{"promotion", "wholesale", "no_tax_rule"})
		expect(t, "by lead time", []int{r.ByLeadTime[0].Win, r.ByLeadTime[1].Meet, r.ByLeadTime[2].Loss, r.ByLeadTime[3].Loss, r.ByLeadTime[4].NotCompared}, []int{1, 1, 3, 1, 1})

		exports(t, h)

		h.OK("PUT", h.Path+"/taxes", `{"rules": [{"percent": 10}]}`)
		scores(t, h, 2, 1, 4, 0)

		s.Clock.Advance(72 * time.Hour)
		scores(t, h, 1, 1, 4, 0)
		servertest.Must(t, s.Monitor.StartDailyScores(t.Context()))
		expect(t, "days in the trend without new reads", len(scores(t, h, 1, 1, 4, 0).Trend), 1)
		h.Check(h.Pair("vio", 20, 20000, 20000)...)
		r = scores(t, h, 1, 2, 3, 0)
		expect(t, "trend", []int{len(r.Trend), r.Trend[0].Loss, r.Trend[1].Loss}, []int{2, 4, 3})
		expect(t, "time to fix", []any{r.TimeToFix.Fixed, r.TimeToFix.MedianText, r.TimeToFixSellers[0].SellerName}, []any{1, "3 days", "Vio.com"})

		// These zones are always on different dates.
		h.OK("PATCH", h.Path, api.HotelChange{Timezone: "Pacific/Pago_Pago"})
		h.OK("PATCH", h.Path, api.HotelChange{Timezone: "Pacific/Kiritimati"})
		h.Check(h.Pair("vio", 20, 20000, 25000)...)
		h.OK("PATCH", h.Path, api.HotelChange{Timezone: "Pacific/Pago_Pago"})
		scores(t, h, 2, 1, 3, 0)

		stranger := s.NewAccount()
		for _, path := range []string{"/parity", "/parity/export", "/leaks"} {
			status, _ := stranger.Do("GET", h.Path+path, nil)
			expect(t, "another account's "+path, status, http.StatusNotFound)
		}
		t.Run("leaks", func(t *testing.T) { leaksArePagedAndSendNothing(t, stranger.NewHotel("Hotel Buk")) })
	})
}

func exports(t *testing.T, h *servertest.Hotel) {
	for path, want := range map[string][]string{
		h.Path + "/parity/export":             {"All coming stays," + h.Today.String() + ",1,1,4,1,33.33,,", "Losses by seller,Booking.com,,,3,,,,"},
		"/parity/export":                      {"Hotel Lipa,1,1,4,1,33.33,5,"},
		h.Path + "/parity/export?format=xlsx": {"xl/workbook.xml"},
	} {
		file := string(h.OK("GET", path, nil))
		for _, text := range want {
			if !strings.Contains(file, text) {
				t.Errorf("%s has no %q:\n%s", path, text, file)
			}
		}
	}
}

func leaksArePagedAndSendNothing(t *testing.T, h *servertest.Hotel) {
	var readings []parity.Reading
	for night := 1; night <= 25; night++ {
		for _, seller := range []parity.Channel{"agoda", "booking"} {
			pair := h.Pair(seller, night, 20000, 18000)
			pair[1].Audience = parity.Member
			readings = append(readings, pair...)
		}
	}
	h.Check(append(readings, h.Pair("trip", 30, 0, 18000)...)...)
	seen := map[string]bool{}
	for next := new(""); next != nil; {
		page := servertest.Call[leak.Leaks](h.Account, "GET", h.Path+"/leaks?limit=7&cursor="+*next, nil)
		for _, l := range page.Items {
			key := fmt.Sprint(l.Date, l.Seller)
			expect(t, "listed before", seen[key], false)
			seen[key] = true
		}
		next = page.Next
	}
	soldOut := servertest.Call[leak.Leaks](h.Account, "GET", h.Path+"/leaks?kind=hotel_sold_out", nil)
	expect(t, "leaks", []any{len(seen), len(soldOut.Items), soldOut.Items[0].Offer.PriceText, soldOut.Kinds[3].Stays}, []any{51, 1, "€180.00", 25})
	expect(t, "findings and deliveries", len(h.Findings())+len(h.Deliveries()), 0)
}
