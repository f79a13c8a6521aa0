package report_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestTheQueueRanksAndExplainsCases(t *testing.T) {
	servertest.Run(t,
		aPromotionOnSixtyNightsIsOneCase,
		eachCaseIsGivenItsLikelyCause,
		sisterBrandsAndResellersAreGrouped,
		casesSortByTheGapThatTheyShow,
		oneQueueCoversAllHotelsOrARegion,
		theFiltersOfferOnlyTheSellersOfHotelsInReach,
		aFollowUpIsDueByItsOwnHotelsDate,
		theQueueIsExportedWithItsFilters,
		aCaseIsEstimatedOnlyFromTheHotelsOwnFigures,
		aWithdrawnCaseCostsNothing,
		aReportSaysWhyItsEstimateOfALongerStayIsLower,
	)
}

func aPromotionOnSixtyNightsIsOneCase(t *testing.T, h *servertest.Hotel) {
	h.Check(append(cheaper(h, "booking", 10, 1, 60), cheaper(h, "expedia", 6, 5, 5)...)...)

	all := casesOf(h, "sort=size")
	servertest.Equal(t, "cases", len(all), 2)

	large := all[0]
	servertest.Equal(t, "its seller", large.SellerName, "Booking.com")
	servertest.Equal(t, "its findings", large.ByTrust, api.TrustCounts{Confirmed: 60})
	servertest.Equal(t, "its nights", []chrono.Date{large.FirstNight, large.LastNight},
		[]chrono.Date{h.Today + 1, h.Today + 60})
	servertest.Equal(t, "its gap", large.GapPct, 10*money.Point)
	servertest.Equal(t, "its facts", large.Facts, []string{"On all 60 stays, Booking.com is a steady 10% cheaper."})

	for query, want := range map[string]int{
		"trust=confirmed": 2, "trust=seen_once": 0, "ota=Expedia.de": 1, "cause=promotion": 1, "limit=1": 1,
	} {
		servertest.Equal(t, query, len(casesOf(h, query)), want)
	}

	h.Check(cheaper(h, "booking", 0, 1, 60)...)
	servertest.Equal(t, "open cases once it is fixed", len(casesOf(h, "")), 1)
	servertest.Equal(t, "the closed case's stays", casesOf(h, "status=closed")[0].FindingCount, 60)
}

func eachCaseIsGivenItsLikelyCause(t *testing.T, h *servertest.Hotel) {
	marked := func(deal parity.Deal, pair []parity.Reading) []parity.Reading {
		pair[1].Deal = deal
		return pair
	}

	h.Check(h.Pair("hrs", 5, 18000, 18000)...)
	h.Check(h.Pair("hrs", 5, 20000, 18000)...)
	h.Check(marked(parity.SellerFunded, h.Pair("booking", 1, 20000, 18000))...)
	h.Check(marked(parity.PartnerOffer, h.Pair("agoda", 2, 20000, 15000))...)
	h.Check(append(onGoogle(h, "airbnb", 4, 22000, 20000), h.Reading(parity.Direct, parity.BookingEngine, 4, 20000))...)
	h.Check(onGoogle(h, "vio", 6, 20000, 15000)...)
	h.Check(h.Pair("expedia", 7, 20000, 15000)...)

	causes := map[parity.Channel]cause.Cause{}
	for _, c := range casesOf(h, "") {
		causes[c.Seller] = c.Cause
		if len(c.Facts) == 0 || !strings.Contains(c.NextStep, c.SellerName) {
			t.Errorf("not explained: %+v", c.CaseSummary)
		}
	}
	servertest.Equal(t, "causes", causes, map[parity.Channel]cause.Cause{
		"booking": cause.SellerFunded,
		"agoda":   cause.PartnerOffer,
		"airbnb":  cause.HotelGooglePrice,
		"hrs":     cause.StalePrice,
		"vio":     cause.Wholesale,
		"expedia": cause.Unknown,
	})
}

func sisterBrandsAndResellersAreGrouped(t *testing.T, h *servertest.Hotel) {
	readings := cheaper(h, "traveluro", 25, 20, 22)
	for seller, percent := range map[parity.Channel]money.Minor{
		"expedia": 10, "hotels": 10, "orbitz": 20, "booking": 10, "vio": 22, "super": 25, "zzzello": 18,
	} {
		readings = append(readings, cheaper(h, seller, percent, 1, 4)...)
	}
	h.Check(readings...)

	labels := map[parity.Channel]string{}
	for _, c := range casesOf(h, "") {
		if c.Group != nil {
			labels[c.Seller] = c.Group.Label
		}
	}

	const sisters = "2 sister brands with one price (Expedia Group)"
	const resellers = "3 resellers on the same nights, probably from one wholesaler"
	servertest.Equal(t, "groups", labels, map[parity.Channel]string{
		"expedia": sisters, "hotels": sisters, "vio": resellers, "super": resellers, "zzzello": resellers,
	})
}

