package report_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestEvidence(t *testing.T) {
	servertest.Run(t,
		aLetterClaimsOfEachStayOnlyWhatItsTrustBearsOut,
		termsThatNeitherSideStatedAreNotCalledTheSame,
		aFileIsNamedAndItsImportIsNoTimeOfReading,
		aLetterShowsTheSumOfAddedChargesAndTheLengthOfStay,
		aWithdrawnFindingIsInNoLetterAndNoCountOfFixes,
		aSellerAtSeveralHotelsGetsOneSheetAndOneLetter,
	)
}

func sheetOf(h *servertest.Hotel) api.EvidenceSheet {
	return get[api.EvidenceSheet](h.Account, pathOf(casesOf(h, "status=all")[0])+"/evidence")
}

func aLetterClaimsOfEachStayOnlyWhatItsTrustBearsOut(t *testing.T, h *servertest.Hotel) {
	readings := edited(cheaper(h, "booking", 10, 1, 7), func(r *parity.Reading) {
		r.Board, r.Cancellation = parity.HalfBoard, parity.FreeCancellation
	})
	readings[1].Link = "https://seller.example/lipa"
	h.Check(append(readings, onGoogle(h, "booking", 8, 20000, 18000)...)...)
	h.OK("PATCH", pathOf(casesOf(h, "")[0]), api.CaseChange{TestBooking: new("AB-123")})

	sheet := sheetOf(h)
	servertest.Equal(t, "exhibits", len(sheet.Exhibits), 8)
	wantWords(t, sheet.Complaint.Body,
		"same room on the same terms (7 stays)", "Yours: €135.90 (Double, half board, free cancellation)",
		"https://seller.example/lipa", "And 2 more", "On Google only", "AB-123")

	onlyOnGoogle := "/findings/" + sheet.Exhibits[7].ID.String() + "/evidence"
	wantNoWords(t, get[api.EvidenceSheet](h.Account, onlyOnGoogle).Complaint.Body, "On your own page")

	h.Check(h.Pair("booking", 8, 20000, 20000)...)
	servertest.Equal(t, "a complaint once disproved", get[api.EvidenceSheet](h.Account, onlyOnGoogle).Complaint, nil)
}

func termsThatNeitherSideStatedAreNotCalledTheSame(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)

	sheet := sheetOf(h)
	wantWords(t, sheet.Exhibits[0].TrustText, "the same room", "neither price states its board or cancellation terms")
	wantNoWords(t, sheet.Complaint.Body, "same terms")
}

func aFileIsNamedAndItsImportIsNoTimeOfReading(t *testing.T, h *servertest.Hotel) {
	origin := &parity.Origin{Kind: parity.FromImport, ID: h.Server.DB.NewID(), File: "shop.csv", Undated: true}
	readings := edited(h.Pair("booking", 1, 20000, 18000), func(r *parity.Reading) {
		r.Origin, r.ReadAt = origin, h.Server.Now()
	})
	_, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, readings)
	servertest.Must(t, err)

	sheet := sheetOf(h)
	wantWords(t, sheet.Complaint.Body, "the file “shop.csv”, imported", "does not say when")
	wantNoWords(t, sheet.Complaint.Body+sheet.Exhibits[0].TrustText, "your own page", "seller's page", "read on")
}

func aLetterShowsTheSumOfAddedChargesAndTheLengthOfStay(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "Resort fee", "perRoomMinor": 1000}]}`)
	readings := edited(h.Pair("booking", 1, 40000, 34000), func(r *parity.Reading) { r.Nights = 2 })
	readings[0].Taxes, readings[1].Taxes = parity.TaxesIncluded, parity.TaxesExcluded
	h.Check(readings...)

	sheet := sheetOf(h)
	wantWords(t, sheet.Complaint.Body, "2 nights from", "€340.00 + €20.00 Resort fee = €360.00")
	servertest.Equal(t, "nights and the gap for one", []int{sheet.Nights, int(sheet.Gap)}, []int{2, 2000})
}

func aWithdrawnFindingIsInNoLetterAndNoCountOfFixes(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "always": true, "percent": 20}]}`)

	f := get[store.List[api.Finding]](h.Account, "/findings?status=withdrawn").Items[0]
	servertest.Equal(t, "why", f.Withdrawal, parity.TaxesChanged)
	wantWords(t, f.Reason, "taxes and fees changed")

	wantNoWords(t, sheetOf(h).Exhibits[0].TrustText, "Confirmed")
	servertest.Equal(t, "the complaint", sheetOf(h).Complaint, nil)
	servertest.Equal(t, "fixes", get[api.ParityReport](h.Account, h.Path+"/parity").TimeToFix.Fixed, 0)
}

func aSellerAtSeveralHotelsGetsOneSheetAndOneLetter(t *testing.T, h *servertest.Hotel) {
	second, third := h.NewHotel("Hotel Buk"), h.NewHotel("Hotel Cedr")
	h.Check(append(cheaper(h, "vio", 25, 1, 5), cheaper(h, "booking", 10, 6, 6)...)...)
	second.Check(cheaper(second, "vio", 23, 1, 2)...)
	third.Check(cheaper(third, "vio", 5, 1, 2)...)

	patterns := get[store.List[api.Pattern]](h.Account, "/patterns").Items
	if len(patterns) != 1 || patterns[0].HotelCount != 2 || patterns[0].FindingCount != 7 {
		t.Fatalf("patterns: %+v", patterns)
	}

	path := pathOf(casesOf(second, "")[0]) + "/pattern"
	sheet := get[api.PatternSheet](h.Account, path)
	servertest.Equal(t, "the pattern of its smaller case", sheet.ID, patterns[0].ID)
	wantWords(t, sheet.Complaint.Body,
		"at 2 of our hotels", "Hotel Aurora: 25% lower on 5 stays", "Hotel Buk: 23% lower on 2 stays",
		"who supplies these rates")
	wantNoWords(t, sheet.Complaint.Body, "Hotel Cedr")

	// For a user who reaches one of its hotels, the other does not exist.
	h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{second.ID}}).
		WantStatus(http.StatusNotFound, "GET", path, nil)
}