func casesSortByTheGapThatTheyShow(t *testing.T, h *servertest.Hotel) {
	h.Check(slices.Concat(cheaper(h, "booking", 12, 1, 1), cheaper(h, "agoda", 11, 2, 2),
		cheaper(h, "trip", 10, 3, 3))...)
	h.Check(append(cheaper(h, "booking", 10, 1, 1), cheaper(h, "trip", 12, 3, 3)...)...)

	var gaps []string
	for _, c := range casesOf(h, "sort=gap") {
		gaps = append(gaps, c.GapPct.String())
	}
	servertest.Equal(t, "gaps", gaps, []string{"12", "11", "10"})
}

func oneQueueCoversAllHotelsOrARegion(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Hotel Thames")
	region := h.NewRegion("England", other)
	h.Check(cheaper(h, "booking", 10, 1, 3)...)
	other.Check(append(cheaper(other, "booking", 10, 1, 1), cheaper(other, "vio", 25, 2, 2)...)...)
	h.OK("PATCH", pathOf(casesOf(h, "")[0]), api.CaseChange{Owner: &h.Actor.Name})

	for query, want := range map[string][2]int{ // cases and findings
		"":                                 {3, 5},
		"ota=booking":                      {2, 4},
		"cause=wholesale":                  {1, 1},
		"regionId=" + region.ID.String():   {2, 2},
		"ownerId=" + h.Actor.User.String(): {1, 3},
	} {
		cases := get[store.List[api.Case]](h.Account, "/cases?"+query).Items
		findings := get[store.List[api.Finding]](h.Account, "/findings?"+query).Items
		servertest.Equal(t, query, [2]int{len(cases), len(findings)}, want)
	}
	servertest.Equal(t, "unowned", len(get[store.List[api.Case]](h.Account, "/cases?ownerId=none").Items), 2)

	regional := h.AsUserOf(account.Viewer, account.Selection{Regions: []ident.ID{region.ID}})
	for _, c := range get[store.List[api.Case]](regional, "/cases").Items {
		servertest.Equal(t, "a regional user's hotel", c.HotelName, "Hotel Thames")
	}
	h.WantStatus(http.StatusUnprocessableEntity, "GET", "/cases?cause=gremlins", nil)
}

func theFiltersOfferOnlyTheSellersOfHotelsInReach(t *testing.T, h *servertest.Hotel) {
	sister, strangers := h.NewHotel("Hotel Borealis"), h.Server.NewAccount().NewHotel("Hotel Cirrus")
	h.Check(append(cheaper(h, "trip", 10, 1, 2), cheaper(h, "booking", 10, 1, 2)...)...)
	h.Check(cheaper(h, "trip", 0, 1, 2)...)
	sister.Check(append(cheaper(sister, "booking", 10, 1, 1), cheaper(sister, "agoda", 10, 1, 1)...)...)
	strangers.Check(cheaper(strangers, "expedia", 10, 1, 1)...)

	sellersOf := func(actor account.Actor) []parity.Channel {
		sellers, err := h.Server.Reports.Sellers(t.Context(), actor)
		servertest.Must(t, err)
		return sellers
	}
	actor := h.Actor
	servertest.Equal(t, "of all hotels", sellersOf(actor), []parity.Channel{"agoda", "booking", "trip"})

	actor.Limited, actor.Hotels = true, []ident.ID{h.ID}
	servertest.Equal(t, "of one, with its closed case", sellersOf(actor), []parity.Channel{"booking", "trip"})
}

func aFollowUpIsDueByItsOwnHotelsDate(t *testing.T, h *servertest.Hotel) {
	// These zones are always on different dates.
	ahead, behind := h, h.NewHotel("Hotel Samoa")
	ahead.OK("PATCH", ahead.Path, api.HotelChange{Timezone: "Pacific/Kiritimati"})
	behind.OK("PATCH", behind.Path, api.HotelChange{Timezone: "Pacific/Pago_Pago"})
	ahead.Undercut(18000, 9)
	behind.Undercut(18000, 9)

	today := get[api.ParityReport](h.Account, ahead.Path+"/parity").Today
	h.OK("POST", "/cases/change", api.BulkCaseChange{
		CaseIDs:    api.CaseIDs{IDs: []ident.ID{casesOf(ahead, "")[0].ID, casesOf(behind, "")[0].ID}},
		CaseChange: api.CaseChange{FollowUp: new(today.String())},
	})

	due := get[store.List[api.Case]](h.Account, "/cases?due=true&sort=due").Items
	if len(due) != 1 || due[0].Hotel != ahead.ID || !due[0].FollowUpDue {
		t.Errorf("due: %+v", due)
	}
	servertest.Equal(t, "due by that day",
		len(get[store.List[api.Case]](h.Account, "/cases?dueBy="+today.String()).Items), 2)
}

func theQueueIsExportedWithItsFilters(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3)
	h.Check(h.Pair("vio", 4, 20000, 15000)...)

	file := string(h.OK("GET", "/cases/export?ota=booking", nil))
	wantWords(t, file, "Hotel Aurora,Booking.com,open,A promotion,3,3,3,", ",10,20.00,,EUR,")
	wantNoWords(t, file, "Vio")
}

func aCaseIsEstimatedOnlyFromTheHotelsOwnFigures(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3, 4)
	h.Check(append(h.Pair("expedia", 5, 90000, 80000), h.Pair("agoda", 6, 20000, 18000)...)...)
	for _, c := range casesOf(h, "") {
		servertest.Equal(t, "an estimate without figures", c.Estimate, nil)
	}

	h.OK("PUT", h.Path+"/costs", api.SellerCosts{Sellers: []api.SellerCost{
		{Seller: "booking", Commission: 15 * money.Point, LostBookings: 50},
		{Seller: "expedia", Commission: 20 * money.Point, LostBookings: 100},
	}})

	var estimates []*api.CaseEstimate
	for cursor := new(""); cursor != nil; {
		page := get[store.List[api.Case]](h.Account, "/cases?sort=cost&limit=1&cursor="+*cursor)
		estimates = append(estimates, page.Items[0].Estimate)
		cursor = page.Next
	}
	servertest.Equal(t, "estimates", estimates, []*api.CaseEstimate{
		{Amount: 16000, Currency: money.EUR, Formula: "1 night × 1 lost booking a night × €800.00 × 20% commission"},
		{Amount: 5400, Currency: money.EUR, Formula: "4 nights × 0.5 lost bookings a night × €180.00 × 15% commission"},
		nil,
	})

	r := get[api.GroupReport](h.Account, fmt.Sprintf("/report?from=%s&to=%s", h.Today+3, h.Today+9))
	servertest.Equal(t, "a period's estimate", r.Estimate, []api.Money{{Amount: 16000 + 2700, Currency: money.EUR}})
	servertest.Equal(t, "the dearest seller", r.EstimateSellers[0].SellerName, "Expedia")

	h.WantStatus(http.StatusUnprocessableEntity, "PUT", h.Path+"/costs",
		`{"sellers": [{"ota": "booking", "commissionPct": 15, "lostBookings": "many"}]}`)
}

func aWithdrawnCaseCostsNothing(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/costs", api.SellerCosts{Sellers: []api.SellerCost{
		{Seller: "booking", Commission: 15 * money.Point, LostBookings: 50},
		{Seller: "expedia", Commission: 15 * money.Point, LostBookings: 50},
	}})
	h.Check(h.Pair("expedia", 5, 20000, 18000)...)
	h.OK("POST", "/findings/"+h.Findings()[0].ID.String()+"/fix", nil)

	h.Undercut(18000, 1, 2, 3, 4)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "perRoomMinor": 2000, "always": true}]}`)

	closed := casesOf(h, "status=closed&sort=cost")
	servertest.Equal(t, "closed cases", len(closed), 2)
	servertest.Equal(t, "the dearest", closed[0].SellerName, "Expedia")
	servertest.Equal(t, "the fixed case's estimate", closed[0].Estimate.Amount, 1350)
	servertest.Equal(t, "the withdrawn case's estimate", closed[1].Estimate, nil)
}

func aReportSaysWhyItsEstimateOfALongerStayIsLower(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/costs", `{"sellers": [{"ota": "booking", "commissionPct": 15, "lostBookings": 0.5}]}`)
	twoNights := h.Pair("booking", 3, 40000, 36000)
	twoNights[0].Nights, twoNights[1].Nights = 2, 2
	h.Check(twoNights...)

	r := get[api.GroupReport](h.Account, "/report")
	servertest.Equal(t, "the case's estimate", casesOf(h, "")[0].Estimate.Amount, 2700)
	servertest.Equal(t, "the report's", r.Estimate, []api.Money{{Amount: 1350, Currency: money.EUR}})
	servertest.Equal(t, "that it says why", strings.Contains(r.EstimateFormula, "as its first night"), true)
}
